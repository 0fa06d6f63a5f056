"""Deciding a Klondike position, by three searches that take turns until one has the answer."""

from collections.abc import Callable, Generator, Iterator
from itertools import count, cycle

import numpy as np

from boulevard.rules.klondike import KlondikePosition
from boulevard.solver.answer import Decision
from boulevard.solver.compiled import Record
from boulevard.solver.klondike.replaying import replay
from boulevard.solver.klondike.search import LOST, OPEN, OUT_OF_ROOM, SEARCH, WON, begin, carry_on
from boulevard.solver.klondike.seen import copy_keys, room_for
from boulevard.solver.klondike.table import layout_of, loosened
from boulevard.solver.klondike.tidying import tidy_steps

_TABLES_A_TURN = 1024  # About half a millisecond.
_TABLES_A_TRY = 400
_MOST_SLOTS = 1 << 23  # 128 MB.
_SLOTS_COPIED_A_TURN = 1 << 14


def decide(position: KlondikePosition, must_stop: Callable[[], bool]) -> Decision:
    layout, (main, attempt, easier) = layout_of(position), np.empty(3, SEARCH)
    turns = cycle(
        [
            (main, _in_full(main, layout)),
            (attempt, _short_tries(attempt, layout)),
            (easier, _easier_games(easier, layout)),
        ]
    )
    while not must_stop():
        search, outcomes = next(turns)
        outcome = next(outcomes, OPEN)
        if outcome == WON:
            path = search["path"][: search["length"]]
            return "winnable", replay(position, layout, tidy_steps(layout, path))
        if outcome == LOST:
            return "unwinnable", ()
        if outcome == OUT_OF_ROOM:
            break
    return "unknown", ()


def _in_full(search: Record, layout: Record) -> Iterator[int]:
    """The outcome after each turn. The set of tables starts small, since most searches are."""
    seen = room_for(2 * _TABLES_A_TURN)
    begin(search, layout)
    while True:
        yield carry_on(search, layout, seen, _TABLES_A_TURN)
        if search["tables"] + _TABLES_A_TURN > len(seen) * 3 // 4:
            if len(seen) >= _MOST_SLOTS:
                yield OUT_OF_ROOM
            seen = yield from _grown(seen)


def _grown(seen: Record) -> Generator[int, None, Record]:
    larger = room_for(4 * len(seen))
    for start in range(0, len(seen), _SLOTS_COPIED_A_TURN):
        copy_keys(seen[start : start + _SLOTS_COPIED_A_TURN], larger)
        yield OPEN
    return larger


def _short_tries(search: Record, layout: Record) -> Iterator[int]:
    """A search that starts badly can stay long among lost tables, where a fresh one soon wins."""
    for luck in count(1):
        begin(search, layout, luck)
        outcome = carry_on(search, layout, room_for(_TABLES_A_TURN), _TABLES_A_TRY)
        yield WON if outcome == WON else OPEN


def _easier_games(search: Record, layout: Record) -> Iterator[int]:
    """A loss with part of the talon loose is a loss, and takes far fewer tables to prove."""
    for ordered in range(0, layout["ordered"] - layout["draw"], layout["draw"]):
        for outcome in _in_full(search, loosened(layout, ordered)):
            if outcome == WON:
                break
            if outcome == OUT_OF_ROOM:
                return
            yield outcome
        yield OPEN
