"""Deciding a Klondike position: one search that goes on to the end, and short tries between."""

from collections.abc import Callable
from itertools import count

import numpy as np

from boulevard.rules.klondike import KlondikePosition
from boulevard.solver.answer import Decision
from boulevard.solver.compiled import Record
from boulevard.solver.klondike.replaying import replay
from boulevard.solver.klondike.search import LOST, OPEN, SEARCH, WON, begin, carry_on
from boulevard.solver.klondike.seen import copy_keys, room_for
from boulevard.solver.klondike.table import layout_of
from boulevard.solver.klondike.tidying import tidy_steps

_TABLES_A_TURN = 2048  # Under a millisecond.
_MOST_SLOTS = 1 << 24  # 256 MB.
_SLOTS_COPIED_A_TURN = 1 << 15


def decide(position: KlondikePosition, must_stop: Callable[[], bool]) -> Decision:
    layout, (search, attempt) = layout_of(position), np.empty(2, SEARCH)
    seen = room_for(4 * _TABLES_A_TURN)
    begin(search, layout)
    for turn in count(1):
        if must_stop():
            break
        last, outcome = search, carry_on(search, layout, seen, _TABLES_A_TURN)
        # A search that starts badly can stay long among lost tables, where a fresh one soon wins.
        if outcome == OPEN and (turn < 64 or turn % 4 == 0):
            begin(attempt, layout, luck=turn)
            tried = carry_on(attempt, layout, room_for(2 * _TABLES_A_TURN), _TABLES_A_TURN)
            if tried == WON:
                last, outcome = attempt, WON
        if outcome == WON:
            return "winnable", replay(position, tidy_steps(layout, last["path"][: last["length"]]))
        if outcome == LOST:
            return "unwinnable", ()
        is_crowded = search["tables"] + _TABLES_A_TURN > len(seen) * 3 // 4
        if outcome != OPEN or (is_crowded and (seen := _grown(seen, must_stop)) is None):
            break
    return "unknown", ()


def _grown(seen: Record, must_stop: Callable[[], bool]) -> Record | None:
    """A larger set with the same keys, or None if memory or time has run out."""
    if len(seen) >= _MOST_SLOTS:
        return None
    larger = room_for(min(4 * len(seen), _MOST_SLOTS))
    for start in range(0, len(seen), _SLOTS_COPIED_A_TURN):
        if must_stop():
            return None
        copy_keys(seen[start : start + _SLOTS_COPIED_A_TURN], larger)
    return larger
