"""The Klondike solver on fresh deals and from mid-game, beside a peer if one is given.

python -m benchmarks.klondike [--peer PATH] [--game G] [--first N] [--count 2000]

The peer is run as `PATH DRAW SECONDS`. It reads one deck a line, and for each prints a verdict and
its milliseconds. Both solvers are timed by the clock, so run nothing else meanwhile.
"""

import argparse
import random
import resource
import statistics
import subprocess
import time
from collections import Counter

import boulevard
from boulevard.solver.warming import warm_up

GAMES = ("klondike", "klondike-3")
SECONDS = 2
TURN = 250
"""Deals that each solves at a go. Taking turns shares out any drift in the machine's speed."""


def ours(position):
    """The verdict, the milliseconds that the whole call took, and the line."""
    start = time.perf_counter()
    answer = boulevard.solve(position, SECONDS)
    return answer.verdict, (time.perf_counter() - start) * 1000, answer.moves


def theirs(peer, positions):
    decks = "".join(" ".join(position.deck) + "\n" for position in positions)
    command = [peer, str(positions[0].rules.draw), str(SECONDS)]
    output = subprocess.run(command, input=decks, capture_output=True, text=True, check=True).stdout
    return [(verdict, float(ms)) for verdict, ms in map(str.split, output.splitlines())]


def mid_game(position, line, chance):
    """Part of the way along the winning line, if there is one, and then some random moves."""
    for move in line[: chance.randrange(len(line) // 2 + 1)]:
        position = position.play(move)
    for _ in range(chance.randrange(1, 30)):
        position = position.play(chance.choice(position.legal_moves))
    return position


def summarise(name, results):
    """Prints one solver's verdicts and times, and returns their total."""
    verdicts, times = Counter(each[0] for each in results), [each[1] for each in results]
    percentiles = statistics.quantiles(times, n=100, method="inclusive")
    print(
        f"  {name}: {1 - verdicts['unknown'] / len(results):.2%} decided {dict(verdicts)},"
        f" total {sum(times) / 1000:.2f} s, median {percentiles[49]:.2f} ms,"
        f" 95th percentile {percentiles[94]:.2f} ms, longest {max(times):.0f} ms"
    )
    return sum(times)


def describe_lines(positions, results):
    wins = [(start, each[2]) for start, each in zip(positions, results, strict=True) if each[2]]
    if wins:
        moves = statistics.median(len(line) for _, line in wins)
        passes = statistics.mean(start.play_line(line).stock_pass for start, line in wins)
        print(f"  lines: median {moves:.0f} moves, mean {passes:.2f} passes")


def measure(game, deals, peer):
    print(f"{game}, deals {deals[0]} to {deals[-1]}, {SECONDS} s each")
    positions = [boulevard.deal(number, game) for number in deals]
    warm_up("solver", game)
    mine, peers, chance = [], [], random.Random(deals[0])
    for first in range(0, len(positions), TURN):
        turn = positions[first : first + TURN]
        mine += map(ours, turn)
        peers += theirs(peer, turn) if peer else []
    total = summarise("deals", mine)
    describe_lines(positions, mine)
    later = (mid_game(start, each[2], chance) for start, each in zip(positions, mine, strict=True))
    summarise("mid-game", [ours(position) for position in later])
    if peer:
        print(f"  ratio of totals: {summarise('peer', peers) / total:.1f}")
        for number, one, other in zip(deals, mine, peers, strict=True):
            if {one[0], other[0]} == {"winnable", "unwinnable"}:
                raise SystemExit(f"The verdicts differ on deal {number}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", help="another solver's program")
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--first", type=int, help="the first deal; by default a fresh one")
    parser.add_argument("--count", type=int, default=2000, help="deals of each draw")
    options = parser.parse_args()
    first = options.first or random.randrange(10**6, 10**12)
    for game in options.game or GAMES:
        measure(game, range(first, first + options.count), options.peer)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
