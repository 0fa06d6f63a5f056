"""The tables that a search has proved lost, each with the earliest turn from which it is.

This is a hash table with two entries to a bucket, in which a new entry pushes out the older.
Tables are compared in full, so all that forgetting one costs is time. It doubles by copying
itself, which puts every entry where its next bit of hash may look for it, and needs no clearing.
"""

import numpy as np

from boulevard.solver.compiled import Record, inlined, inner
from boulevard.solver.refill.table import HALF, NEVER, Table, hash_of

_BUCKET = 6  # Words. An entry is the talon's front with the turn, its back, and the rest.
_FEWEST_BUCKETS = 1 << 10
_WORDS_A_COPY = 1 << 16
_MOST_A_BUCKET = 16  # By then it has forgotten so much that a search would hardly advance.
_FRONT = (1 << HALF) - 1

LOSSES = np.dtype(
    [
        ("buckets", "i8"),
        ("most_buckets", "i8"),
        ("added", "i8"),
        ("copied", "i8"),
        ("words", "i8", 1 << 27),  # As many as there is room for.
    ]
)


@inner
def clear(losses: Record, room: int) -> None:
    losses.buckets, losses.most_buckets = _FEWEST_BUCKETS, room // (8 * _BUCKET) - 1
    losses.added = losses.copied = 0
    for word in range(_BUCKET * _FEWEST_BUCKETS):
        losses.words[word] = -1


@inner
def grow(losses: Record) -> bool:
    """Does a little of a doubling if one is due, and says so. Nothing may be added meanwhile."""
    if losses.added < losses.buckets or 2 * losses.buckets > losses.most_buckets:
        return False
    size = _BUCKET * losses.buckets
    end = min(losses.copied + _WORDS_A_COPY, size)
    for word in range(losses.copied, end):
        losses.words[np.uint32(size + word)] = losses.words[np.uint32(word)]
    losses.copied = end % size
    if end == size:
        losses.buckets *= 2
    return True


@inlined
def is_overrun(losses: Record) -> bool:
    return bool(losses.added > _MOST_A_BUCKET * losses.buckets)


@inlined
def lost_from(losses: Record, table: Table) -> int:
    """The earliest turn from which a table is known to be lost, or NEVER."""
    at = _bucket_of(losses, table)
    for entry in (at, at + 3):
        if _holds(losses, entry, table):
            return int(losses.words[entry] >> HALF)
    return NEVER


@inlined
def add(losses: Record, table: Table, turn: int) -> None:
    at = _bucket_of(losses, table)
    if not _holds(losses, at, table):
        losses.added += 1
        for word in range(at, at + 3):
            losses.words[word + 3] = losses.words[word]
    losses.words[at], losses.words[at + 1] = table.front | turn << HALF, table.back
    losses.words[at + 2] = table.heights | table.reserved << 32


@inlined
def _bucket_of(losses: Record, table: Table) -> int:
    return int(_BUCKET * (hash_of(table, 0) & losses.buckets - 1 & 0xFFFFFF))


@inlined
def _holds(losses: Record, entry: int, table: Table) -> bool:
    return bool(
        losses.words[entry + 2] == table.heights | table.reserved << 32
        and losses.words[entry + 1] == table.back
        and losses.words[entry] & _FRONT == table.front
    )
