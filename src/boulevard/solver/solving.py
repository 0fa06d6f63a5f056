"""The solver as callers see it. Numba is imported on first use, since that takes half a second."""

import time
from collections.abc import Callable
from threading import Event

from boulevard.rules.errors import Unreadable
from boulevard.rules.games import BOULEVARD, deal, rules_of
from boulevard.rules.position import Position
from boulevard.rules.shuffle import check_deal_number
from boulevard.solver.answer import Answer, Verdict
from boulevard.solver.families import EXAMPLES, decide, family_of
from boulevard.solver.warming import warm_up
from boulevard.text import say


def solve(position: Position, seconds: float = 10.0, cancel: Event | None = None) -> Answer:
    """Whether a position can be won by a player who sees every card, and how.

    The verdict is "unknown" if `seconds` pass, or another thread sets `cancel`, before it is
    decided. Compiling the solver, which happens once, does not count against `seconds`.
    """
    warm_up("solver", EXAMPLES[family_of(position.rules)])
    began = time.perf_counter()
    verdict, moves = decide(position, _limit(seconds, cancel))
    return Answer(verdict, moves, (time.perf_counter() - began) * 1000)


def solve_deals(game: str, deals: range, seconds: float) -> list[Verdict]:
    """The verdict on each numbered deal, given `seconds` for each."""
    if rules_of(game) is not BOULEVARD:
        return [solve(deal(number, game), seconds).verdict for number in deals]
    # Shuffling in Python would take a third as long again as this search.
    from boulevard.solver.twins.deciding import decide_deal

    decide_deal(BOULEVARD, 1, lambda: False)  # Compiles, outside any deal's time.
    return [decide_deal(BOULEVARD, check_deal_number(n), _limit(seconds))[0] for n in deals]


def _limit(seconds: float, cancel: Event | None = None) -> Callable[[], bool]:
    if not seconds >= 0:
        raise Unreadable(say("unreadable.seconds"))
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= end or (cancel is not None and cancel.is_set())
