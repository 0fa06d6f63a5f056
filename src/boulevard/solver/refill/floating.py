"""A looser game, in which a loss takes far less proving and is a loss of the real game too.

Before the last pass, a card that can go up may be left for its twin further on in the stock, and
each such choice doubles the search. Here the card goes up, and the one left over *floats*: it
keeps both places in the talon, and is at whichever the player later likes. Taking it from one
place empties both, and digging through one leaves it at the other.
"""

from boulevard.solver.compiled import Record, inlined
from boulevard.solver.refill.cells import after_taking, has_twin_up, next_copy, without
from boulevard.solver.refill.table import NO_MOVE, Table, waste_top


@inlined
def can_float(board: Record, table: Table, turn: int, face: int) -> bool:
    """Whether the waste's top card, of this face, can go up now or be left for its twin."""
    return (
        turn < 0
        and (table.wants_a | table.wants_b) >> face & 1 == 1
        and not has_twin_up(table, face)
        and next_copy(board, table, face, turn & 127) >= 0
    )


@inlined
def take_loosely(
    board: Record, table: Table, floating: int, turn: int, take: int
) -> tuple[Table, int, int]:
    """The table and the floating faces after a take, and any play that goes with it.

    A take from before `turn` digs through the floating cards above it.
    """
    place = (take & 127) - 1
    while take < turn and waste_top(table, turn) > place:
        floating ^= 1 << board.talon[waste_top(table, turn)]
        table = without(table, waste_top(table, turn))
    face, taken = board.talon[place], after_taking(board, table, place)
    if floating >> face & 1:
        return without(taken, next_copy(board, taken, face, 0)), floating ^ 1 << face, NO_MOVE
    if not can_float(board, table, take, face):
        return taken, floating, NO_MOVE
    _, _, reserved, heights, slots, pairs, wants_a, wants_b = taken
    table = Table(table.front, table.back, reserved, heights, slots, pairs, wants_a, wants_b)
    return table, floating | 1 << face, 2 * face + (wants_b >> face & 1)
