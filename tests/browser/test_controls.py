"""Undo, restart, new games, deal numbers and links."""

import pytest
from playwright.sync_api import expect

from boulevard.deals.levels import deals_of
from boulevard.engine.shortcuts import deal_until_playable
from boulevard.engine.shuffle import LAST_DEAL
from boulevard.text import say
from tests.lines import Line, line_to, winning_line


@pytest.mark.essential
def test_undo_and_redo_by_button_and_by_key(table):
    line = winning_line().first(2)
    table.open_at(line)
    expect(table.button("redo")).to_be_disabled()
    table.command("undo")
    table.press("Control+z")
    table.expect_saved(line.first(0))
    expect(table.button("undo")).to_be_disabled()
    table.command("redo")
    table.press("Control+Shift+z")
    table.expect_saved(line)
    expect(table.move_count).to_have_text("2")


def test_a_new_move_ends_redo(table):
    line = line_to(lambda position: position.foundation == 1)
    table.open_at(line)
    table.press("u", "d", "r")
    expect(table.announcements).to_contain_text(say("refused.no_redo"))
    table.expect_saved(line.first(-1).then("d"))


def test_restart_gives_the_same_deck_and_can_be_taken_back(table):
    line = winning_line().first(50)
    table.open_at(line)
    table.command("restart")
    table.expect_saved(line.first(0))
    table.command("undo", table.notice)
    table.expect_saved(line)


def test_a_new_game_can_be_taken_back_with_its_history(table):
    line = winning_line().first(50)
    table.open_at(line)
    for take_back in (
        lambda: table.command("go-back", table.notice),
        lambda: table.command("undo"),
        lambda: (table.tap("stock"), table.page.reload(), table.from_menu("go-back")),
    ):
        table.new_game()
        table.expect_moves(0)
        take_back()
        table.expect_saved(line)
    table.command("undo")
    table.expect_saved(line.first(-1))


def test_new_games_are_winnable_unless_any_shuffle_is_asked_for(table):
    table.visit(f"/boulevard?deal={LAST_DEAL}")
    for level in ("easy", "any"):
        table.new_game(level)
        expect(table.deal_name).to_contain_text(say(f"levels.{level}.name"))
        table.expect_in_step()
        line = table.account.line()
        assert (line.deal in deals_of("boulevard", "easy")) == (level == "easy")
    table.page.reload()
    table.expect_saved(line)


def test_a_deal_is_chosen_by_number_and_a_bad_number_is_explained(table):
    table.visit()
    table.command("new")
    for typed, reason in (
        ("seven", "is not a deal number"),
        ("0", "Deal numbers run from 1"),
        ("1.5", "is not a deal number"),
        (LAST_DEAL + 1, "Deal numbers run from 1"),
    ):
        table.enter_deal_number(typed)
        expect(table.deal_problem).to_contain_text(reason)
    table.enter_deal_number(f" {LAST_DEAL} ")
    expect(table.deal_name).to_have_text(f"Deal {LAST_DEAL}")
    table.expect_saved(Line(LAST_DEAL))


def test_a_copied_link_gives_a_friend_the_same_deal(sit_down):
    line = winning_line().first(5)
    table, friend = sit_down(permissions=["clipboard-read", "clipboard-write"]), sit_down()
    table.open_at(line)
    table.from_menu("copy-link")
    expect(table.notice).to_have_text(say("table.copied"))
    friend.page.goto(table.page.evaluate("navigator.clipboard.readText()"))
    friend.expect_shown(line.first(0))


def test_with_no_clipboard_the_link_is_shown(table):
    table.page.add_init_script("delete Navigator.prototype.clipboard")
    table.open_at(Line(7))
    table.from_menu("copy-link")
    expect(table.link).to_have_value(f"{table.account.url}/boulevard?deal=7")
    expect(table.link).to_be_focused()


@pytest.mark.parametrize("stop", ["a playable card", "the end of the pass"])
def test_deal_on_stops_in_time_and_one_undo_takes_it_back(table, stop):
    def is_a_long_way_off(position):
        if position.stock_left < 3:
            return False
        run = deal_until_playable(position)
        plays = any(move[0] == "w" for move in run.position.legal_moves)
        return len(run.moves) > 2 and plays == (stop == "a playable card")

    line = line_to(is_a_long_way_off, "lost")
    dealt = line.then(*deal_until_playable(line.position).moves)
    table.open_at(line)
    table.command("deal-on")
    table.expect_saved(dealt)
    table.command("undo")
    table.expect_saved(line)
