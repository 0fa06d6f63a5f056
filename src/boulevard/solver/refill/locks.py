"""Whether the reserves lock: whether they cannot be cleared even with every other card to hand.

All that matters then is which sets each reserve card may still go to. A *choice* holds that:
bit `place` for set A, and bit 32 + `place` for set B.
"""

import numpy as np

from boulevard.solver.compiled import Record, inlined, inner, lowest_bit
from boulevard.solver.refill.table import RUNGS, Table, steps_to

_BITS = 16
_LOCKED, _FREE = -1, -2
_BOTH_SETS = 1 | 1 << 32

LOCKS = np.dtype(
    [
        ("rules_out", "i8", 64),  # What each bit of a choice, once taken, denies to other cards.
        ("faces", "i8"),
        ("searches", "i8"),
        ("stack", "i8", 1024),
        ("known", "i8", (1 << _BITS, 2)),  # A choice, and its answer or the search that met it.
    ],
    align=True,
)


@inner
def study_reserves(locks: Record, board: Record, table: Table) -> None:
    """Prepares blank `locks` for the table that a board was set out with."""
    for place in range(32):
        if table.reserved >> place & 1:
            locks.faces |= 1 << board.reserve[place]
            for bit in range(64):
                rung = RUNGS[board.reserve[place], bit >> 5]
                other = RUNGS[board.reserve[bit & 31], bit >> 5]
                if bit & 31 != place and rung & -16 <= other <= rung:
                    locks.rules_out[place + (bit & 32)] |= 1 << bit


@inlined
def _cards_in(choice: int) -> int:
    return (choice | choice >> 32) & 0xFFFFFFFF


@inlined
def _entry(choice: int) -> int:
    return choice * 0x2545F4914F6CDD1D >> 64 - _BITS & (1 << _BITS) - 1


@inner
def reserves_lock(locks: Record, board: Record, table: Table) -> bool:
    choice, left = 0, table.reserved
    while left:
        place = lowest_bit(left)
        left &= left - 1
        for ladder in range(2):
            if steps_to(table.heights, RUNGS[board.reserve[place], ladder]) >= 0:
                choice |= 1 << place + 32 * ladder
    entry = _entry(choice)
    if locks.known[entry, 0] != choice or locks.known[entry, 1] >= 0:
        answer = _FREE if _can_clear(locks, board, choice) else _LOCKED
        locks.known[entry, 0], locks.known[entry, 1] = choice, answer
    return bool(locks.known[entry, 1] == _LOCKED)


@inner
def _can_clear(locks: Record, board: Record, start: int) -> bool:
    locks.searches += 1
    locks.stack[0], size = start, 1
    while size:
        size -= 1
        choice = locks.stack[size]
        entry, cards = _entry(choice), _cards_in(choice)
        note = locks.known[entry, 1] if locks.known[entry, 0] == choice else 0
        if not choice or note == _FREE:
            return True
        if note in (_LOCKED, locks.searches):
            continue
        locks.known[entry, 0], locks.known[entry, 1] = choice, locks.searches
        first = size
        for option in range(2 * board.reserves):
            left = cards & board.places[option >> 1]
            if not left:
                continue
            place = lowest_bit(left)
            bit = place + 32 * (option & 1)
            rest = choice & ~locks.rules_out[bit]
            if choice >> bit & 1 and _cards_in(rest) == cards:
                if rest == choice:  # It costs the other cards nothing, so nothing is better.
                    locks.stack[first], size = rest & ~(_BOTH_SETS << place), first + 1
                    break
                locks.stack[size] = rest & ~(_BOTH_SETS << place)
                size += 1
    return False
