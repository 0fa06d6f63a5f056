"""The tables that a search has met: a hash set of whole keys, so it never mistakes one.

A key is two words: the cards that have not moved, and the cards at home with the waste's size.
"""

import numpy as np

from boulevard.solver.compiled import Record, compiled, count_bits, inlined
from boulevard.solver.klondike.table import Table, waste_sizes

_IN_USE = 1 << 52
_CARDS = _IN_USE - 1


def room_for(slots: int) -> Record:
    """An empty set. `slots` is a power of two."""
    return np.zeros((slots, 2), np.int64)


@inlined
def _first_slot(seen: Record, unmoved: int, home: int) -> int:
    mixed = (unmoved ^ home * 0x2545F4914F6CDD1D) * 0x5851F42D4C957F2D
    return (mixed ^ mixed >> 32) * 0x2545F4914F6CDD1D >> 36 & len(seen) - 1


@inlined
def is_new(seen: Record, layout: Record, table: Table) -> bool:
    """Whether no table met so far is this one, or deals to it. If none is, it is remembered."""
    unmoved = _IN_USE | table.talon | table.hidden | table.bases
    is_all_dealt = table.dealt >= count_bits(table.talon & ~layout.loose)
    dealt = 0 if is_all_dealt else table.dealt
    slot = _first_slot(seen, unmoved, table.home)
    while seen[slot, 0]:
        is_alike = seen[slot, 0] == unmoved and seen[slot, 1] & _CARDS == table.home
        if is_alike and waste_sizes(layout, seen[slot, 1] >> 52) >> dealt & 1:
            return False
        slot = slot + 1 & len(seen) - 1
    seen[slot, 0], seen[slot, 1] = unmoved, dealt << 52 | table.home
    return True


@compiled
def copy_keys(source: Record, seen: Record) -> None:
    for old in range(len(source)):
        if source[old, 0]:
            slot = _first_slot(seen, source[old, 0], source[old, 1] & _CARDS)
            while seen[slot, 0]:
                slot = slot + 1 & len(seen) - 1
            seen[slot, 0], seen[slot, 1] = source[old, 0], source[old, 1]
