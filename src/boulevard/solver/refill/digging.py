"""A proof of loss for the last pass: the waste is too deep to dig out.

At some moment each card of the waste must be its top card. Every card that now lies above it or
in a slot is by then on a foundation or in a slot, and the foundations have had none of the cards
from it down. If that leaves more cards than there are slots, the game is lost.

A *bag* of faces is two sets of bits: those that it has, and those that it has twice.
"""

from boulevard.solver.compiled import Record, count_bits, inlined, inner, lowest_bit
from boulevard.solver.refill.table import Table, first_of, waste_of, without_first

Bag = tuple[int, int]
_SUIT = (1 << 13) - 1


@inner
def is_too_deep(board: Record, table: Table, turn: int) -> bool:
    slots = count_bits(table.slots) + count_bits(table.pairs)
    above = table.slots, table.pairs
    front, back = waste_of(table, turn)
    while front | back:
        bit = 1 << board.talon[first_of(front, back)]
        front, back = without_first(front, back)
        above = above[0] | bit, above[1] | above[0] & bit
    free = 0, 0
    for suit in range(4):
        a = _SUIT & -1 << (table.heights >> 8 * suit & 15)
        b = _faces_of_b(_SUIT & -1 << (table.heights >> 8 * suit + 4 & 15))
        free = free[0] | (a | b) << 13 * suit, free[1] | (a & b) << 13 * suit
    stuck = 0  # A byte for each suit.
    front, back = waste_of(table, turn)
    while front | back:
        face = board.talon[first_of(front, back)]
        front, back = without_first(front, back)
        above, free, suit = _without(above, face), _without(free, face), face // 13
        fewest = _fewest_stuck(table.heights >> 8 * suit, _suit(free, suit), _suit(above, suit))
        stuck = stuck & ~(255 << 8 * suit) | fewest << 8 * suit
        if stuck % 255 > slots:  # The sum of the bytes.
            return True
    return False


@inlined
def _without(bag: Bag, face: int) -> Bag:
    return bag[0] ^ 1 << face & ~bag[1], bag[1] & ~(1 << face)


@inlined
def _suit(bag: Bag, suit: int) -> Bag:
    return bag[0] >> 13 * suit & _SUIT, bag[1] >> 13 * suit & _SUIT


@inlined
def _faces_of_b(steps: int) -> int:
    return (steps << 7 | steps >> 6) & _SUIT


@inlined
def _fewest_stuck(heights: int, free: Bag, above: Bag) -> int:
    """How few of one suit's cards `above` can be left, building with its `free` cards."""
    step_a, step_b = heights & 15, heights >> 4 & 15
    a, fewest = 0, 26
    while True:
        spare = free[0] & ~a | free[1]
        run = ((spare >> 7 | spare << 6) & _SUIT) >> step_b
        b = _faces_of_b((1 << lowest_bit(~run)) - 1 << step_b)
        fewest = min(fewest, count_bits(above[0] & ~(a | b)) + count_bits(above[1] & ~(a & b)))
        if not free[0] >> step_a & 1:
            return fewest
        a, step_a = a | 1 << step_a, step_a + 1
