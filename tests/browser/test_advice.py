"""The solver at the table."""

import re

import pytest
from playwright.sync_api import expect

import boulevard
from boulevard.engine.advice import Adviser
from boulevard.engine.game import Game
from boulevard.engine.shortcuts import finish
from boulevard.solver.advice import consult
from boulevard.text import say
from tests.browser.axe import expect_axe_clean
from tests.lines import Line, casual_line, line_to, winning_line

LOST = casual_line(2)


def slip_of(line):
    game = Game.begin(boulevard.deal(line.deal)).replay(line.moves)
    return consult(Adviser(game), "rewind", 10)["slip"]


def test_hints_point_at_piles_the_stock_too_and_keep_the_win(table):
    line = Line(2)
    table.open_at(line)
    while len(set(line.moves)) < 3:
        table.command("hint")
        expect(table.advised).not_to_have_count(0)
        expect(table.notice).to_contain_text("the hidden cards")
        move = boulevard.solve(line.position).moves[0]
        expect(table.page.locator("[data-status]")).to_have_attribute("data-hint", move)
        expect(table.page.locator("[data-status]")).to_have_attribute("data-verdict", "yes")
        route = line.position.route(move)
        assert table.names(table.advised) == {route.source, *route.targets[:1]}
        table.play(line.position, move)
        line = line.then(move)
        table.expect_shown(line)
        expect(table.advised).to_have_count(0)
        expect(table.page.locator("[data-hint], [data-verdict]")).to_have_count(0)
    assert "d" in line.moves


@pytest.mark.essential
def test_with_no_win_left_a_hint_says_so_and_rewind_shows_the_slip(table):
    slip = slip_of(LOST)
    line = LOST.first(slip["after"] + 20)
    table.open_at(line)
    table.press("h")
    expect(table.notice).to_contain_text(say("chance.no_longer"))
    table.command("rewind", table.notice)
    table.expect_saved(LOST.first(slip["after"]))
    expect(table.notice).to_contain_text("lost here")
    assert LOST.first(slip["after"]).position.route(slip["better"]).source in table.names(
        table.advised
    )
    expect(table.mistaken).not_to_have_count(0)
    table.command("redo")
    table.expect_saved(line)


@pytest.mark.parametrize("command", ["rewind", "review"])
def test_a_slip_that_is_not_exact_blames_no_move(table, command):
    table.change_advice("advice.slip && (advice.slip.is_exact = false)")
    table.open_at(LOST)
    table.command(command, table.ending)
    expect(table.notice).to_contain_text(re.compile("or (a )?later"))
    expect(table.advised).not_to_have_count(0)
    expect(table.page.locator(".mistaken")).to_have_count(0)


def test_rewind_does_not_call_a_game_lost_when_the_solver_is_not_sure(table):
    table.change_advice("(advice.chance = 'not_sure'), (advice.slip.is_exact = false)")
    slip = slip_of(LOST)
    table.open_at(LOST.first(slip["after"] + 20))
    table.press("z")
    table.expect_saved(LOST.first(slip["after"]))
    expect(table.notice).to_contain_text("Not sure whether the game was lost. From here, this wins")
    expect(table.advised).not_to_have_count(0)
    expect(table.mistaken).to_have_count(0)


def test_a_game_records_each_kind_of_help_until_it_is_won(table):
    def expect_helped(*kinds):
        table.until(table.synced(lambda: table.account.saved()["helped"]), list(kinds))

    table.open_at(Line(2, ("d",)))
    table.press("v")
    expect_helped("verdicts")
    table.press("h")
    expect_helped("hints", "verdicts")
    table.press("u")
    expect_helped("hints", "undo", "verdicts")

    table.open_at(winning_line())
    table.command("review", table.ending)
    table.replay_control("close")
    table.press("u", "h")
    expect(table.advised).not_to_have_count(0)
    table.expect_saved(winning_line().first(-1))
    expect_helped()


def test_a_verdict_on_request_goes_out_with_the_next_move(table):
    table.open_at(Line(1))
    table.press("v")
    expect(table.notice).to_contain_text(say("chance.never"))
    expect(table.verdict).to_have_text("Never")
    table.tap("stock")
    expect(table.verdict).to_have_text("Ask")


def test_the_standing_verdict_follows_moves_and_undo(table):
    slip = slip_of(LOST)
    table.open_at(LOST.first(slip["after"]))
    table.change_setting("verdicts", True)
    expect(table.verdict).to_have_text("Yes")
    table.finish(LOST.first(slip["after"] + 1))
    expect(table.verdict).to_have_text("No")
    table.command("undo")
    expect(table.verdict).to_have_text("Yes")


def test_show_me_plays_pauses_and_steps_without_winning_the_game(phone):
    line = Line(2, ("d",))
    win = line.then(*boulevard.solve(line.position).moves)
    phone.stop_time()
    phone.open_at(line)
    phone.from_menu("show")
    expect(phone.replay).to_be_visible()
    phone.page.clock.run_for(2000)
    phone.replay_control("play")
    seen = int(phone.move_count.inner_text())
    assert seen > 2
    phone.page.clock.run_for(2000)
    phone.replay_control("on")
    phone.expect_shown(win.first(seen + 1))
    phone.timeline.press("End")
    phone.expect_shown(win)
    phone.replay_control("close")
    phone.expect_saved(line)
    assert phone.account.wins() == []


def test_the_review_marks_the_slip_scrubs_and_plays_on_from_any_move(table):
    table.open_at(LOST)
    table.command("review", table.ending)
    table.expect_shown(LOST.first(slip_of(LOST)["after"]))
    expect(table.slip_mark).to_be_visible()
    expect(table.notice).to_contain_text("lost the game")
    expect_axe_clean(table)
    table.timeline.fill("100")
    table.expect_shown(LOST.first(100))
    table.command("play-from-here", table.notice)
    table.expect_saved(LOST.first(100))


def test_finish_appears_when_no_choice_is_left_and_wins(table):
    line = line_to(finish)
    table.open_at(line.first(-1))
    expect(table.button("finish")).to_be_hidden()
    table.finish(line)
    table.command("finish")
    expect(table.ending).to_contain_text("unaided")
    table.until(lambda: len(table.account.wins()), 1)


def test_a_hint_that_must_wait_for_the_solver_says_so(table):
    table.stop_time()
    with table.slow_solver():
        table.open_at(Line(2))
        table.command("hint")
        table.until(lambda: table.page.clock.run_for(1000) or table.notice.is_visible())
        table.page.clock.run_for(5000)
        expect(table.notice).to_contain_text("getting ready")
    expect(table.advised).not_to_have_count(0)


def test_a_solver_that_cannot_be_fetched_says_so_and_is_tried_again(table):
    table.page.context.route("**/programs/*", lambda route: route.abort())
    table.open_at(Line(2))
    table.command("hint")
    expect(table.notice).to_have_text(say("advice.unavailable"))
    table.page.context.unroute("**/programs/*")
    table.command("hint")
    expect(table.advised).not_to_have_count(0)
