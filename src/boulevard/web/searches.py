"""Running searches for players: a few at a time, apart from the threads that save moves."""

import asyncio
import gc
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Lock, Thread
from typing import TypeVar

from fastapi import HTTPException

from boulevard.rules.games import rules_of
from boulevard.solver import is_compiled, warm_up
from boulevard.solver.cache import Part
from boulevard.solver.families import family_of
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
        self._loaders: dict[tuple[Part, str], Thread] = {}
        self._starting = Lock()

    def get_ready(self, part: Part, game: str) -> Thread:
        """Starts compiling or loading a game's part in the background, once."""
        key = part, family_of(rules_of(game))
        with self._starting:
            if key not in self._loaders:
                self._loaders[key] = Thread(target=self._load, args=(part, game), daemon=True)
                self._loaders[key].start()
        return self._loaders[key]

    def is_ready(self, part: Part, game: str, patience: float) -> bool:
        """Whether a search could start now, after waiting up to `patience` seconds for that."""
        self._wanted.set()
        loader = self.get_ready(part, game)
        loader.join(patience)
        return not loader.is_alive()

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

    def _load(self, part: Part, game: str) -> None:
        if not is_compiled(part, game):  # In another process, as compiling would hog the GIL.
            script = f"from boulevard.solver import warm_up; warm_up({part!r}, {game!r})"
            subprocess.run([sys.executable, "-c", script], start_new_session=True)
        self._wanted.wait(_FIRST_PAGE_SECONDS)  # Loading would slow the first page.
        warm_up(part, game)
        gc.freeze()  # Or each full collection stalls every player while it walks Numba.
