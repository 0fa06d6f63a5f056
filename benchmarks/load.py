"""Many simulated players against one server on loopback. Every run ends by itself.

python -m benchmarks.load [rate] [players] [busy] [memory] [--game G] [--players N]
"""

import argparse
import asyncio
import gc
import random
import re
import statistics
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

import uvloop

from benchmarks.simulated_pages import Page, winning_lines
from benchmarks.timing import databases, serving
from tests.lines import casual_line

AT_ONCE, PACE, SECONDS, WARM_UP = 32, 0.5, 15, 3
PROMPT_MS = 100


async def flat_out(doers):
    """How many a second, when each starts again as soon as it is answered."""
    began, done = time.perf_counter() + WARM_UP, 0

    async def repeat(do):
        nonlocal done
        while time.perf_counter() < began + SECONDS:
            await do()
            done += time.perf_counter() > began

    await asyncio.gather(*map(repeat, doers))
    return done / SECONDS


async def seat(ports, count, lines):
    """Players who are at every stage of their games."""
    chance, pages = random.Random(count), []
    for port in islice(cycle(ports), count):
        pages.append(page := await Page.open(port))
        await page.deal(line := next(lines), chance.randrange(1, len(line.moves)))
    return pages


async def at_a_steady_pace(pages, lines, seconds):
    """The 99th percentile, timed from when each move was due, so that falling behind counts."""
    began, waits = time.perf_counter() + WARM_UP, []

    async def play(n, page):
        due = began - WARM_UP + PACE * random.Random(n).random()
        while max(due, time.perf_counter()) < began + seconds:
            await asyncio.sleep(due - time.perf_counter())
            await page.move(lines)
            if time.perf_counter() > began:
                waits.append((time.perf_counter() - due) * 1000)
            due += PACE

    await asyncio.gather(*(play(n, page) for n, page in enumerate(pages)))
    cuts = statistics.quantiles(waits, n=100)
    print(f"  {len(pages)} players: median {cuts[49]:.0f} ms, 99% within {cuts[98]:.0f} ms")
    return cuts[98]


async def rate(new_database, lines, _):
    with serving(new_database(), module="benchmarks.bare") as server:
        pages = [await Page.open(server.port) for _ in range(AT_ONCE)]
        bare = await flat_out([lambda n=n: pages[n].post("/commit", id=n) for n in range(AT_ONCE)])
    with serving(new_database()) as server:
        pages = await seat([server.port], AT_ONCE, lines)
        moves = await flat_out([lambda page=page: page.move(lines) for page in pages])
    print(f"  {moves:.0f} moves a second, {bare:.0f} bare commits: ratio {moves / bare:.2f}")


async def players(new_database, lines, _):
    """More and more of them, until they are kept waiting: with one process, and with two."""
    for processes in (1, 2):
        with ExitStack() as stack:
            database = new_database()
            ports = [stack.enter_context(serving(database)).port for _ in range(processes)]
            print(f"  processes: {processes}")
            pages = await seat(ports, 150 * processes, lines)
            while len(pages) < 2000 and await at_a_steady_pace(pages, lines, SECONDS) <= PROMPT_MS:
                pages += await seat(ports, 50, lines)


async def busy(new_database, lines, count):
    """With 16 questions, of every kind, always waiting about casual games of Even and Odd."""
    questions = cycle(("hint", "verdict", "rewind", "review", "show"))
    games, answered = cycle([casual_line(n, game="even-and-odd") for n in range(1, 200)]), 0

    async def keep_asking(page):
        nonlocal answered
        while True:
            await page.ask(next(questions))
            answered += 1
            if answered % 5 == 0:
                await page.deal(line := next(games), len(line.moves) // 2)

    with serving(database := new_database()) as one, serving(database) as other:
        ports = [one.port, other.port]
        askers = [await Page.open(port) for port in ports * 8]
        for page in askers:
            await page.deal(next(games), 50)
        for _ in range(3):  # Until every worker has started and loaded the solver.
            await asyncio.gather(*(page.ask("review") for page in askers))
        pages = await seat(ports, count, lines)
        asking = asyncio.gather(*map(keep_asking, askers))
        await at_a_steady_pace(pages, lines, SECONDS)
        assert not asking.done(), asking.exception()
        asking.cancel()
        await asyncio.gather(asking, return_exceptions=True)
        print(f"  while {answered} questions were answered")


async def memory(new_database, lines, count):
    with serving(new_database()) as server:
        pages = await seat([server.port], count // 2, lines)
        playing = asyncio.create_task(at_a_steady_pace(pages, lines, 600))
        for minute in range(1, 11):
            await asyncio.sleep(60)
            status = Path(f"/proc/{server.pid}/status").read_text()
            print(f"  minute {minute}: {int(re.search(r'VmRSS:.*?([0-9]+)', status)[1]) >> 10} MB")
        await playing


RUNS = {run.__name__: run for run in (rate, players, busy, memory)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", metavar="RUN", default=RUNS, help=", ".join(RUNS))
    parser.add_argument("--game", default="boulevard")
    parser.add_argument("--players", type=int, default=500)
    options = parser.parse_args()
    lines = winning_lines(options.game, 4000)
    gc.disable()  # Or this process's own pauses would count against the server.
    for kind, new_database in databases():
        for name in options.runs:
            if name != "memory" or kind == "sqlite":
                print(f"{name}, {options.game} on {kind}")
                uvloop.run(RUNS[name](new_database, lines, options.players))


if __name__ == "__main__":
    main()
