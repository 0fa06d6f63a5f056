"""Beam search, one layer of tables for each turn of the stock.

A layer starts with the best tables of the layer before, and grows by every play from them.
The *bar* is the score that a table needs to be among the best `width` of its layer so far.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.extending import intrinsic

from boulevard.solver.compiled import Record, inlined, inner
from boulevard.solver.protocol import FOUND, IMPOSSIBLE, SEARCHING
from boulevard.solver.refill.digging import is_too_deep
from boulevard.solver.refill.locks import count_locked
from boulevard.solver.refill.scoring import LOCKED, SLACK, WEIGHTS, score_of
from boulevard.solver.refill.table import (
    ALL_BUILT,
    DEAL,
    NEVER,
    NO_MOVE,
    Table,
    after,
    free_play,
    hash_of,
    list_plays,
    load_table,
    next_turn,
    store_table,
)

_MOST_MOVES = 1024
_NO_BAR = -1e9
_ROW, _WAY, _SCORE = 10, 8, 9  # A row is a table, its trail's end and orders locked, and its score.
_LEAST_WORDS = 3 << 17  # Enough for the careful player.

BEAM = np.dtype(
    [
        ("weights", "f8", (2, WEIGHTS)),  # For the last pass, and for those before it.
        ("noise", "f8"),  # The most that chance adds to a score.
        ("seed", "i8"),
        ("width", "i8"),
        ("turns_left", "i8"),
        ("work", "i8"),
        ("room", "i8"),  # How many tables a layer may hold: a power of two.
        ("turn", "i8"),
        ("layer", "i8"),  # Where in `words` its rows start.
        ("last_layer", "i8"),
        ("size", "i8"),
        ("played_from", "i8"),
        ("to_carry", "i8"),
        ("carry_bar", "f8"),
        ("front", "i8"),  # The places of the talon that any table of the layer holds.
        ("back", "i8"),
        ("dropped", "i8"),  # How many tables were let go without proof that they lose.
        ("best", "i8"),  # The end of the trail to the win, or else to the layer's best table.
        ("best_score", "f8"),
        ("trail_end", "i8"),
        ("words_end", "i8"),
        ("ranked", "i8"),
        ("moves", "i8"),
        ("line", "i8", _MOST_MOVES),
        # The rest of memory: a heap of the layer's best scores, least first; a hash table of its
        # rows; two layers of rows; and the trail, of steps with a turn, a play and the step before.
        ("words", "i8", _LEAST_WORDS),
    ],
    align=True,
)
LEAST_SIZE = BEAM.itemsize
_HEAD_SIZE = LEAST_SIZE - 8 * _LEAST_WORDS


def _reinterpreting(source: Any, target: Any) -> Any:
    def typed(_context: Any, value: Any) -> Any:
        return target(source), lambda context, builder, _, values: builder.bitcast(
            values[0], context.get_value_type(target)
        )

    return cast(Any, intrinsic)(typed)


_as_word: Callable[[float], int] = _reinterpreting(numba.float64, numba.int64)
_as_score: Callable[[int], float] = _reinterpreting(numba.int64, numba.float64)


@inner
def make_room(beam: Record, width: int, size: int) -> bool:
    """Shares out `size` bytes for a search of this width, and says whether they are enough."""
    beam.width, beam.words_end, beam.room = width, (size - _HEAD_SIZE) // 8, 256
    while beam.room < 64 * width and 4 * (2 + 2 * _ROW) * beam.room < beam.words_end:
        beam.room *= 2
    return bool(beam.room >= 4 * width)


@inner
def begin(beam: Record, board: Record, locks: Record, table: Table, turn: int) -> None:
    """Starts a search that looks `beam.turns_left` turns ahead."""
    beam.layer = beam.width + 2 * beam.room
    beam.last_layer = beam.layer + _ROW * beam.room
    beam.trail_end = beam.last_layer + _ROW * beam.room
    beam.dropped = beam.to_carry = beam.work = 0
    _open_layer(beam, turn)
    _add(beam, board, locks, table, (0, 0, NO_MOVE))


@inner
def carry_on(beam: Record, board: Record, locks: Record, work: int) -> int:
    """Searches on for about `work` tables. IMPOSSIBLE is a proof only if none was dropped."""
    beam.work = 0
    while beam.work < work:
        if beam.best_score == np.inf:
            return FOUND
        if beam.to_carry:
            beam.to_carry -= 1
            row, bar = beam.last_layer + _ROW * beam.to_carry, beam.carry_bar
            plays, board.plays[0] = 1, NO_MOVE
        elif beam.played_from < beam.size:
            row, bar, plays = beam.layer + _ROW * beam.played_from, _bar_to_play_on(beam), 0
            beam.played_from += 1
        else:
            turn = next_turn(beam.front, beam.back, beam.turn)
            if turn == NEVER or not beam.turns_left:
                return IMPOSSIBLE
            beam.turns_left -= 1
            beam.to_carry, beam.carry_bar = beam.size, _bar(beam)
            _open_layer(beam, turn)
            continue
        if _score_at(beam, row + _SCORE) < bar:
            beam.dropped += 1
            continue
        table, way = load_table(beam.words, row), beam.words[row + _WAY]
        for index in range(plays or list_plays(board, table, beam.turn, False)):
            _add(beam, board, locks, table, (way & 0xFFFFFFFF, way >> 32 & 255, board.plays[index]))
    return SEARCHING


@inner
def write_line(beam: Record, board: Record, table: Table, turn: int) -> None:
    """Puts in `beam.line` the moves from the search's first table to its best."""
    first, step = _MOST_MOVES, beam.best
    while step:
        first -= 1
        beam.line[first] = beam.words[step]
        step = beam.words[step] & 0xFFFFFFFF
    beam.moves = 0
    for index in range(first, _MOST_MOVES):
        when, play = beam.line[index] >> 48, beam.line[index] >> 32 & 0xFFFF
        while next_turn(table.front, table.back, turn) <= when:
            turn = next_turn(table.front, table.back, turn)
            beam.line[beam.moves] = DEAL
            beam.moves += 1
        table = after(board, table, turn, play)
        beam.line[beam.moves] = play
        beam.moves += 1


@inner
def _open_layer(beam: Record, turn: int) -> None:
    beam.layer, beam.last_layer = beam.last_layer, beam.layer
    beam.turn, beam.best_score = turn, _NO_BAR
    beam.size = beam.played_from = beam.ranked = beam.front = beam.back = beam.best = 0


@inlined
def _score_at(beam: Record, at: int) -> float:
    return _as_score(beam.words[at])


@inlined
def _bar(beam: Record) -> float:
    return _score_at(beam, 0) if beam.ranked == beam.width else _NO_BAR


@inlined
def _bar_to_play_on(beam: Record) -> float:
    return float(_bar(beam) - beam.weights[int(beam.turn < 0), SLACK])


@inner
def _add(
    beam: Record, board: Record, locks: Record, table: Table, way: tuple[int, int, int]
) -> None:
    """Adds to the layer what a play, if any, makes of a table.

    `way` is the end of the table's trail, how many orders it locks, and the play.
    """
    step, locked, play = way
    steps, faces = beam.trail_end, 0
    beam.work += 1
    if beam.size == beam.room or steps > beam.words_end - 64:
        beam.dropped += 1
        return
    if play == NO_MOVE:
        play = free_play(board, table)
    while play != NO_MOVE:
        table, faces = after(board, table, beam.turn, play), faces | 1 << (play >> 1 & 63)
        beam.words[steps] = beam.turn << 48 | play << 32 | step
        step, steps, play = steps, steps + 1, free_play(board, table)
    if table.heights == ALL_BUILT:
        beam.best, beam.best_score, beam.trail_end = step, np.inf, steps
        return
    mix = hash_of(table, beam.seed)
    entry = _entry_for(beam, table, mix)
    if entry < 0:
        return
    if faces & locks.faces:
        locked = count_locked(locks, board, table)
        beam.work += locks.orders // 2
        if locked and locks.is_truth:
            return
    weight = beam.weights[int(beam.turn < 0)]
    score = score_of(board, table, beam.turn, weight)
    score += weight[LOCKED] * locked / max(locks.orders, 1)
    score += beam.noise * (mix >> 32 & 0xFFFFFF) / 0x1000000
    if score < _bar_to_play_on(beam):
        beam.dropped += 1
        return
    if locks.is_truth and beam.turn >= 0 and is_too_deep(board, table, beam.turn):
        return
    row = beam.layer + _ROW * beam.size
    store_table(beam.words, row, table)
    beam.words[row + _WAY] = entry << 40 | locked << 32 | step
    beam.words[row + _SCORE] = _as_word(score)
    beam.words[beam.width + entry] = beam.size
    beam.size, beam.trail_end = beam.size + 1, steps
    beam.front, beam.back = beam.front | table.front, beam.back | table.back
    if score > beam.best_score:
        beam.best, beam.best_score = step, score
    _rank(beam, score)


@inlined
def _entry_for(beam: Record, table: Table, mix: int) -> int:
    """A free entry of the hash table, or -1 if the layer has the table already.

    An entry is in use only if its row points back at it, so none need ever be cleared.
    """
    entry: int = mix & 2 * beam.room - 1
    while True:
        number = beam.words[beam.width + entry]
        row = beam.layer + _ROW * number
        if not 0 <= number < beam.size or beam.words[row + _WAY] >> 40 != entry:
            return entry
        if load_table(beam.words, row)[:4] == table[:4]:
            return -1
        entry = entry + 1 & 2 * beam.room - 1


@inlined
def _rank(beam: Record, score: float) -> None:
    if beam.ranked < beam.width:
        at = beam.ranked
        beam.ranked += 1
        while at and _score_at(beam, at - 1 >> 1) > score:
            beam.words[at] = beam.words[at - 1 >> 1]
            at = at - 1 >> 1
        beam.words[at] = _as_word(score)
    elif score > _score_at(beam, 0):
        at, child = 0, 1
        while child < beam.width:
            child += child + 1 < beam.width and _score_at(beam, child + 1) < _score_at(beam, child)
            if _score_at(beam, child) >= score:
                break
            beam.words[at] = beam.words[child]
            at, child = child, 2 * child + 1
        beam.words[at] = _as_word(score)
