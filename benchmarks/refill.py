"""The refilled games' solver and simulated players, on deals that nothing was tuned on.

python -m benchmarks.refill [DEALS]
"""

import random
import sys
import time
from collections import Counter
from statistics import mean, quantiles

import boulevard
from boulevard.deals.odds import interval
from boulevard.solver import warm_up
from boulevard.solver.families import players_of
from boulevard.solver.solving import decide

FIRST = 5_000_000_001
SECONDS, HINT_SECONDS = 2.0, 0.4


def timed(position, seconds):
    """The verdict, the line and the milliseconds, by the processor's clock."""
    began = time.process_time()
    verdict, moves = decide(position, lambda: time.process_time() >= began + seconds)
    return verdict, moves, (time.process_time() - began) * 1000


def share(wins, deals, unknown=0):
    low, high = interval(wins, deals, unknown)
    return f"{wins / deals:.1%} of {deals:,} ({low:.1%} to {high:.1%})"


def report_times(name, results):
    times = [ms for _, _, ms in results]
    cuts = quantiles(times, n=20, method="inclusive")
    print(f"  {name}: {dict(Counter(verdict for verdict, _, _ in results))}")
    print(f"    ms: median {cuts[9]:.1f}, mean {mean(times):.1f}, 95th percentile {cuts[18]:.1f}")


def positions_of(game, deal, chance, line=None):
    """Those of a line or, without one, of a casual game."""
    positions = [boulevard.deal(deal, game)]
    while moves := positions[-1].legal_moves:
        plays = [move for move in moves if move != "d"]
        move = line[len(positions) - 1] if line else chance.choice(plays or moves)
        positions.append(positions[-1].play(move))
    return positions


def part_way(game, deal, line=None):
    chance = random.Random(deal)
    return chance.choice(positions_of(game, deal, chance, line)[:-1])


def last_pass_starts(game, deals):
    """Where each casual game that gets so far begins its last pass."""
    for deal in deals:
        positions = positions_of(game, deal, random.Random(deal))
        yield from [each for each in positions if each.stock_pass == each.rules.passes][:1]


def measure(game, count):
    print(game)
    warm_up("miner", game)
    deals = range(FIRST, FIRST + count)
    results = [timed(boulevard.deal(deal, game), SECONDS) for deal in deals]
    verdicts = Counter(verdict for verdict, _, _ in results)
    print(f"  decided: {1 - verdicts['unknown'] / count:.1%}")
    print(f"  winnable: {share(verdicts['winnable'], count, verdicts['unknown'])}")
    report_times("fresh deals", results)

    some = deals[: count // 5]
    won = [(deal, line) for deal, (_, line, _) in zip(some, results, strict=False) if line]
    report_times("winning lines", [timed(part_way(game, *each), HINT_SECONDS) for each in won])
    report_times("casual games", [timed(part_way(game, deal), HINT_SECONDS) for deal in some])
    report_times("last passes", [timed(it, HINT_SECONDS) for it in last_pass_starts(game, some)])

    players, many = players_of(game), range(FIRST, FIRST + 100 * count)
    casual = sum(players.casual_wins(deal, range(1)) for deal in many)
    print(f"  casual: {share(casual, len(many))}")
    began = time.process_time()
    careful = sum(players.careful_wins(deal, 0) for deal in deals)
    ms = (time.process_time() - began) * 1000 / count
    print(f"  careful: {share(careful, count)}, {ms:.1f} ms a game", flush=True)


if __name__ == "__main__":
    for name in ("even-and-odd", "boulevard-refill"):
        measure(name, int(sys.argv[1]) if sys.argv[1:] else 1000)
