from itertools import accumulate
from threading import Event

import pytest

import boulevard
from boulevard.deals.levels import deals_of
from boulevard.engine.advice import GLANCE, PATIENCE, Adviser
from boulevard.engine.game import Game
from boulevard.engine.protocol import FOUND, SEARCHING, request_for
from boulevard.engine.shortcuts import Run, finish, with_harmless_moves
from boulevard.solver.advice import consult
from boulevard.solver.native import Program
from boulevard.solver.solving import careful_move
from tests.lines import casual_line, winning_line
from tests.solver.coach.checks import Claims

WINNABLE, NEVER = [2, 9, 20], 1


def played(line):
    return Game.begin(boulevard.deal(line.deal, line.game)).replay(line.moves)


def positions_of(game):
    return [*accumulate(game.line, boulevard.Position.play, initial=game.start)]


def ask(game, question="rewind", seconds=10, cancel=None, advised=()):
    return consult(Adviser(game, advised), question, seconds, cancel)


@pytest.mark.parametrize("deal", WINNABLE)
def test_following_hints_wins_and_they_include_the_stock(deal):
    game = Game.begin(boulevard.deal(deal))
    while game.position.status == "playing":
        game = game.act(ask(game, "hint")["move"])
    assert game.position.status == "won"
    assert "d" in game.line


@pytest.mark.parametrize("deal", WINNABLE)
def test_the_slip_is_the_first_move_after_which_no_win_is_left(deal):
    line = casual_line(deal)
    slip = ask(played(line))["slip"]
    before = line.first(slip["after"])
    assert slip["move"] == line.moves[slip["after"]]
    assert boulevard.solve(before.then(slip["move"]).position).verdict == "unwinnable"
    assert boulevard.solve(before.then(slip["better"]).position).verdict == "winnable"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["even-and-odd", "boulevard-refill"])
def test_every_lost_puzzle_has_a_slip_and_most_are_exact(game):
    exact = 0
    for deal in deals_of(game, "puzzle")[:20]:
        line = casual_line(deal, game=game)
        adviser = Adviser(played(line))
        slip = consult(adviser, "rewind", 60)["slip"]
        before = line.first(slip["after"])
        assert adviser.advised[: slip["after"] + 1] == [*before.moves, slip["better"]]
        assert line.first(0).then(*adviser.advised).position.is_won
        if slip["is_exact"]:
            assert boulevard.solve(before.then(slip["move"]).position, 60).verdict == "unwinnable"
            exact += 1
    assert exact >= 15


@pytest.fixture
def leave_undecided(monkeypatch):
    """Makes the solver search for ever in some positions. Gives a list of the steps it takes."""

    def leave(positions):
        steps, hard, run = [], set(map(request_for, positions)), Program.run

        def stalling(program, request, must_stop, *memory):
            if request not in hard:
                return run(program, request, must_stop, *memory)
            before = len(steps)
            while not must_stop():
                steps.append(request)
            return SEARCHING, (), len(steps) - before

        monkeypatch.setattr(Program, "run", stalling)
        return steps

    return leave


@pytest.mark.parametrize("deal", WINNABLE)
def test_a_loss_that_stays_undecided_goes_back_to_the_last_known_win(deal, leave_undecided):
    game = played(casual_line(deal))
    exact, positions = ask(game)["slip"], positions_of(game)
    lost = positions[exact["after"] + 1 :]
    first_choice = next(n for n, it in enumerate(lost) if len(it.legal_moves) > 1)
    steps = leave_undecided(lost[: first_choice + 1])
    slip = ask(game)["slip"]
    assert (slip["after"], slip["move"], slip["is_exact"]) == (exact["after"], exact["move"], False)
    assert boulevard.solve(positions[slip["after"]].play(slip["better"])).verdict == "winnable"
    assert GLANCE < len(steps) <= PATIENCE


@pytest.mark.parametrize("deal", WINNABLE)
def test_undecided_positions_away_from_the_slip_do_not_hide_it(deal, leave_undecided):
    game = played(casual_line(deal))
    exact, positions = ask(game)["slip"], positions_of(game)
    later = [it for it in positions[exact["after"] + 1 : -1] if len(it.legal_moves) > 1]
    steps = leave_undecided(later[1:])
    slip = ask(game)["slip"]
    assert steps
    assert (slip["after"], slip["is_exact"]) == (exact["after"], True)


def test_an_undecided_game_goes_back_to_a_known_win_without_being_called_lost(leave_undecided):
    game = Game.begin(boulevard.deal(WINNABLE[0])).replay(casual_line(WINNABLE[0]).moves[:150])
    exact = ask(game)["slip"]
    leave_undecided(set(positions_of(game)[exact["after"] + 1 :]))
    advice = ask(game)
    assert (advice["chance"], advice["slip"]["after"], advice["slip"]["is_exact"]) == (
        "not_sure",
        exact["after"],
        False,
    )


def test_an_undecided_game_is_lost_if_an_earlier_position_is(leave_undecided):
    game = played(casual_line(WINNABLE[0]))
    exact = ask(game)
    leave_undecided([game.position])
    assert ask(game) == exact


def test_with_no_win_known_there_is_no_slip_and_no_claim_that_there_never_was(leave_undecided):
    game = played(casual_line(WINNABLE[0]))
    leave_undecided(set(positions_of(game)[:-1]))
    advice = ask(game, seconds=0.2)
    assert (advice["chance"], advice["slip"]) == ("no_longer", None)


def test_a_deal_that_never_could_be_won_has_no_slip():
    advice = ask(played(casual_line(NEVER)))
    assert (advice["chance"], advice["slip"]) == ("never", None)


def test_a_cancelled_question_is_not_sure_and_never_lost():
    cancel = Event()
    cancel.set()
    assert ask(played(casual_line(NEVER)), cancel=cancel)["chance"] == "not_sure"


@pytest.mark.parametrize("deal", WINNABLE)
def test_moves_made_for_the_player_never_spoil_a_win(deal):
    game = Game.begin(boulevard.deal(deal))
    positions = positions_of(game.replay(boulevard.solve(game.position).moves))
    runs = [with_harmless_moves(Run((), position)) for position in positions]
    assert any(run.moves for run in runs)
    assert all(boulevard.solve(run.position).verdict == "winnable" for run in runs if run.moves)


@pytest.mark.parametrize("deal", WINNABLE)
def test_finish_wins_and_waits_until_every_card_has_been_seen(deal):
    game = Game.begin(boulevard.deal(deal))
    positions = positions_of(game.replay(boulevard.solve(game.position).moves))
    offers = {position: moves for position in positions if (moves := finish(position))}
    assert offers
    for position, moves in offers.items():
        assert not any(pile.face_down for pile in position.piles.values() if pile.kind != "stock")
        assert position.stock_pass > 1 or not position.stock_left
        assert Game.begin(position).replay(moves).position.status == "won"


@pytest.mark.parametrize("name", [name for name in boulevard.GAMES if name != "boulevard"])
def test_following_hints_wins_the_other_games_without_going_in_circles(name):
    starts = (boulevard.deal(deal, name) for deal in range(1, 20))
    game = Game.begin(next(each for each in starts if boulevard.solve(each, 1).moves))
    advised = ask(game, "show")["win"]
    for _ in advised:
        game = game.act(ask(game, "hint", 0, advised=advised)["move"])
    assert game.position.status == "won"


@pytest.mark.parametrize(
    ("question", "given", "kind"),
    [
        ("verdict", {"chance"}, "verdicts"),
        ("review", {"chance"}, "verdicts"),
        ("rewind", {"chance"}, "hints"),
        ("hint", {"chance", "move", "reason"}, "hints"),
        ("show", {"chance", "win"}, "hints"),
        ("fair-hint", {"move", "reason"}, "hints"),
        ("decisions", {"chance"}, "verdicts"),
    ],
)
def test_an_answer_gives_away_no_more_than_was_asked(question, given, kind):
    advice = ask(Game.begin(boulevard.deal(WINNABLE[0])), question)
    assert advice.pop("help") == kind
    assert {name for name, value in advice.items() if value} == given


def test_a_fair_hint_is_the_careful_players_move_even_in_a_lost_game():
    start = boulevard.deal(NEVER)
    assert ask(Game.begin(start), "fair-hint")["move"] == careful_move(start)


def test_fair_hints_win_a_medium_deal_by_the_habits_and_with_true_reasons():
    for deal in deals_of("boulevard", "medium")[:5]:
        position = boulevard.deal(deal)
        while position.status == "playing":
            advice = consult(Adviser(Game.begin(position), is_medium=True), "fair-hint")
            assert advice["is_by_habit"]
            Claims(position, advice["reason"], advice["move"]).check()
            position = position.play(advice["move"])
        assert position.is_won


def test_an_answer_that_tells_nothing_is_no_help():
    advice = ask(Game.begin(boulevard.deal(WINNABLE[0])), "hint", seconds=0)
    assert (advice["chance"], advice["help"]) == ("not_sure", None)


def test_a_won_game_needs_no_search():
    assert ask(played(winning_line()), "review", seconds=0)["chance"] == "yes"


def test_a_line_that_does_not_win_is_not_believed():
    searches = Adviser(Game.begin(boulevard.deal(NEVER))).answer("hint")
    next(searches)
    with pytest.raises(AssertionError, match="does not win"):
        searches.send({"outcome": FOUND, "moves": "d d", "steps": 1})
