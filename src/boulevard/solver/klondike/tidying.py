"""Making a winning line look like a person's: no step for nothing, and little dealing.

A step is a card's number, plus HOME if it goes there. A change is kept only if the line still wins.
"""

import numpy as np

from boulevard.solver.compiled import Record, compiled, count_bits, inlined, inner, lowest_bit
from boulevard.solver.klondike.table import (
    Table,
    bare,
    can_come_back,
    face_up,
    fitting,
    go_down,
    go_home,
    read,
    spare,
    wanted,
    within_reach,
)

HOME = 64
_NO_STEP = -1
_ROUNDS = 3  # A new order of steps can show more of them to be needless.


@inner
def _is_legal(layout: Record, table: Table, step: int) -> bool:
    card = step % HOME
    bit = 1 << card
    if step >= HOME:
        takes, free = wanted(layout, table.home), face_up(layout, table) & bare(layout, table)
    else:
        takes = fitting(layout, table)
        free = table.bases | (table.home if can_come_back(table, card) else 0)
    if takes & table.talon & bit:
        free = within_reach(layout, table)
    return takes & free & bit != 0


@inner
def _after(layout: Record, table: Table, step: int) -> Table:
    return go_home(layout, table, step - HOME) if step >= HOME else go_down(layout, table, step)


@inner
def _wins(layout: Record, table: Table, steps: Record) -> bool:
    for step in steps:
        if step != _NO_STEP:
            if not _is_legal(layout, table, step):
                return False
            table = _after(layout, table, step)
    return bool(table.home == layout.cards)


@inner
def _next_step_of(steps: Record, card: int, start: int) -> int:
    for at in range(start, len(steps)):
        if steps[at] == card or steps[at] == card + HOME:
            return at
    return -1


@inner
def _drop_detours(layout: Record, steps: Record) -> bool:
    """Where a card moves twice, tries neither step, and the second alone at either time."""
    table, dropped = read(layout.start), False
    for at in range(len(steps)):
        if steps[at] == _NO_STEP:
            continue
        again = _next_step_of(steps, steps[at] % HOME, at + 1)
        if again >= 0:
            first, second = steps[at], steps[again]
            for way in range(3):
                steps[at] = second if way == 1 else _NO_STEP
                steps[again] = second if way == 2 else _NO_STEP
                if _wins(layout, table, steps[at:]):
                    dropped = True
                    break
                steps[at], steps[again] = first, second
        if steps[at] != _NO_STEP:
            table = _after(layout, table, steps[at])
    return dropped


@inlined
def _bother(layout: Record, table: Table, step: int, comes_back: bool) -> int:
    """Least for the step that a person would make first."""
    card = step % HOME
    bit = 1 << card
    clicks, size = 0, count_bits(table.talon)
    if table.talon & bit:
        place = count_bits(table.talon & layout.earlier[card]) + 1
        ahead = place - table.dealt
        this_pass = ahead >= 0 and (ahead % layout.draw == 0 or place == size)
        clicks = ahead if this_pass else size + place
    elif comes_back or table.home & bit:  # Put off, but not into another pass.
        return 8 * size + 7
    if step >= HOME and spare(table) & bit:
        return 8 * clicks + (table.talon & bit != 0)
    turns_up = table.bases & ~layout.floor & bit
    return 8 * clicks + (2 if turns_up else 3 if step >= HOME else 4)


@inner
def _take_easiest(layout: Record, table: Table, steps: Record) -> int:
    """The step to make now, which is struck from `steps` if it is one of them."""
    best, best_at, least = _NO_STEP, -1, 1 << 20
    met = 0
    for at in range(len(steps)):
        planned = steps[at]
        if planned == _NO_STEP or met >> planned % HOME & 1:
            continue
        card = planned % HOME
        met |= 1 << card
        # A card that cannot go home as it is dealt may wait on a column, and so save a pass.
        can_wait = planned >= HOME and (table.talon & layout.loose) >> card & 1 != 0
        for waits in range(1 + can_wait):
            step = card if waits else planned
            if not _is_legal(layout, table, step):
                continue
            comes_back = step >= HOME and _next_step_of(steps, card, at + 1) >= 0
            bother = _bother(layout, table, step, comes_back)
            if bother < least:
                steps[at] = planned if waits else _NO_STEP
                if _wins(layout, _after(layout, table, step), steps):
                    best, best_at, least = step, -1 if waits else at, bother
                steps[at] = planned
    if best_at >= 0:
        steps[best_at] = _NO_STEP
    return best


@inner
def _read_path(layout: Record, path: Record, steps: Record) -> int:
    """Writes the steps between the tables of a path, and returns how many there are."""
    count = 0
    for at in range(1, len(path)):
        before, after = read(path[at - 1]), read(path[at])
        left = before.home | before.talon | before.bases
        down = left & face_up(layout, after) & ~after.bases
        for card in range(51, -1, -1):
            if down >> card & 1:
                steps[count] = card
                count += 1
        home = after.home & ~before.home
        while home:
            steps[count] = lowest_bit(home) + HOME
            count += 1
            home &= home - 1
    return count


@compiled
def _tidy(layout: Record, path: Record, rough: Record, line: Record) -> int:
    count = _read_path(layout, path, line)
    for _ in range(_ROUNDS):
        for at in range(count):
            rough[at] = line[at]
        steps = rough[:count]
        while _drop_detours(layout, steps):
            pass
        table, count = read(layout.start), 0
        while table.home != layout.cards:
            line[count] = _take_easiest(layout, table, steps)
            table = _after(layout, table, line[count])
            count += 1
    return count


@compiled
def is_a_win(layout: Record, steps: Record) -> bool:
    return _wins(layout, read(layout.start), steps)


def tidy_steps(layout: Record, path: Record) -> list[int]:
    """The steps of a line as good as `path`, which is the tables that a search won by."""
    rough, line = np.empty((2, 52 * len(path) + 52), np.int64)
    steps: list[int] = line[: _tidy(layout, path, rough, line)].tolist()
    return steps
