"""The best winning line so far, as single steps, and the changes that leave it winning.

A step is a card's number, plus HOME if it goes there. Any negative step is passed over.
"""

import numpy as np

from boulevard.solver.compiled import Record, inlined, inner, lowest_bit
from boulevard.solver.klondike.choices import forced
from boulevard.solver.klondike.table import (
    Table,
    bare,
    can_come_back,
    face_up,
    fitting,
    go_down,
    go_home,
    loosen,
    read,
    redeals_between,
    wanted,
    within_reach,
)

HOME, NO_STEP, STRUCK = 64, -1, -128
NEVER = 1 << 20
"""The redeals of a line that does not win."""
LONGEST_PATH = 1 << 10

LINE = np.dtype(
    [
        ("redeals", "i8"),
        ("count", "i8"),  # Of the steps, some of which may have been struck out.
        ("length", "i8"),  # Of the path.
        ("path", "i8", (LONGEST_PATH, 5)),  # A search's tables, each before its forced steps.
        ("steps", "i1", 3 * 52 * LONGEST_PATH),
    ]
)


@inlined
def step_at(line: Record, at: int) -> int:
    return np.int64(line.steps[at])  # type: ignore[return-value]


@inlined
def after_step(layout: Record, table: Table, step: int) -> Table:
    return go_home(layout, table, step - HOME) if step >= HOME else go_down(layout, table, step)


@inlined
def _is_legal(layout: Record, table: Table, step: int) -> bool:
    card = step % HOME
    bit = 1 << card
    if step >= HOME:
        takes, free = wanted(layout, table.home), face_up(layout, table) & bare(layout, table)
    else:
        takes = fitting(layout, table)
        free = table.bases | (table.home if can_come_back(table, card) else 0)
    if table.talon & bit:
        free = within_reach(layout, table, bit)
    return takes & free & bit != 0


@inner
def redeals_to_win(layout: Record, table: Table, line: Record, start: int, most: int) -> int:
    """What the steps from `start` on take, or NEVER if they do not win with at most `most`."""
    redeals = 0
    for at in range(start, line.count):
        step = step_at(line, at)
        if step >= 0:
            if redeals > most or not _is_legal(layout, table, step):
                return NEVER
            before, table = table, after_step(layout, table, step)
            redeals += redeals_between(layout, before, table)
    return redeals if table.home == layout.cards and redeals <= most else NEVER


@inlined
def _next_step_of(line: Record, card: int, start: int) -> int:
    """Where a card next moves, or the line's count if it does not."""
    while start < line.count and line.steps[start] & ~HOME != card:
        start += 1
    return start


@inlined
def _add(line: Record, step: int) -> None:
    line.steps[line.count] = step
    line.count += 1


@inner
def take_path(layout: Record, line: Record) -> None:
    """Makes the line that of the path. From then on no card is loose, so that passes count."""
    line.count, before = 0, read(line.path[0])
    for at in range(line.length):
        table = read(line.path[at])
        left = before.home | before.talon | before.bases
        down = left & face_up(layout, table) & ~table.bases
        for card in range(51 if down else -1, -1, -1):
            if down >> card & 1:
                _add(line, card)
        home = table.home & ~before.home
        while home:
            _add(line, lowest_bit(home) + HOME)
            home &= home - 1
        while forced(layout, table):
            card = lowest_bit(forced(layout, table))
            _add(line, card + HOME)
            table = go_home(layout, table, card)
        before = table
    loosen(layout, 52)
    line.redeals = redeals_to_win(layout, read(layout.start), line, 0, NEVER)


@inner
def drop_detours(layout: Record, table: Table, line: Record, start: int) -> None:
    """Shortens the steps from `start` on, whose redeals are the line's."""
    while _drop_some(layout, table, line, start):
        pass


@inlined
def _drop_some(layout: Record, table: Table, line: Record, start: int) -> bool:
    """Where a card moves twice, tries neither step, and the second alone at either time."""
    steps, used, dropped = line.steps, 0, False
    for at in range(start, line.count):
        if steps[at] < 0:
            continue
        again = _next_step_of(line, steps[at] % HOME, at + 1)
        if again < line.count:
            first, second = steps[at], steps[again]
            for way in range(3):
                steps[at] = second if way == 1 else NO_STEP
                steps[again] = second if way == 2 else NO_STEP
                redeals = redeals_to_win(layout, table, line, at, line.redeals - used)
                if redeals != NEVER:
                    line.redeals, dropped = used + redeals, True
                    break
                steps[at], steps[again] = first, second
        if steps[at] >= 0:
            before, table = table, after_step(layout, table, step_at(line, at))
            used += redeals_between(layout, before, table)
    return dropped
