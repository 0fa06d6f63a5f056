"""The settings that change how the table looks, moves and sounds."""

import pytest
from playwright.sync_api import expect

from boulevard.text import by_topic
from tests.browser.axe import expect_axe_clean
from tests.browser.table import DESKTOP, PHONE, PHONE_ON_ITS_SIDE
from tests.lines import Line, winning_line

START = Line(winning_line().deal)
FELTS, BACKS = (list(by_topic()["settings"]["look"][name]["choices"]) for name in ("felt", "back"))

_COUNT_NOTES = """window.notes = 0;
OscillatorNode.prototype.start = () => notes++;
OscillatorNode.prototype.stop = () => {};"""
_RECORD_GLIDES = """window.glides = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
  glides.push(timing.duration);
  return animate.call(this, frames, timing);
};"""


def corner(table):
    return table.page.screenshot(clip={"x": 0, "y": 300, "width": 4, "height": 4})


def test_each_table_looks_different_and_is_there_before_any_module_runs(table):
    table.visit()
    looks = []
    for felt in reversed(FELTS):
        table.change_setting("felt", felt)
        looks.append(corner(table))
    assert len(set(looks)) == len(FELTS) >= 4
    table.change_setting("felt", FELTS[-1])
    table.page.route("**/js/table/*.js", lambda route: route.abort())
    table.page.reload()
    assert corner(table) == looks[0]


def test_each_card_back_looks_different(table):
    table.visit()
    looks = set()
    for back in reversed(BACKS):
        table.change_setting("back", back)
        looks.add(table.pile("stock").screenshot())
    assert len(looks) == len(BACKS) >= 4


@pytest.mark.parametrize("felt", FELTS)
def test_axe_finds_nothing_in_any_theme(phone, felt):
    phone.open_at(winning_line())
    phone.change_setting("four_colours", True)
    phone.change_setting("large_print", True)
    if felt != FELTS[0]:
        phone.change_setting("felt", felt)
    expect_axe_clean(phone)
    phone.from_menu("settings")
    expect_axe_clean(phone)
    for address in ("/statistics", "/history", "/daily", "/data"):
        phone.go_to(address)
        expect_axe_clean(phone)


def test_four_colours_and_large_print_change_the_cards(table):
    table.open_at(START)
    table.expect_at_rest()
    looks = {table.state.screenshot()}
    for name in ("four_colours", "large_print"):
        table.change_setting(name, True)
        looks.add(table.state.screenshot())
    assert len(looks) == 3
    expect(table.top_cards.locator("[data-art^=large]")).to_have_count(0)


@pytest.mark.parametrize("game", ["boulevard", "even-and-odd", "klondike-3"])
def test_the_stock_goes_to_the_chosen_hand_and_nothing_overlaps(table, game):
    table.open_at(Line(5, ("d",), game))
    for hand in ("left", "right"):
        table.change_setting("hand", hand)
        for size in (PHONE, PHONE_ON_ITS_SIDE, DESKTOP):
            table.resize(size)
            assert (table.centre("stock")[0] < size.width / 2) == (hand == "left")
            boxes = table.boxes(table.piles)
            for box in boxes:
                assert 0 <= box["left"] < box["right"] <= size.width
                row = [each for each in boxes if abs(each["top"] - box["top"]) < box["height"] / 2]
                assert sum(abs(each["left"] - box["left"]) < box["width"] for each in row) == 1


def test_animation_can_be_slowed_sped_up_and_turned_off(table):
    table.page.add_init_script(_RECORD_GLIDES)
    table.open_at(START)
    longest = []
    for speed in ("slow", "normal", "fast", "off"):
        table.change_setting("speed", speed)
        table.page.evaluate("glides = []")
        table.tap("stock")
        longest.append(table.page.evaluate("Math.max(0, ...glides)"))
    assert longest[0] > longest[1] > longest[2] > longest[3] == 0


def test_sounds_are_off_at_first(table):
    table.page.add_init_script(_COUNT_NOTES)
    table.open_at(START)
    table.tap("stock")
    assert table.page.evaluate("notes") == 0
    table.change_setting("sounds", True)
    table.tap("stock")
    assert table.page.evaluate("notes") > 0


def test_the_clock_and_score_can_be_hidden(table):
    table.open_at(Line(5, ("d",), "klondike"))
    for name, counts in [("clock", [table.time]), ("score", [table.score, table.move_count])]:
        expect(counts[0]).to_be_visible()
        table.change_setting(name, False)
        table.page.reload()
        for count in counts:
            expect(count).to_be_hidden()


def test_pause_hides_the_cards_and_stops_the_clock(table):
    table.stop_time()
    table.open_at(START.then("d"))
    table.page.clock.run_for(5_000)
    table.press("q", "d")
    expect(table.pile("w")).to_be_hidden()
    table.page.clock.run_for(60_000)
    table.click("Play on")
    table.expect_moves(1)
    table.page.wait_for_timeout(100)  # A dialog says that it has closed a moment later.
    table.page.clock.run_for(2_100)
    expect(table.time).to_have_text("0:07")


def test_full_screen_goes_on_and_off(table):
    table.visit()
    for is_on in (True, False):
        table.from_menu("full-screen")
        table.until(lambda: table.page.evaluate("document.fullscreenElement !== null"), is_on)
