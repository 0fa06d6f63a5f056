"""The solver's programs, built by another process so that the compiler never holds up a request."""

import asyncio
from concurrent.futures import Future
from threading import Thread

from boulevard.client.assets import assets
from boulevard.engine.facts import fact
from boulevard.server.refusals import Refusal
from boulevard.workers.worker import Worker

PROGRAMS = [name for name in assets() if name.startswith("programs/")]

_built: dict[str, Future[bytes]] = {}
_asked: dict[str, int] = {}
"""Each program's place in the queue, if a visitor has asked for it."""


def start_building() -> dict[str, Future[bytes]]:
    """Whichever are not built or under way, so that one that failed is tried again. Gives all."""
    known = _built.copy()  # The builder's thread removes those that fail, at any moment.
    wanted = {name: Future[bytes]() for name in PROGRAMS if name not in known}
    for future in wanted.values():
        future.set_running_or_notify_cancel()  # Or a visitor who left would cancel it for all.
    if wanted:
        _built.update(wanted)
        Thread(target=_build, args=[wanted], daemon=True).start()
    return known | wanted


async def program(name: str) -> bytes:
    _asked.setdefault(name, len(_asked))
    try:
        return await asyncio.wrap_future(start_building()[name])
    except asyncio.CancelledError:  # The server is stopping, and would log this as a crash.
        raise Refusal(503, fact("table.not_loaded")) from None


def _build(wanted: dict[str, Future[bytes]]) -> None:
    try:
        with Worker(low_priority=True) as worker:
            while left := [name for name, future in wanted.items() if not future.done()]:
                name = min(left, key=lambda each: _asked.get(each, len(PROGRAMS)))
                wanted[name].set_result(worker.call(assets()[name]))
    except Exception as error:  # Whatever it is, visitors are waiting to be told.
        for name, future in wanted.items():
            if not future.done():
                del _built[name]
                future.set_exception(ChildProcessError(f"{name} was not built: {error}"))
