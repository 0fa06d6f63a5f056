"""The tables that a search has met: a hash set of whole keys, so it never mistakes one.

It grows by linear hashing. Each new entry brings a new bucket, which takes over part of one old
bucket's chain. So it is never copied or cleared, and touches only the memory that it needs.
"""

import numpy as np

from boulevard.solver.compiled import Record, count_bits, inlined
from boulevard.solver.klondike.table import Table, unmoved, waste_sizes
from boulevard.solver.native import MEMORY

_ENTRY_BYTES = 24
_MOST_ENTRIES = MEMORY // _ENTRY_BYTES

SEEN = np.dtype(
    [
        ("count", "i8"),  # Of the entries, and so of the buckets.
        ("mask", "i8"),  # The fewest low bits that can number every bucket.
        ("entries", "i8", (_MOST_ENTRIES, 3)),
    ]
)
_KEY, _REST, _LINKS = range(3)
"""The game and the unmoved cards; the waste's size and the cards at home; and two entries' numbers:
in the low half the next in this one's chain, and in the high half the first in this bucket."""
_CARDS, _HALF, _WON = (1 << 52) - 1, (1 << 32) - 1, -1

MET, HOPEFUL, FULL = -1, -2, -3


@inlined
def forget_all(seen: Record) -> None:
    seen.count, seen.mask, seen.entries[0, _LINKS] = 1, 0, 0  # Entry 0 ends every chain.


@inlined
def _hash(key: int) -> int:
    mixed = key * 0x5851F42D4C957F2D
    return (mixed ^ mixed >> 32) * 0x2545F4914F6CDD1D >> 36


@inlined
def _link(seen: Record, entry: int, bucket: int) -> None:
    entries = seen.entries
    entries[entry, _LINKS] = entries[entry, _LINKS] & ~_HALF | entries[bucket, _LINKS] >> 32
    entries[bucket, _LINKS] = entries[bucket, _LINKS] & _HALF | entry << 32


@inlined
def _add_bucket(seen: Record) -> None:
    if seen.count > seen.mask:
        seen.mask = 2 * seen.mask + 1
    old = seen.count & seen.mask >> 1
    entry = seen.entries[old, _LINKS] >> 32
    seen.entries[old, _LINKS] &= _HALF
    while entry:
        following = seen.entries[entry, _LINKS] & _HALF
        _link(seen, entry, _hash(seen.entries[entry, _KEY]) & seen.mask)
        entry = following
    seen.count += 1


@inlined
def meet(seen: Record, room: int, layout: Record, game: int, table: Table) -> int:
    """Remembers a table of one of the games searched, and returns its entry.

    Or else it is HOPEFUL if a table with the same unmoved cards has been won, MET if one met before
    is this one or deals to it, or FULL if `room` bytes hold no more.
    """
    key, entries = game << 52 | unmoved(table), seen.entries
    dealt = 0 if table.dealt >= count_bits(table.talon & ~layout.loose) else table.dealt
    bucket = _hash(key) & seen.mask
    bucket &= seen.mask >> (bucket >= seen.count)
    entry, is_met = entries[bucket, _LINKS] >> 32, False
    while entry:
        if entries[entry, _KEY] == key:
            rest = entries[entry, _REST]
            if rest == _WON:
                return HOPEFUL
            if rest & _CARDS == table.home and waste_sizes(layout, rest >> 52) >> dealt & 1:
                is_met = True
        entry = entries[entry, _LINKS] & _HALF
    if is_met:
        return MET
    new = seen.count
    if (new + 2) * _ENTRY_BYTES > room or new == _MOST_ENTRIES:
        return FULL
    entries[new, _KEY], entries[new, _REST], entries[new, _LINKS] = key, dealt << 52 | table.home, 0
    _link(seen, new, bucket)
    _add_bucket(seen)
    return int(new)


@inlined
def mark_won(seen: Record, entry: int) -> None:
    seen.entries[entry, _REST] = _WON
