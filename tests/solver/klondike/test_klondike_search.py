"""The parts of the search that small games end too soon to reach."""

from random import Random

import numpy as np
import pytest

import boulevard
from boulevard.rules.klondike import Klondike
from boulevard.solver.klondike import deciding
from boulevard.solver.klondike.search import LOST, SEARCH, WON, begin, carry_on
from boulevard.solver.klondike.seen import room_for
from boulevard.solver.klondike.table import layout_of, loosened
from tests.solver.klondike.unpruned import never
from tests.solver.small_games import mid_game


def outcome_of(layout):
    search = np.empty(1, SEARCH)[0]
    begin(search, layout)
    return carry_on(search, layout, room_for(4096), 3000)


def test_loosening_the_talon_never_loses_a_winnable_game():
    rules, random = Klondike("small", 3, columns=5, ranks=7), Random(1)
    layouts = [layout_of(mid_game(rules, random)) for _ in range(500)]
    winnable = [layout for layout in layouts if outcome_of(layout) == WON]
    assert 100 < len(winnable) < len(layouts)
    for layout in winnable:
        for ordered in range(0, layout["ordered"], 3):
            assert outcome_of(loosened(layout, ordered)) != LOST


@pytest.mark.parametrize("draw", [1, 3])
def test_no_move_leads_from_a_lost_position_to_a_winnable_one(draw):
    rules, random = Klondike("small", draw, columns=6, ranks=9), Random(2)
    positions = [mid_game(rules, random) for _ in range(400)]
    lost = [position for position in positions if outcome_of(layout_of(position)) == LOST]
    assert len(lost) > 10
    for position in lost:
        for after in map(position.play, position.legal_moves):
            assert outcome_of(layout_of(after)) != WON


def test_a_search_that_runs_out_of_memory_says_unknown(monkeypatch):
    position = boulevard.deal(225, "klondike-3")
    assert deciding.decide(position, never) == ("unwinnable", ())
    monkeypatch.setattr(deciding, "_MOST_SLOTS", 1 << 13)
    assert deciding.decide(position, never) == ("unknown", ())
