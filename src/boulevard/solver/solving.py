"""The solver as callers see it. Numba is imported on first use, since that takes half a second."""

import time
from threading import Event

from boulevard.rules.position import Position
from boulevard.rules.shuffle import check_deal_number
from boulevard.solver.answer import Answer, Verdict
from boulevard.solver.families import deal_decider, decide, family_of
from boulevard.solver.limits import after_seconds
from boulevard.solver.warming import warm_up, warm_up_family


def solve(position: Position, seconds: float = 10.0, cancel: Event | None = None) -> Answer:
    """Whether a position can be won by a player who sees every card, and how.

    The verdict is "unknown" if `seconds` pass, or another thread sets `cancel`, before it is
    decided. Compiling the solver, which happens once, does not count against `seconds`.
    """
    warm_up_family("solver", family_of(position.rules))
    began = time.perf_counter()
    verdict, moves = decide(position, after_seconds(seconds, cancel))
    return Answer(verdict, moves, (time.perf_counter() - began) * 1000)


def solve_deals(game: str, deals: range, seconds: float) -> list[Verdict]:
    """The verdict on each numbered deal, given `seconds` for each."""
    warm_up("solver", game)
    decide_deal = deal_decider(game)
    return [decide_deal(check_deal_number(n), after_seconds(seconds))[0] for n in deals]
