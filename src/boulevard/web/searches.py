"""Running searches for players: a few at a time, apart from the threads that save moves."""

import asyncio
import gc
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Thread
from typing import TypeVar

from fastapi import HTTPException

from boulevard.solver import is_compiled, warm_up
from boulevard.solver.cache import Part
from boulevard.text import say

T = TypeVar("T")

MOST_WAITING = 32
_FIRST_PAGE_SECONDS = 2


class Searches:
    def __init__(self) -> None:
        # The search releases the GIL, and one core is left for moves.
        self._pool = ThreadPoolExecutor(max(1, (os.cpu_count() or 1) - 1), "search")
        self._under_way: dict[tuple[str, str], Event] = {}
        self._count = 0
        self._wanted = Event()
        self._ready: dict[Part, Event] = {"solver": Event(), "hints": Event()}
        self._loader = Thread(target=self._load, daemon=True)

    def get_ready(self) -> None:
        """Starts compiling or loading the solver in the background."""
        if self._loader.ident is None:
            self._loader.start()

    def is_ready(self, part: Part, patience: float) -> bool:
        """Whether a search could start now, after waiting up to `patience` seconds for that."""
        self._wanted.set()
        return self._ready[part].wait(patience)

    async def run(self, game_id: str, question: str, search: Callable[[Event], T]) -> T:
        """The result of `search`, whose event is set if the game moves on or asks again."""
        if self._count >= MOST_WAITING:
            raise HTTPException(429, say("server.solver_busy"), {"Retry-After": "1"})
        key, cancel = (game_id, question), Event()
        self._under_way.get(key, Event()).set()
        self._under_way[key] = cancel
        self._count += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(search, cancel))
        finally:
            cancel.set()
            self._count -= 1
            if self._under_way.get(key) is cancel:
                del self._under_way[key]

    def cancel(self, game_id: str) -> None:
        for (asked_of, _), cancel in list(self._under_way.items()):
            if asked_of == game_id:
                cancel.set()

    def _load(self) -> None:
        try:
            for part, ready in self._ready.items():
                if not is_compiled(part):  # In another process, as compiling would hog the GIL.
                    script = f"from boulevard.solver import warm_up; warm_up({part!r})"
                    subprocess.run([sys.executable, "-c", script], start_new_session=True)
                self._wanted.wait(_FIRST_PAGE_SECONDS)  # Loading would slow the first page.
                self._wanted.set()
                warm_up(part)
                gc.freeze()  # Or each full collection stalls every player while it walks Numba.
                ready.set()
        finally:
            for ready in self._ready.values():
                ready.set()  # If loading failed, searches must fail too, and not wait for ever.
