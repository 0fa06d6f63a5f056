"""Settings do what they say, and are kept."""

from playwright.sync_api import expect

from boulevard.engine.shortcuts import Run, with_harmless_moves
from tests.lines import Line, line_to, plays, source_of, winning_line


def test_playable_cards_are_marked_until_that_is_turned_off(table):
    line = line_to(lambda position: len(plays(position)) > 2)
    table.open_at(line)
    assert table.names(table.marked) == set(map(source_of, plays(line.position)))
    table.change_setting("marks", False)
    expect(table.marked).to_have_count(0)
    table.page.reload()
    table.expect_shown(line)
    expect(table.marked).to_have_count(0)
    expect(table.setting("marks")).not_to_be_checked()


def test_harmless_cards_play_themselves_only_when_asked_and_undo_with_their_move(table):
    line = line_to(lambda position: position.stock_left and position.play("d").harmless_moves)
    run = with_harmless_moves(Run(("d",), line.position.play("d")))

    def expect_a_deal_to_play(*moves):
        table.tap("stock")
        table.expect_saved(line.then(*moves))
        table.command("undo")
        table.expect_saved(line)

    table.open_at(line)
    expect_a_deal_to_play("d")
    table.change_setting("autoplay", True)
    expect_a_deal_to_play(*run.moves)
    table.page.reload()
    expect(table.setting("autoplay")).to_be_checked()
    expect_a_deal_to_play(*run.moves)


def test_with_shortcuts_off_letters_do_nothing_and_enter_still_plays(table):
    line = Line(winning_line().deal)
    table.open_at(line)
    table.change_setting("shortcuts", False)
    table.press("d", "s", "ArrowDown", "Enter")
    table.expect_saved(line.then("d"))
