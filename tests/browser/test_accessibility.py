"""axe, keyboard focus and reduced motion."""

import pytest
from playwright.sync_api import expect

from boulevard.text import say
from tests.browser.axe import expect_axe_clean
from tests.lines import Line, losing_line, winning_line


@pytest.mark.essential
def test_axe_finds_nothing_on_a_newcomers_table_with_every_card_shown(table):
    table.visit("/boulevard?deal=1&open=1")
    expect_axe_clean(table)


def test_axe_finds_nothing_in_mid_game_or_in_any_dialog(phone):
    phone.open_at(winning_line().first(40))
    expect_axe_clean(phone)
    phone.command("new")
    for open_sheet in (
        lambda: phone.enter_deal_number("x"),
        lambda: phone.command("menu"),
        lambda: phone.from_menu("how"),
        lambda: phone.from_menu("keys"),
    ):
        open_sheet()
        expect(phone.sheet).to_be_in_viewport(ratio=1)
        expect_axe_clean(phone)
        phone.press("Escape")


@pytest.mark.parametrize("find_line", [winning_line, losing_line])
def test_axe_finds_nothing_at_the_end(table, find_line):
    table.open_at(find_line())
    expect(table.ending).to_be_focused()
    expect_axe_clean(table)


def test_tab_reaches_every_pile_with_a_label_and_visible_focus(table):
    line = Line(winning_line().deal)
    table.open_at(line)
    reached = set()
    table.press("Tab", "Tab")  # The game's name and "Can I win?" come first.
    for _ in line.position.piles:
        table.press("Tab")
        expect(table.focused).to_have_css("outline-style", "solid")
        assert ": " in table.focused.get_attribute("aria-label")
        reached |= table.names(table.focused)
    assert reached == set(line.position.piles)


def test_arrows_move_between_piles_and_help_gives_the_focus_back(table):
    table.open_at(Line(1))
    for key, pile in (("ArrowDown", "stock"), ("ArrowRight", "w"), ("ArrowUp", "t2")):
        table.press(key)
        expect(table.pile(pile)).to_be_focused()
    table.press("?")
    expect(table.sheet).to_contain_text(say("keys.deal-on"))
    table.press("d", "Escape")
    expect(table.pile("t2")).to_be_focused()
    table.expect_saved(Line(1))


def test_old_announcements_are_not_there_to_be_read_again_after_a_sheet(table):
    table.open_at(Line(1))
    table.press("d")
    expect(table.announcements).to_contain_text("Waste")
    table.press("m", "Escape")
    expect(table.announcements).to_be_empty()


def test_a_sheet_has_the_focus_before_its_first_button_so_that_its_name_is_heard(table):
    table.open_at(Line(1))
    table.page.evaluate("window.had = []; addEventListener('focusin', (it) => had.push(it.target))")
    table.press("m")
    read = "had.slice(-2).map((it) => it.localName)"
    table.until(lambda: table.page.evaluate(read), ["dialog", "button"])


def test_a_key_pressed_as_a_sheet_opens_reaches_its_first_button(table):
    table.open_at(Line(1))
    table.press("n")
    expect(table.sheet).to_be_visible()
    table.press("Escape")
    expect(table.sheet).to_have_count(0)
    table.page.evaluate("window.requestAnimationFrame = () => {}")
    table.press("n", "Enter")
    expect(table.deal_name).to_contain_text("Easy")


def test_what_is_announced_behind_a_sheet_is_heard_once_it_closes(table):
    table.open_at(Line(1))
    table.press("m")
    table.page.evaluate("document.querySelector('[data-command=deal-on]').click()")
    expect(table.state).not_to_have_attribute("data-moves", "0")
    expect(table.page.locator("#spoken")).to_be_empty()
    table.press("Escape")
    expect(table.announcements).to_contain_text("Waste")


def test_a_new_game_is_announced_and_the_focus_stays_on_the_table(table):
    table.open_at(winning_line())
    table.press("n")
    table.enter_deal_number(7)
    expect(table.announcements).to_contain_text("Deal 7")
    expect(table.pile("stock")).to_be_focused()


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_nothing_moves_for_a_player_who_asks_for_less_motion(sit_down, motion):
    table, line = sit_down(reduced_motion=motion), winning_line()
    table.page.add_init_script(
        """window.started = 0;
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...rest) {
          started++;
          return animate.apply(this, rest);
        };"""
    )
    table.open_at(line.first(-1))
    table.tap("ac")
    table.finish(line)
    table.expect_in_step()
    expect(table.ending).to_be_visible()
    assert (table.page.evaluate("started") == 0) == (motion == "reduce")


def test_the_piles_are_named_before_the_engine_arrives_and_lie_in_a_toolbar(table):
    table.page.route("**/micropython.wasm", lambda route: None)
    table.go_to("/")
    piles = table.page.get_by_role("toolbar")
    for name in ("Stock", "Reserve 3", "Foundation B hearts"):
        expect(piles.get_by_role("button", name=name, exact=True)).to_be_visible()
