"""How good a table looks. This only ranks tables: no verdict rests on it."""

import numpy as np

from boulevard.solver.compiled import Record, inlined, inner, lowest_bit
from boulevard.solver.refill.table import (
    ALL_BUILT,
    RUNGS,
    UNSEEN,
    Table,
    first_of,
    steps_to,
    stock_of,
    waits_of,
    wants_after,
    waste_of,
    waste_top,
    without_first,
)

# What is weighed. A card on a foundation is worth 1.
(
    UNEVEN,  # The spread of the foundations' heights.
    SLOT_WAIT,  # How many cards must go up before each slot's card can.
    SLOT_READY,  # Slots whose card can go up now.
    SLOT_NEARLY,  # Slots whose card can go up after one other.
    WASTE_WAIT,
    RESERVED,  # Cards in the reserves.
    TOP_WAIT,
    BURIED_WAIT,
    BURIED_NEED,  # How many cards each reserve card holds back.
    THIS_PASS,  # Cards that would go up in the rest of this pass, were there no refill.
    NEXT_PASS,
    JAM,  # Cards held back by the bottom of the waste, summed over every depth.
    WORST_JAM,
    SLACK,  # For the beam: how far below its bar a table is still played on from.
    LOCKED,  # For the beam: the share of guesses at the reserves that lock.
) = range(15)
WEIGHTS = 15

_LATE_FIRST = np.array([sorted(rungs, key=lambda rung: -(rung & 15)) for rungs in RUNGS])


@inner
def score_of(board: Record, table: Table, turn: int, weight: Record) -> float:
    built = squares = 0
    for pile in range(8):
        height = table.heights >> 4 * pile & 15
        built, squares = built + height, squares + height * height
    score = built + weight[UNEVEN] * (squares - built * built / 8)
    faces, pairs = table.slots, table.pairs
    while faces:
        face = lowest_bit(faces)
        faces &= faces - 1
        wait, twins_wait = waits_of(table.heights, face)
        score += weight[SLOT_WAIT] * (wait + (pairs >> face & 1) * twins_wait)
        score += weight[SLOT_READY] * (wait == 0) + weight[SLOT_NEARLY] * (wait == 1)
    top = waste_top(table, turn)
    score += weight[WASTE_WAIT] * (waits_of(table.heights, board.talon[top])[0] if top >= 0 else 4)
    for pile in range(board.reserves):
        left = table.reserved & board.places[pile]
        if left:
            score += weight[TOP_WAIT] * waits_of(table.heights, board.reserve[lowest_bit(left)])[0]
        while left:
            face = board.buried[lowest_bit(left)]
            left &= left - 1
            score += weight[RESERVED] + weight[BURIED_WAIT] * waits_of(table.heights, face)[0]
            score += weight[BURIED_NEED] * (12 - (_last_rung(table.heights, face, 0) & 15))
    this_pass, next_pass = _run_through(board, table, turn)
    jam, worst_jam = _jams(board, table, turn)
    score += weight[THIS_PASS] * this_pass + weight[NEXT_PASS] * next_pass
    return float(score + weight[JAM] * jam + weight[WORST_JAM] * worst_jam)


@inlined
def _last_rung(heights: int, face: int, spoken_for: int) -> int:
    """The open rung at which a face holds back fewest cards, unless its twin has that."""
    late = _LATE_FIRST[face, 0]
    rung: int = _LATE_FIRST[face, spoken_for | (steps_to(heights, late) < 0)]
    return rung


@inlined
def _jams(board: Record, table: Table, turn: int) -> tuple[int, int]:
    front, back = waste_of(table, turn)
    reach, met, held, total, worst = ALL_BUILT, 0, 0, 0, 0
    while front | back:
        face = board.talon[first_of(front, back)]
        front, back = without_first(front, back)
        rung = _last_rung(table.heights, face, met >> face & 1)
        met |= 1 << face
        cut = max(-steps_to(reach, rung), 0)
        reach -= cut << (rung >> 4) * 4
        held += cut - 1
        total, worst = total + held, max(worst, held)
    return total, worst


@inlined
def _reserve_tops(board: Record, reserved: int) -> int:
    tops = 0
    for pile in range(board.reserves):
        left = reserved & board.places[pile]
        if left:
            tops |= 1 << board.reserve[lowest_bit(left)]
    return tops


@inlined
def _run_through(board: Record, table: Table, turn: int) -> tuple[int, int]:
    """How many cards go up in this pass and in the next, if each goes as soon as it is met."""
    slots, reserved, wants_a, wants_b = table.slots, table.reserved, table.wants_a, table.wants_b
    tops = _reserve_tops(board, reserved)
    front, back = stock_of(table.front, table.back, turn)
    if front | back and board.talon[first_of(front, back)] == UNSEEN:
        front = back = 0
    gone, this_pass = 0, -1
    while True:
        wants = wants_a | wants_b
        if wants & tops:
            face = lowest_bit(wants & tops)
            for pile in range(board.reserves):
                left = reserved & board.places[pile]
                if left and board.reserve[lowest_bit(left)] == face:
                    reserved ^= left & -left
                    break
            tops = _reserve_tops(board, reserved)
        elif wants & slots:
            face = lowest_bit(wants & slots)
            slots ^= 1 << face
        else:
            face = UNSEEN
            while front | back and not wants >> face & 1:
                face = board.talon[first_of(front, back)]
                front, back = without_first(front, back)
            if not wants >> face & 1:
                if this_pass >= 0:
                    return this_pass, gone - this_pass
                if turn >= 0:
                    return gone, 0
                this_pass = gone
                front, back = waste_of(table, turn)
                continue
        wants_a, wants_b = wants_after(wants_a, wants_b, face, ~wants_a >> face & 1)
        gone += 1
