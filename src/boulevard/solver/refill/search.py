"""Depth-first search of the game of `cells`, which finds a win or proves that there is none.

A *take* is named by the turn at which its card is on top, so dealing is no move of its own.
An early mistake would cost a plain search all its time. So this one often starts again, and
follows, with a few changes, the line that got furthest. What it has proved lost stays proved.
"""

import numpy as np

from boulevard.solver.compiled import Record, inlined, inner
from boulevard.solver.luck import random_below
from boulevard.solver.protocol import FOUND, IMPOSSIBLE, SEARCHING
from boulevard.solver.refill.cells import (
    after_playing,
    after_taking,
    cells_in_use,
    has_twin_up,
    safe_play,
)
from boulevard.solver.refill.digging import NO_DEADLINE, deadline_of
from boulevard.solver.refill.locks import count_locked
from boulevard.solver.refill.losses import add, lost_from
from boulevard.solver.refill.table import (
    ALL_BUILT,
    NEVER,
    NO_MOVE,
    WASTE,
    Table,
    first_of,
    list_plays,
    load_table,
    next_turn,
    stock_of,
    store_table,
    waits_of,
    waste_top,
)

_DEEPEST = 2 * 104 + 1  # Each card is taken once, and played once.
_MOST_OPTIONS = 1024
_SHORTEST_RUN, _RUN_SHARE = 300, 64  # A run tries so many tables, and a 64th of all so far.
_ONE_CHANGE_IN = 12
_TABLE_WORK, _DEADLINE_WORK = 16, 16  # Against 1 for looking at a card.

# An option is its rank, then a play or a take. Plays have rank 0, and the least is tried first.
_RANK, _TURN_ZERO = 1 << 16, 1 << 15
_NO_OPTION = 1 << 30

SEARCH = np.dtype(
    [
        ("work", "i8"),
        ("tried", "i8"),
        ("run_ends", "i8"),
        ("depth", "i8"),
        # The line so far.
        ("play", "i2", 104),
        ("take", "i2", 104),
        # The line that got furthest; and, as this run began, when it took each place's card.
        ("furthest", "i8"),
        ("furthest_takes", "i8"),
        ("furthest_take", "i2", 104),
        ("guide_ends", "i8"),
        ("guide", "i2", 104),
        # At each depth.
        ("table", "i8", 8 * _DEEPEST),
        ("turn", "i8", _DEEPEST),
        ("plays", "i8", _DEEPEST),
        ("takes", "i8", _DEEPEST),
        ("options", "i8", _DEEPEST),
        ("last_option", "i8", _DEEPEST),
        ("option", "i4", (_DEEPEST, _MOST_OPTIONS)),
        ("deadline", "i1", (_DEEPEST, 104)),
        ("undated", "i8", _DEEPEST),  # Every card before this place has its deadline.
    ],
    align=True,
)


@inner
def begin(search: Record, table: Table, turn: int) -> None:
    """Depth 0 holds the position, with the one option of settling it."""
    store_table(search.table, 0, table)
    search.turn[0], search.plays[0], search.takes[0], search.undated[0] = turn, 0, 0, 0
    search.options[0], search.option[0, 0] = 1, NO_MOVE
    search.tried = search.run_ends = search.furthest_takes = 0
    search.furthest = -_TURN_ZERO


@inner
def carry_on(search: Record, board: Record, locks: Record, losses: Record, work: int) -> int:
    """Searches on for a while. After FOUND, the line at `search.depth` wins."""
    search.work = 0
    while search.work < work:
        if search.tried >= search.run_ends:
            _start_again(search)
        depth, option = search.depth, _NO_OPTION
        for index in range(search.options[depth]):
            if search.last_option[depth] < search.option[depth, index] < option:
                option = search.option[depth, index]
        search.last_option[depth] = option
        search.work += _TABLE_WORK + search.options[depth] // 8
        if option != _NO_OPTION:
            if _try(search, board, locks, losses, option):
                return FOUND
        elif depth:
            add(losses, load_table(search.table, 8 * depth), search.turn[depth])
            search.depth -= 1
        else:
            return IMPOSSIBLE
    return SEARCHING


@inner
def _start_again(search: Record) -> None:
    search.run_ends = search.tried + _SHORTEST_RUN + search.tried // _RUN_SHARE
    search.depth, search.last_option[0], search.guide_ends = 0, -_NO_OPTION, search.furthest
    for place in range(104):
        search.guide[place] = NEVER
    for index in range(search.furthest_takes):
        search.guide[(search.furthest_take[index] & 127) - 1] = search.furthest_take[index]


@inlined
def _try(search: Record, board: Record, locks: Record, losses: Record, option: int) -> bool:
    """Says whether an option wins. If it is not known to lose, the search goes a depth down."""
    depth = search.depth
    table, turn = load_table(search.table, 8 * depth), search.turn[depth]
    plays, takes, play, faces = search.plays[depth], search.takes[depth], option, 0
    if option >= _RANK:
        turn = search.take[takes] = option % _RANK - _TURN_ZERO
        table, takes, play = after_taking(board, table, (turn & 127) - 1), takes + 1, NO_MOVE
    while True:
        if play != NO_MOVE:
            table, faces = after_playing(board, table, play), faces | 1 << (play >> 1 & 63)
            search.play[plays], plays = play, plays + 1
        play = safe_play(board, table, turn)
        if play == NO_MOVE:
            break
    turn = (turn & -128) + waste_top(table, turn) + 1
    lost = lost_from(losses, table)
    if lost <= turn or (faces & locks.faces and count_locked(locks, board, table)):
        return False
    search.depth, search.tried = depth + 1, search.tried + 1
    store_table(search.table, 8 * (depth + 1), table)
    search.turn[depth + 1], search.plays[depth + 1], search.takes[depth + 1] = turn, plays, takes
    search.undated[depth + 1] = min(search.undated[depth], turn) if turn >= 0 else 0
    for place in range(104):
        search.deadline[depth + 1, place] = search.deadline[depth, place]
    if turn >= search.furthest:
        search.furthest, search.furthest_takes = turn, takes
        for index in range(104):
            search.furthest_take[index] = search.take[index]
    _list_options(search, board, table, turn, lost)
    return table.heights == ALL_BUILT


@inlined
def _list_options(search: Record, board: Record, table: Table, turn: int, end: int) -> None:
    """Every play, and every take before the turn `end` that may be part of a win."""
    depth, count = search.depth, 0
    wants, spare = table.wants_a | table.wants_b, board.cells - cells_in_use(table)
    for index in range(list_plays(board, table, turn, False)):
        if board.plays[index] >> 7 != WASTE:
            search.option[depth, count], count = board.plays[index], count + 1
    while turn < end and spare >= 0:
        search.work += 1
        face = board.talon[(turn & 127) - 1] if turn & 127 else -1
        if face >= 0 and (spare or wants >> face & 1):
            if turn >= 0 and not _can_dig_out(search, board, table, turn):
                break
            rank = _rank_of(search, table, turn, face, spare)
            search.option[depth, count], count = rank * _RANK + turn + _TURN_ZERO, count + 1
            if wants >> face & 1 and has_twin_up(table, face):
                break  # Nothing can be gained by dealing past it.
        turn = next_turn(table.front, table.back, turn)
    search.options[depth], search.last_option[depth] = count, -_NO_OPTION


@inlined
def _can_dig_out(search: Record, board: Record, table: Table, turn: int) -> bool:
    """Whether every card under the top of the waste has a deadline that is not yet past."""
    depth, top = search.depth, turn - 1
    dated = waste_top(table, min(search.undated[depth], top))
    deadline = search.deadline[depth, dated] if dated >= 0 else NO_DEADLINE
    while search.undated[depth] < top and deadline >= turn:
        front, back = stock_of(table.front, table.back, search.undated[depth])
        place = search.undated[depth] = first_of(front, back)
        if place < top:
            latest, deadline = deadline, deadline_of(board, table, turn, place, deadline)
            search.work += _DEADLINE_WORK + (min(latest, 104) - turn) * (1 + (deadline < latest))
            if deadline >= turn:  # Too late for this turn may be in time for an earlier one.
                search.deadline[depth, place], search.undated[depth] = deadline, place + 1
    return bool(deadline >= turn)


@inlined
def _rank_of(search: Record, table: Table, turn: int, face: int, spare: int) -> int:
    """Takes that seem good have rank 1, and the others more. No verdict rests on this."""
    wait = waits_of(table.heights, face)[0]
    seems_good = wait <= spare
    if turn <= search.guide_ends:
        seems_good = search.guide[(turn & 127) - 1] == turn
    if search.tried > _SHORTEST_RUN:
        seems_good ^= not random_below(search.tried, turn + _TURN_ZERO, _ONE_CHANGE_IN)
    return 1 if seems_good else 1 + max(wait, spare + 1)
