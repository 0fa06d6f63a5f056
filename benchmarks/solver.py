"""The solver against a peer on the same deals, then the commands on one core and on two.

python -m benchmarks.solver --peer PATH [--first N] [--count 5000] [--many 200000]

The peer reads one deck a line and prints "VERDICT MILLISECONDS ..." for each. Needs Linux.
"""

import argparse
import json
import os
import random
import resource
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import boulevard
from boulevard.solver import warm_up
from tests.cli.command import COMMAND

SECONDS = 600
TURN = 250
"""Deals that each solver does at a go. Taking turns shares out any drift in the machine's speed."""


@contextmanager
def on_cores(count):
    """Keeps this process, and those that it starts, to the same few cores."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def ours(positions):
    for position in positions:
        start = time.perf_counter()
        answer = boulevard.solve(position, SECONDS)
        yield answer.verdict, (time.perf_counter() - start) * 1000


def decks_of(positions):
    return "".join(" ".join(position.deck) + "\n" for position in positions)


def theirs(peer, positions):
    for line in subprocess.check_output([peer], input=decks_of(positions), text=True).splitlines():
        verdict, ms, *_ = line.split()
        yield verdict, float(ms)


def by_command(deals):
    """The verdicts of `solve -` on the decks, and the milliseconds from its start to its end."""
    command = [*COMMAND, "solve", "-", "--json", "--jobs", "1"]
    with tempfile.TemporaryFile("w+") as decks, tempfile.TemporaryFile("w+") as answers:
        decks.write(decks_of(map(boulevard.deal, deals)))
        decks.seek(0)
        start = time.perf_counter()
        subprocess.run(command, stdin=decks, stdout=answers, check=True)
        ms = (time.perf_counter() - start) * 1000
        answers.seek(0)
        return [json.loads(line)["verdict"] for line in answers], ms


def summarise(name, deals, results):
    """Prints one solver's times, and returns their total."""
    times = [ms for _, ms in results]
    slowest, number = max(zip(times, deals, strict=True))
    print(
        f"{name}: total {sum(times):,.0f} ms, median {statistics.median(times):.3f} ms,"
        f" slowest {slowest:,.1f} ms (deal {number})"
    )
    return sum(times)


def race(peer, deals):
    warm_up()
    mine, peers = [], []
    with on_cores(1):
        for start in range(0, len(deals), TURN):
            positions = [boulevard.deal(number) for number in deals[start : start + TURN]]
            peers += theirs(peer, positions)
            mine += ours(positions)
        runs = [by_command(deals) for _ in range(3)]
    verdicts = zip(deals, mine, peers, runs[0][0], strict=True)
    if differ := [n for n, a, b, c in verdicts if not a[0] == b[0] == c]:
        raise SystemExit(f"The verdicts differ on deals {differ}")
    wins = sum(verdict == "winnable" for verdict, _ in mine)
    print(f"deals {deals[0]} to {deals[-1]}: all verdicts agree, {wins} winnable")
    total = summarise("peer", deals, peers)
    print(f"ratio of totals: {total / summarise('boulevard.solve', deals, mine):.1f}")
    command_ms = statistics.median(ms for _, ms in runs)
    print(f"boulevard solve -, start-up included: {command_ms:,.0f} ms, the median of three runs")
    print(f"ratio of totals: {total / command_ms:.1f}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def run(*arguments):
    """A command's wall time in seconds, and the peak memory in MB of its largest process."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    with subprocess.Popen([*COMMAND, *map(str, arguments)], **quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {process.args}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def scale(name, *arguments):
    times = []
    for jobs in (1, 2):
        with on_cores(jobs):
            seconds, memory = run(name, *arguments, "--jobs", jobs, "--json")
        times.append(seconds)
        print(f"boulevard {name} --jobs {jobs}: {seconds:.2f} s, largest process {memory:.0f} MB")
    print(f"boulevard {name}, two cores against one: {times[0] / times[1]:.2f}")


def time_commands(first, many):
    run("solve", 2)  # Compiles, if that is still to do.
    seconds = statistics.median(run("solve", 2)[0] for _ in range(3))
    print(f"boulevard solve 2, warm cache: {seconds:.2f} s")
    print(f"{many:,} deals from {first}, start-up included:")
    with tempfile.TemporaryDirectory() as folder:
        listed = Path(folder, "deals.txt")
        with listed.open("w") as file:
            file.writelines(f"{number}\n" for number in range(first, first + many))
        scale("solve", listed)
        scale("survey", "--first", first, "--count", many, "--progress", folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", required=True, help="the other solver's program")
    parser.add_argument("--first", type=int, help="the first deal; by default a fresh one")
    parser.add_argument("--count", type=int, default=5000, help="deals against the peer")
    parser.add_argument("--many", type=int, default=200_000, help="deals for the commands, or 0")
    options = parser.parse_args()
    first = options.first or random.randrange(10**6, 10**12)
    # The commands go first, because a child's peak memory starts from its parent's.
    if options.many:
        time_commands(first, options.many)
    race(options.peer, range(first, first + options.count))


if __name__ == "__main__":
    main()
