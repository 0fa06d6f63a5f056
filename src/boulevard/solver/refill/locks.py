"""Whether the reserves lock: whether they cannot be cleared even with every other card to hand.

All that matters then is which sets each reserve card may still go to. A *choice* holds that:
bit `place` for set A, and bit 32 + `place` for set B.

An *order* is one way that the reserves may lie. The solver has one, the truth. The careful
player has several guesses.
"""

import numpy as np

from boulevard.solver.compiled import Record, inlined, inner, lowest_bit
from boulevard.solver.refill.table import RUNGS, Table, steps_to

_MOST_ORDERS = 64
_BITS = 12
_LOCKED, _FREE = -1, -2
_BOTH_SETS = 1 | 1 << 32

LOCKS = np.dtype(
    [
        ("orders", "i8"),
        ("faces", "i8"),  # Those in any order. No other play can lock the reserves.
        ("face", "u1", (_MOST_ORDERS, 32)),
        ("rules_out", "i8", (_MOST_ORDERS, 64)),  # What each bit, once taken, denies the others.
        ("name", "i8", _MOST_ORDERS),  # Never used twice, so that `known` need not be cleared.
        ("clock", "i8"),
        ("stack", "i8", 1024),
        # A choice, its order's name, and the answer or else the search that last met it.
        ("known", "i8", (1 << _BITS, 3)),
    ],
    align=True,
)


@inner
def clear(locks: Record) -> None:
    """Forgets every order, and whatever the memory held."""
    locks.orders = locks.faces = locks.clock = 0
    for entry in range(1 << _BITS):
        locks.known[entry, 1] = 0


@inner
def add_order(locks: Record, board: Record, table: Table) -> None:
    """Takes on the order written in `locks.face[locks.orders]`, unless it is locked already."""
    order, faces = locks.orders, 0
    face, left = locks.face[order], table.reserved
    while left:
        place = lowest_bit(left)
        left &= left - 1
        faces |= 1 << face[place]
        for ladder in range(2):
            rung, others, denied = RUNGS[face[place], ladder], table.reserved ^ 1 << place, 0
            while others:
                other = lowest_bit(others)
                others &= others - 1
                denied |= (0 <= rung - RUNGS[face[other], ladder] <= rung & 15) << other
            locks.rules_out[order, place + 32 * ladder] = denied << 32 * ladder
    locks.clock += 1
    locks.name[order] = locks.clock
    if not _is_locked(locks, board, table, order):
        locks.orders, locks.faces = order + 1, locks.faces | faces


@inner
def count_locked(locks: Record, board: Record, table: Table) -> int:
    locked = 0
    for order in range(locks.orders):
        locked += _is_locked(locks, board, table, order)
    return locked


@inlined
def _cards_in(choice: int) -> int:
    return (choice | choice >> 32) & 0xFFFFFFFF


@inlined
def _entry(choice: int, name: int) -> int:
    return (choice + (name << 20)) * 0x2545F4914F6CDD1D >> 64 - _BITS & (1 << _BITS) - 1


@inlined
def _recall(locks: Record, choice: int, name: int) -> int:
    known = locks.known[_entry(choice, name)]
    return int(known[2]) if known[0] == choice and known[1] == name else 0


@inlined
def _note(locks: Record, choice: int, name: int, note: int) -> None:
    known = locks.known[_entry(choice, name)]
    known[0], known[1], known[2] = choice, name, note


@inner
def _is_locked(locks: Record, board: Record, table: Table, order: int) -> bool:
    choice, left = 0, table.reserved
    while left:
        place = lowest_bit(left)
        left &= left - 1
        for ladder in range(2):
            if steps_to(table.heights, RUNGS[locks.face[order, place], ladder]) >= 0:
                choice |= 1 << place + 32 * ladder
    is_free = _can_clear(locks, board, choice, order)
    _note(locks, choice, locks.name[order], _FREE if is_free else _LOCKED)
    return not is_free


@inlined
def _can_clear(locks: Record, board: Record, start: int, order: int) -> bool:
    locks.clock += 1
    locks.stack[0], size = start, 1
    while size:
        size -= 1
        choice = locks.stack[size]
        note, cards = _recall(locks, choice, locks.name[order]), _cards_in(choice)
        if not choice or note == _FREE:
            return True
        if note in (_LOCKED, locks.clock):
            continue
        _note(locks, choice, locks.name[order], locks.clock)
        first = size
        for option in range(2 * board.reserves):
            left = cards & board.places[option >> 1]
            if not left:
                continue
            place = lowest_bit(left)
            bit = place + 32 * (option & 1)
            rest = choice & ~locks.rules_out[order, bit]
            if choice >> bit & 1 and _cards_in(rest) == cards:
                if rest == choice:  # It costs the other cards nothing, so nothing is better.
                    locks.stack[first], size = rest & ~(_BOTH_SETS << place), first + 1
                    break
                locks.stack[size] = rest & ~(_BOTH_SETS << place)
                size += 1
    return False
