"""The tables that a search has met: a hash set of whole keys, so it never mistakes one."""

import numpy as np

from boulevard.solver.compiled import Record, compiled, count_bits, inlined
from boulevard.solver.klondike.table import Table

_IN_USE = 1 << 62


def room_for(slots: int) -> Record:
    """An empty set. `slots` is a power of two."""
    return np.zeros((slots, 2), np.int64)


@inlined
def _add(seen: Record, first: int, second: int) -> bool:
    mixed = (first ^ second * 0x2545F4914F6CDD1D) * 0x5851F42D4C957F2D
    mixed = (mixed ^ mixed >> 32) * 0x2545F4914F6CDD1D
    last = len(seen) - 1
    slot = mixed >> 36 & last
    while seen[slot, 0]:
        if seen[slot, 0] == first and seen[slot, 1] == second:
            return False
        slot = slot + 1 & last
    seen[slot, 0], seen[slot, 1] = first, second
    return True


@inlined
def is_new(seen: Record, layout: Record, table: Table) -> bool:
    """Whether the table is met for the first time. It is remembered."""
    # In step with a fresh pass, the waste's size makes no difference to what can be reached.
    in_step = layout.stops >> table.dealt & 1 or table.dealt == count_bits(table.talon)
    unmoved = table.talon | table.hidden | table.bases
    return _add(seen, _IN_USE | (0 if in_step else table.dealt << 52) | unmoved, table.home)


@compiled
def copy_keys(source: Record, seen: Record) -> None:
    for slot in range(len(source)):
        if source[slot, 0]:
            _add(seen, source[slot, 0], source[slot, 1])
