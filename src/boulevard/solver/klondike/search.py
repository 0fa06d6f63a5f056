"""A depth-first search over choices, most promising first, that can be paused and resumed."""

import numpy as np

from boulevard.solver.compiled import Record, compiled, count_bits, inlined, lowest_bit
from boulevard.solver.klondike.choices import MOST_FAVOURS, list_choices
from boulevard.solver.klondike.seen import is_new
from boulevard.solver.klondike.table import (
    Table,
    bare,
    face_up,
    go_home,
    read,
    spare,
    wanted,
    write,
)

OPEN, WON, LOST, OUT_OF_ROOM = range(4)
_LONGEST_PATH, _MOST_WAITING = 1 << 12, 1 << 15
_DEPTH, _PROMISE = 5, 6

SEARCH = np.dtype(
    [
        ("count", "i8"),  # Of the rows in `waiting`.
        ("length", "i8"),  # Of the path, once it wins.
        ("tables", "i8"),  # How many it has added to those seen.
        ("luck", "i8"),  # A random number, or 0 to keep to the order of promise.
        ("favours", "i8", (MOST_FAVOURS, 6)),
        ("path", "i8", (_LONGEST_PATH, 5)),
        ("waiting", "i8", (_MOST_WAITING, 7)),  # A table, its place on the path, and its promise.
    ]
)


def begin(search: Record, layout: Record, luck: int = 0) -> None:
    search["waiting"][0] = (*layout["start"], 0, 0)
    search["count"], search["tables"], search["luck"] = 1, 0, luck


@inlined
def _promise(layout: Record, table: Table) -> int:
    """Most for a table with few cards face down, in no deep pile, and few left in the talon."""
    promise = 6 * count_bits(table.home) - 40 * count_bits(table.hidden)
    bases = table.bases
    while bases:
        promise -= 10 + 4 * count_bits(layout.buried[lowest_bit(bases)]) ** 2
        bases &= bases - 1
    return promise - 20 * count_bits(table.talon & ~layout.loose)


@inlined
def _forced(layout: Record, table: Table) -> int:
    """The cards to send home without a thought: spare ones, and those that can come right back."""
    ends = face_up(layout, table) & bare(layout, table)
    # Taking any but a loose card from the talon changes which others can be reached.
    safe = spare(table) & (ends | table.talon & layout.loose)
    return int(wanted(layout, table.home) & (safe | ends & ~table.bases))


@inlined
def _put_in_order(search: Record, layout: Record, rows: Record, depth: int) -> None:
    """Sorts new rows so that the most promising is last."""
    for new in range(len(rows)):
        table = read(rows[new])
        promise = _promise(layout, table)
        if search.luck:
            search.luck = search.luck * 0x5851F42D4C957F2D + 0x14057B7EF767814F
            promise += search.luck >> 40 & 255
        at = new
        while at and rows[at - 1, _PROMISE] > promise:
            write(rows[at], read(rows[at - 1]))
            rows[at, _PROMISE] = rows[at - 1, _PROMISE]
            at -= 1
        write(rows[at], table)
        rows[at, _PROMISE], rows[new, _DEPTH] = promise, depth


@compiled
def carry_on(search: Record, layout: Record, seen: Record, most: int) -> int:
    """Searches until it has met `most` more tables, for which `seen` must have room."""
    limit = search.tables + most
    while search.tables < limit:
        if not search.count:
            return LOST
        search.count -= 1
        table, depth = read(search.waiting[search.count]), search.waiting[search.count, _DEPTH]
        if depth + 53 >= _LONGEST_PATH:
            return OUT_OF_ROOM
        while True:
            write(search.path[depth], table)
            depth += 1
            forced = _forced(layout, table)
            if not forced:
                break
            table = go_home(layout, table, lowest_bit(forced))
        if table.home == layout.cards:
            search.length = depth
            return WON
        if not is_new(seen, layout, table):
            continue
        search.tables += 1
        rows = search.waiting[search.count :]
        count = list_choices(layout, table, rows, search.favours)
        if count < 0:
            return OUT_OF_ROOM
        _put_in_order(search, layout, rows[:count], depth)
        search.count += count
    return OPEN
