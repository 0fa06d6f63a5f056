"""The refilled games as the solver sees them, with slots that stay empty until a card is *taken*.

A slot whose card can go up is as good as a free cell, since its play can wait until the card that
should refill it is on top of the waste. So the solver takes the waste's top card into a cell when
it likes, and plays only from cells and reserves. A card that it takes with no cell free is one too
many, and some card must go up at once. docs/refill-solver.md shows that this is the same game.
"""

from boulevard.solver.compiled import Record, count_bits, inlined, inner, lowest_bit
from boulevard.solver.refill.table import (
    HALF,
    RESERVE,
    RUNGS,
    WANTED_AT,
    Table,
    after,
    first_of,
    first_places,
    free_play,
    steps_to,
    stock_of,
    without_first,
)


@inner
def survey(board: Record, table: Table) -> None:
    """Notes how many cells there are, and where in the talon each face lies."""
    board.cells = cells_in_use(table)  # A slot is empty only once there is nothing left to take.
    for face in range(52):
        board.copies[face, 0] = board.copies[face, 1] = 0
    front, back = table.front, table.back
    while front | back:
        place = first_of(front, back)
        front, back = without_first(front, back)
        board.copies[board.talon[place], place // HALF] |= 1 << place % HALF


@inlined
def cells_in_use(table: Table) -> int:
    return count_bits(table.slots) + count_bits(table.pairs)


@inlined
def has_twin_up(table: Table, face: int) -> bool:
    return min(steps_to(table.heights, RUNGS[face, 0]), steps_to(table.heights, RUNGS[face, 1])) < 0


@inlined
def next_copy(board: Record, table: Table, face: int, first: int) -> int:
    """The first place of the talon, from `first` on, that holds a face; or -1."""
    front, back = stock_of(table.front, table.back, first)
    return first_of(board.copies[face, 0] & front, board.copies[face, 1] & back)


@inlined
def without(table: Table, place: int) -> Table:
    front, back, reserved, heights, slots, pairs, wants_a, wants_b = table
    if place < HALF:
        front ^= 1 << place
    else:
        back ^= 1 << place - HALF
    return Table(front, back, reserved, heights, slots, pairs, wants_a, wants_b)


@inlined
def after_taking(board: Record, table: Table, place: int) -> Table:
    front, back, reserved, heights, slots, pairs, wants_a, wants_b = without(table, place)
    face = 1 << board.talon[place]
    slots, pairs = slots | face, pairs | slots & face
    return Table(front, back, reserved, heights, slots, pairs, wants_a, wants_b)


@inlined
def after_playing(board: Record, table: Table, play: int) -> Table:
    """The table after a play from a cell or a reserve."""
    front, back, reserved, heights, slots, pairs, wants_a, wants_b = table
    no_talon = Table(0, 0, reserved, heights, slots, pairs, wants_a, wants_b)
    _, _, reserved, heights, slots, pairs, wants_a, wants_b = after(board, no_talon, 0, play)
    return Table(front, back, reserved, heights, slots, pairs, wants_a, wants_b)


@inlined
def safe_play(board: Record, table: Table, turn: int) -> int:
    """A play that cannot spoil a win, or NO_MOVE."""
    faces = table.slots & (table.wants_a | table.wants_b)
    while faces:
        face = lowest_bit(faces)
        faces &= faces - 1
        ladder = table.wants_b >> face & 1
        if (
            table.pairs >> face & 1
            or has_twin_up(table, face)
            or not _may_be_wanted_before_twin(board, table, turn, face, 1 - ladder)
        ):
            return 2 * face + ladder
    return free_play(board, table)


@inlined
def _may_be_wanted_before_twin(
    board: Record, table: Table, turn: int, face: int, ladder: int
) -> bool:
    """Whether a set could climb to a face before the twin of the one in a cell comes to hand."""
    twin = next_copy(board, table, face, 0)
    if twin >= turn & 127:
        front, back = first_places(twin)
        front, back = front & table.front, back & table.back
    elif twin >= 0 and turn >= 0:
        front, back = stock_of(table.front, table.back, twin + 1)
    else:
        return True
    at_hand, left = table.slots, table.reserved
    while left:
        at_hand |= 1 << board.reserve[lowest_bit(left)]
        left &= left - 1
    rung = RUNGS[face, ladder]
    for below in range(rung - steps_to(table.heights, rung), rung):
        needed = lowest_bit(WANTED_AT[below])
        in_talon = board.copies[needed, 0] & front | board.copies[needed, 1] & back
        if not (in_talon or at_hand >> needed & 1):
            return False
    return True


@inlined
def is_from_cell(play: int) -> bool:
    return play >> 7 < RESERVE
