from threading import Event

import pytest

import boulevard
from boulevard.play.game import Game
from boulevard.play.shortcuts import Run, finish, with_harmless_moves
from boulevard.solver.advice import Adviser
from tests.lines import casual_line

WINNABLE, NEVER = [2, 9, 20], 1


def played(line):
    return Game.begin(boulevard.deal(line.deal)).replay(line.moves)


@pytest.mark.parametrize("deal", WINNABLE)
def test_following_hints_wins_and_they_include_the_stock(deal):
    """PITFALLS rows 2 and 3."""
    game = Game.begin(boulevard.deal(deal))
    while game.position.status == "playing":
        game = game.act(Adviser(game, 10).chance().win[0])
    assert game.position.status == "won"
    assert "d" in game.line


@pytest.mark.parametrize("deal", WINNABLE)
def test_the_slip_is_the_first_move_after_which_no_win_is_left(deal):
    line = casual_line(deal)
    slip = Adviser(played(line), 10).slip().slip
    before = line.first(slip.after)
    assert slip.move == line.moves[slip.after]
    assert boulevard.solve(before.then(slip.move).position).verdict == "unwinnable"
    assert boulevard.solve(before.then(slip.better).position).verdict == "winnable"


def test_a_deal_that_never_could_be_won_has_no_slip():
    advice = Adviser(played(casual_line(NEVER)), 10).slip()
    assert (advice.chance, advice.slip) == ("never", None)


def test_a_cancelled_question_is_not_sure_and_never_lost():
    """PITFALLS row 1."""
    cancel = Event()
    cancel.set()
    assert Adviser(played(casual_line(NEVER)), 10, cancel).slip().chance == "not_sure"


@pytest.mark.parametrize("deal", WINNABLE)
def test_moves_made_for_the_player_never_spoil_a_win(deal):
    """PITFALLS row 4."""
    game = Game.begin(boulevard.deal(deal))
    positions = game.replay(boulevard.solve(game.position).moves).positions()
    runs = [with_harmless_moves(Run((), position)) for position in positions]
    assert any(run.moves for run in runs)
    assert all(boulevard.solve(run.position).verdict == "winnable" for run in runs if run.moves)


@pytest.mark.parametrize("deal", WINNABLE)
def test_finish_wins_and_waits_until_every_card_has_been_seen(deal):
    game = Game.begin(boulevard.deal(deal))
    positions = game.replay(boulevard.solve(game.position).moves).positions()
    offers = {position: moves for position in positions if (moves := finish(position))}
    assert offers
    for position, moves in offers.items():
        assert not any(pile.face_down for pile in position.piles.values() if pile.kind != "stock")
        assert position.stock_pass > 1 or not position.stock_left
        assert Game.begin(position).replay(moves).position.status == "won"


@pytest.mark.parametrize("name", [name for name in boulevard.GAMES if name != "boulevard"])
def test_following_hints_wins_the_other_games_without_going_in_circles(name):
    """PITFALLS row 2."""
    starts = (boulevard.deal(deal, name) for deal in range(1, 20))
    game = Game.begin(next(each for each in starts if boulevard.solve(each, 1).moves))
    advised = Adviser(game, 10).chance().win
    for _ in advised:
        game = game.act(Adviser(game, 0, advised=advised).chance().win[0])
    assert game.position.status == "won"
