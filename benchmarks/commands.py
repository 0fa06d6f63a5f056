"""Each command and Python call, on a usual input and on ten times as much, with fresh deals.

python -m benchmarks.commands
"""

import secrets
import tempfile
from functools import reduce
from pathlib import Path
from statistics import median

import boulevard
from benchmarks.stocking import stock
from benchmarks.timing import timed
from boulevard.solver import warm_up
from tests.cli.command import boulevard as command
from tests.lines import casual_line

FIRST_DEAL = 8_000_000_001


def ms(do, runs=3):
    times = []
    for _ in range(runs):
        with timed(times):
            do()
    return median(times)


def run(*arguments, **options):
    done = command(*arguments, **options)
    assert done.returncode == 0, done.stderr


def jobs(size, folder):
    """What there is to time, with `size` positions or their like."""
    lines = [casual_line(FIRST_DEAL + n) for n in range(size)]
    texts = [f"{line.deal} | {' '.join(line.moves)}" for line in lines]
    deals = "\n".join(str(line.deal) for line in lines)
    starts = [boulevard.deal(line.deal) for line in lines]
    owners = [secrets.token_hex(32) for _ in range(size)]
    stored = "--database", stock(f"sqlite:///{folder}/{size}.db", 100 * size, owners)
    search = "--first", FIRST_DEAL, "--progress", folder, "--count"
    return {
        "replay, whole games": lambda: run("replay", "-", "--json", stdin="\n".join(texts)),
        "solve": lambda: run("solve", "-", "--json", stdin=deals),
        "survey, 10 deals for each": lambda: run("survey", *search, 10 * size),
        "pick": lambda: run("pick", "--count", size),
        "mine, 1 deal for each 100": lambda: run("mine", *search, size // 100),
        "names": lambda: run("names", *stored),
        "backup, 100 games for each": lambda: run("backup", folder / secrets.token_hex(), *stored),
        "boulevard.deal": lambda: [boulevard.deal(line.deal) for line in lines],
        "boulevard.read_position, whole games": lambda: [*map(boulevard.read_position, texts)],
        "Position.play, whole games": lambda: [
            reduce(boulevard.Position.play, line.moves, start)
            for line, start in zip(lines, starts, strict=True)
        ],
        "boulevard.solve": lambda: [*map(boulevard.solve, starts)],
    }


def main():
    warm_up("miner")
    for arguments in (["--help"], ["deal", FIRST_DEAL], ["replay", f"{FIRST_DEAL} | d d"]):
        print(f"{arguments[0]}: {ms(lambda arguments=arguments: run(*arguments), 11):.0f} ms")
    with tempfile.TemporaryDirectory() as folder:
        small, large = jobs(100, Path(folder)), jobs(1000, Path(folder))
        for name in small:
            print(f"{name}: {ms(small[name]):.0f} ms for 100, {ms(large[name]):.0f} ms for 1,000")


if __name__ == "__main__":
    main()
