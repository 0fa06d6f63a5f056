"""Deciding a position of a refilled game, by ever wider beams."""

from collections.abc import Callable

import numpy as np

from boulevard.rules.by_twos import ByTwosPosition
from boulevard.solver.answer import Decision
from boulevard.solver.compiled import Record, compiled
from boulevard.solver.layout import layout_of
from boulevard.solver.refill.beam import (
    ENDED,
    SEARCHING,
    WIDEST,
    WON,
    begin,
    carry_on,
    new_beam,
    write_line,
)
from boulevard.solver.refill.locks import LOCKS, add_order
from boulevard.solver.refill.naming import name_of
from boulevard.solver.refill.table import BOARD, set_out
from boulevard.solver.refill.weights import SOLVER
from boulevard.solver.witness import Witness

_TABLES_BETWEEN_CHECKS = 2000  # A millisecond or two.
_NARROWEST, _WIDENING = 4, 4
# Where narrow beams fail the ranking misleads, and a wide one would fill with tables much alike.
_WIDEST_CALM, _CALM_LUCK, _WILD_LUCK = 16, 0.01, 5.0


def decide(position: ByTwosPosition, must_stop: Callable[[], bool]) -> Decision:
    layout, reserves = layout_of(position), position.rules.reserves
    beam, board, locks = new_beam(), np.zeros(1, BOARD)[0], np.zeros(1, LOCKS)[0]
    beam["weights"] = SOLVER[reserves > 0]
    width, is_new = _NARROWEST, True
    while width <= WIDEST and not must_stop():
        beam["width"] = beam["seed"] = width
        beam["luck"] = _CALM_LUCK if width <= _WIDEST_CALM else _WILD_LUCK
        outcome = _search(beam, board, locks, layout, reserves, is_new)
        is_new = outcome != SEARCHING
        if outcome == WON:
            return "winnable", _replay(position, beam["line"][: beam["moves"]].tolist())
        if is_new:
            if not beam["dropped"]:
                return "unwinnable", ()
            width *= _WIDENING
    return "unknown", ()


@compiled
def _search(
    beam: Record, board: Record, locks: Record, layout: Record, reserves: int, is_new: bool
) -> int:
    """Does a little more of a search, or starts one."""
    table, turn = set_out(board, layout, reserves)
    if is_new:
        locks.is_truth, locks.orders = True, 0
        for place in range(32):
            locks.face[0, place] = board.reserve[place]
        add_order(locks, board, table)
        if not locks.orders:
            return ENDED
        beam.turns_left = -1
        begin(beam, board, locks, table, turn)
    outcome = carry_on(beam, board, locks, _TABLES_BETWEEN_CHECKS)
    if outcome == WON:
        write_line(beam, board, table, turn)
    return outcome


def _replay(position: ByTwosPosition, line: list[int]) -> tuple[str, ...]:
    witness = Witness(position)
    for move in line:
        witness.play(name_of(move, witness.position))
    return witness.winning_line()
