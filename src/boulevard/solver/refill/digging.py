"""A proof of loss for the last pass: the waste is too deep to dig out.

When a card leaves the waste, so have all the cards above it and all that were dealt since. Those
cards and the ones now in slots are *out*: each is on a foundation, or else *stuck* in a slot.
docs/refill-solver.md says why digging with as few deals as will do misses no win.

A *bag* of faces is two sets of bits: those that it has, and those that it has twice.
"""

from boulevard.solver.compiled import Record, count_bits, inlined, inner, lowest_bit
from boulevard.solver.refill.table import Table, first_of, stock_of, waste_top, without_first

Bag = tuple[int, int]
_SUIT = (1 << 13) - 1


@inner
def is_too_deep(board: Record, table: Table, turn: int) -> bool:
    """Digs from the top, dealing only when more cards would be stuck than there are slots."""
    slots = count_bits(table.slots) + count_bits(table.pairs)
    out = free = table.slots, table.pairs  # Free to build with: the cards out, and the reserves.
    left = table.reserved
    while left:
        free = _with(free, board.reserve[lowest_bit(left)])
        left &= left - 1
    stuck = 0  # A byte for each suit, so that `% 255` adds them up.
    for suit in range(4):
        stuck = _recount(stuck, table.heights, free, out, suit)
    front, back = stock_of(table.front, table.back, turn)
    place = waste_top(table, turn)
    while place >= 0:
        face = board.talon[place]
        if stuck % 255 <= slots:
            dug = _recount(stuck, table.heights, _with(free, face), _with(out, face), face // 13)
            if dug % 255 <= slots:
                free, out, stuck = _with(free, face), _with(out, face), dug
                place = waste_top(table, place)
                continue
        if not front | back:
            return True
        face = board.talon[first_of(front, back)]
        front, back = without_first(front, back)
        free, out = _with(free, face), _with(out, face)
        stuck = _recount(stuck, table.heights, free, out, face // 13)
    return False


@inlined
def _with(bag: Bag, face: int) -> Bag:
    return bag[0] | 1 << face, bag[1] | bag[0] & 1 << face


@inlined
def _recount(stuck: int, heights: int, free: Bag, out: Bag, suit: int) -> int:
    fewest = _fewest_stuck(heights >> 8 * suit, _suit(free, suit), _suit(out, suit))
    return stuck & ~(255 << 8 * suit) | fewest << 8 * suit


@inlined
def _suit(bag: Bag, suit: int) -> Bag:
    return bag[0] >> 13 * suit & _SUIT, bag[1] >> 13 * suit & _SUIT


@inlined
def _faces_of_b(steps: int) -> int:
    return (steps << 7 | steps >> 6) & _SUIT


@inlined
def _fewest_stuck(heights: int, free: Bag, out: Bag) -> int:
    """How few of one suit's cards that are `out` can be stuck, building with its `free` cards."""
    step_a, step_b = heights & 15, heights >> 4 & 15
    a, fewest = 0, 26
    while True:
        spare = free[0] & ~a | free[1]
        run = ((spare >> 7 | spare << 6) & _SUIT) >> step_b
        b = _faces_of_b((1 << lowest_bit(~run)) - 1 << step_b)
        fewest = min(fewest, count_bits(out[0] & ~(a | b)) + count_bits(out[1] & ~(a & b)))
        if not free[0] >> step_a & 1:
            return fewest
        a, step_a = a | 1 << step_a, step_a + 1
