"""Replaying a whole line at once, which is how a win is checked."""

import random

import pytest

import boulevard


@pytest.mark.parametrize("game", ["boulevard", "boulevard-refill", "even-and-odd"])
def test_a_line_is_played_as_its_moves_are_and_stops_at_any_illegal_one(game):
    chance = random.Random(game)
    start = position = boulevard.deal(2, game)
    line = ()
    while True:
        assert start.play_line(line) == position
        for move in position.rules.moves - set(position.legal_moves):
            with pytest.raises(boulevard.IllegalMove):
                position.play_line((move, "d"))
        if not position.legal_moves:
            break
        move = chance.choice(position.legal_moves)
        position, line = position.play(move), (*line, move)
    assert position.stock_pass == position.rules.passes
