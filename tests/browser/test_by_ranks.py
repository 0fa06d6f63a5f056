"""Even and Odd with one deck, where a foundation wants a rank of any suit."""

from playwright.sync_api import expect

import boulevard
from tests.browser.axe import expect_axe_clean
from tests.lines import Line

GAME = "even-and-odd-1"


def test_a_whole_game_by_ear_by_dropping_and_by_tapping(table):
    moves = boulevard.solve(boulevard.deal(1, GAME)).moves
    line = Line(1, (), GAME)
    table.open_at(line)
    expect(table.pile("a2")).to_have_accessible_name(
        "Foundation A pile 2: empty. It wants any Ace."
    )
    expect(table.pile("a2")).to_contain_text("0/7")
    table.pile("b1").press("Enter")
    expect(table.rungs).to_have_count(6)
    expect(table.announcements).to_contain_text("Where each Queen is: ")
    expect_axe_clean(table)
    table.press("Escape")
    source, _, targets = line.position.route(moves[0])
    table.drag(source, targets[-1])
    table.expect_shown(line.then(moves[0]))
    line = line.then(*moves)
    table.open_at(line.first(-1))
    table.finish(line)
    table.expect_saved(line)
    expect(table.complete).to_have_count(8)
