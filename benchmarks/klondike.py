"""The Klondike solver on fresh deals and from mid-game, beside Solvitaire if it is given.

python -m benchmarks.klondike [--peer PATH] [--first N] [--count 1000]

Both solvers get the same processor time for a deal, so other work on the machine favours neither.
"""

import argparse
import json
import random
import resource
import signal
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import boulevard
from boulevard.solver.klondike.deciding import decide
from boulevard.solver.warming import warm_up

SECONDS = 2
PEER_GAMES = {"klondike": "klondike-deal-1", "klondike-3": "klondike"}
PEER_VERDICTS = {"solved": "winnable", "unsolvable": "unwinnable"}


def ours(position):
    """The verdict, the processor time in seconds, and the line."""
    start = time.process_time()
    verdict, moves = decide(position, lambda: time.process_time() > start + SECONDS)
    return verdict, time.process_time() - start, moves


def as_peer_deal(position):
    """Solvitaire writes ten as 10, a face-down card in small letters, and the next card last."""

    def cards(pile, face_down=0):
        names = [card.replace("T", "10") for card in pile.cards]
        return [name.lower() for name in names[:face_down]] + names[face_down:]

    piles = position.piles
    columns = [cards(piles[name], piles[name].face_down) for name in position.rules.column_names]
    return {"tableau piles": columns, "stock": cards(piles["stock"])}


def children_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def theirs(peer, position):
    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    with tempfile.TemporaryDirectory() as folder:
        deal = Path(folder, "deal.json")
        deal.write_text(json.dumps(as_peer_deal(position)))
        command = [peer, "--type", PEER_GAMES[position.rules.name], "--classify", deal]
        start = children_time()
        run = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit)
    if run.returncode == -signal.SIGKILL:
        return "unknown", SECONDS
    run.check_returncode()
    return PEER_VERDICTS[run.stdout.split(",")[-1].strip()], children_time() - start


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
        f" total {sum(times):.2f} s, median {percentiles[49] * 1000:.1f} ms,"
        f" 95th percentile {percentiles[94] * 1000:.1f} ms"
    )
    return sum(times)


def measure(game, deals, peer):
    print(f"{game}, deals {deals[0]} to {deals[-1]}, {SECONDS} s each")
    positions = [boulevard.deal(number, game) for number in deals]
    warm_up("solver", game)
    mine, chance = [ours(position) for position in positions], random.Random(deals[0])
    total = summarise("deals", mine)
    later = (mid_game(start, each[2], chance) for start, each in zip(positions, mine, strict=True))
    summarise("mid-game", [ours(position) for position in later])
    if peer:
        peers = [theirs(peer, position) for position in positions]
        print(f"  ratio of totals: {summarise('Solvitaire', peers) / total:.1f}")
        for number, one, other in zip(deals, mine, peers, strict=True):
            if {one[0], other[0]} == {"winnable", "unwinnable"}:
                raise SystemExit(f"The verdicts differ on deal {number}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", help="Solvitaire's program")
    parser.add_argument("--first", type=int, help="the first deal; by default a fresh one")
    parser.add_argument("--count", type=int, default=1000, help="deals of each draw")
    options = parser.parse_args()
    first = options.first or random.randrange(10**6, 10**12)
    for game in PEER_GAMES:
        measure(game, range(first, first + options.count), options.peer)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
