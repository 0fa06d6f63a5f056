"""What Klondike adds to the table."""

import re

import pytest
from playwright.sync_api import expect

from boulevard.deals.levels import deals_of
from boulevard.engine.cards import show_card
from boulevard.engine.shortcuts import can_finish, finish, is_stalled
from boulevard.text import say
from tests.browser.axe import expect_axe_clean
from tests.browser.boxes import is_within
from tests.browser.table import PHONE, PHONE_ON_ITS_SIDE
from tests.lines import Line, klondike_line_to

_COUNT_FINISHES = """window.finishes = { asked: 0, found: 0 };
window.Worker = class extends Worker {
  postMessage(message) {
    if (message.values?.[0] === "table.finishing_moves") {
      finishes.asked++;
      this.addEventListener("message", ({ data }) => {
        if (data.id === message.id && data.value) finishes.found++;
      });
    }
    super.postMessage(message);
  }
};"""


def run_moves(position):
    """Moves between columns that carry more than one card."""
    routes = {move: position.route(move) for move in position.legal_moves if "-t" in move}
    return [move for move, it in routes.items() if it.card != position.piles[it.source].ids[-1]]


def card_of(position, move):
    return position.deck[position.route(move).card]


@pytest.mark.essential
def test_a_run_is_dragged_by_its_first_card(table):
    line = klondike_line_to(run_moves)
    move = run_moves(line.position)[0]
    table.open_at(line)
    table.expect_at_rest()
    table.page.mouse.move(*table.edge_of(card_of(line.position, move)))
    table.page.mouse.down()
    table.page.mouse.move(*table.centre(move[-2:]))
    assert table.dragged.count() > 1
    table.page.mouse.up()
    table.expect_saved(line.then(move))
    expect(table.score).to_have_text(str(line.then(move).position.score))


def test_a_tap_on_a_covered_card_moves_its_run(phone):
    line = klondike_line_to(lambda position: len(run_moves(position)) == 1)
    [move] = run_moves(line.position)
    phone.open_at(line)
    phone.expect_at_rest()
    phone.page.touchscreen.tap(*phone.edge_of(card_of(line.position, move)))
    phone.expect_saved(line.then(move))


def test_a_tap_prefers_the_foundation_and_the_keyboard_can_choose_otherwise(table):
    def to_column(position):
        return [move for move in position.legal_moves if move.startswith("w-t")]

    line = klondike_line_to(lambda position: to_column(position) and "w-f" in position.legal_moves)
    move = to_column(line.position)[0]
    table.open_at(line)
    table.press("w")
    table.expect_saved(line.then("w-f"))
    table.press("u")
    table.expect_saved(line)
    table.pile("w").focus()
    table.press("x", move[-1])
    table.expect_saved(line.then(move))


def test_a_columns_key_plays_its_marked_card_rather_than_shifting_its_top_one(table):
    def marked_under_a_loose_top(position):
        marked = [move for move in position.casual_moves if move[0] == "t"]
        return [
            move
            for move in marked
            if move in run_moves(position)
            and sum(each[:2] == move[:2] for each in marked) == 1
            and any(
                each[:2] == move[:2] and each not in run_moves(position)
                for each in position.legal_moves
            )
        ]

    line = klondike_line_to(marked_under_a_loose_top)
    move = marked_under_a_loose_top(line.position)[0]
    table.open_at(line)
    table.press(move[1])
    table.expect_saved(line.then(move))


def test_a_run_that_cannot_move_is_refused_by_its_first_card(table):
    def stuck_runs(position):
        sources = {move[:2] for move in position.legal_moves}
        columns = (pile for pile in position.piles.values() if pile.kind == "column")
        return [it for it in columns if it.cards[it.face_down + 1 :] and it.name not in sources]

    line = klondike_line_to(stuck_runs)
    pile = stuck_runs(line.position)[0]
    card = pile.cards[pile.face_down]
    named = re.compile(f"^{show_card(card)} needs")
    table.open_at(line)
    table.expect_at_rest()
    table.page.mouse.click(*table.edge_of(card))
    expect(table.bubble).to_have_text(named)
    other_column = "t1" if pile.name == "t7" else "t7"
    for target, reason in (("fs", say("table.one_at_a_time")), (other_column, named)):
        table.expect_at_rest()
        table.page.mouse.move(*table.edge_of(card))
        table.page.mouse.down()
        table.page.mouse.move(*table.centre(target))
        table.page.mouse.up()
        expect(table.bubble).to_have_text(reason)
    table.expect_saved(line)


def test_a_face_down_card_neither_plays_nor_drags_the_top_one(table):
    line = klondike_line_to(lambda each: "t7-f" in each.legal_moves and each.face_down[6])
    table.open_at(line)
    table.expect_at_rest()
    bottom = table.boxes(table.pile("t7").locator(".card"))[0]
    point = bottom["left"] + 20, bottom["top"] + 3
    table.page.mouse.click(*point)
    expect(table.bubble).to_have_text(say("table.face_down"))
    table.page.mouse.down()
    table.page.mouse.move(*table.centre(line.position.route("t7-f").targets[0]))
    expect(table.dragged).to_have_count(0)
    table.page.mouse.up()
    table.expect_saved(line)


def test_a_stock_with_no_cards_says_so_and_not_that_passes_ran_out(table):
    table.open_at(klondike_line_to(lambda each: not each.talon and any(each.face_down)))
    empty = say("table.no_cards")
    expect(table.spent_stock.locator(".spot")).to_have_text(empty)
    expect(table.spent_stock).to_have_accessible_name(re.compile(f"Stock: {empty}"))


def test_a_pass_that_marks_nothing_ends_in_a_word_on_what_is_left(phone):
    line = klondike_line_to(lambda each: is_stalled(each) and each.talon)
    message = f"{say('stall.no_use_dealing')} {say('stall.other_moves')}"
    phone.open_at(line.first(-1))
    phone.finish(line)
    expect(phone.notice).to_contain_text(message)
    expect(phone.announcements).to_contain_text(message)
    phone.page.reload()
    expect(phone.button("hint", phone.notice)).to_be_visible()
    phone.command("undo", phone.notice)
    phone.expect_saved(line.first(-1))
    expect(phone.notice.get_by_text(message)).to_be_hidden()


def test_a_card_comes_back_off_a_foundation(table):
    def returns(position):
        return [move for move in position.legal_moves if move[0] == "f"]

    line = klondike_line_to(returns)
    move = returns(line.position)[0]
    table.open_at(line)
    table.drag(move[:2], move[-2:])
    table.expect_saved(line.then(move))


def test_draw_three_fans_three_cards_and_axe_finds_nothing(phone):
    phone.open_at(Line(1, ("d",), "klondike-3"))
    phone.tap("stock")
    phone.expect_saved(Line(1, ("d", "d"), "klondike-3"))
    phone.expect_at_rest()
    assert len({box["left"] for box in phone.boxes(phone.cards) if box["pile"] == "w"}) == 3
    expect(phone.pile("w").locator("[data-art^=narrow]")).to_have_count(3)  # One lies hidden.
    expect(phone.pile("w").locator(".card:last-child [data-art^=small]")).to_have_count(1)
    expect_axe_clean(phone)


def column_cards(table):
    return [box for box in table.boxes(table.cards) if box["pile"].startswith("t")]


def test_columns_fill_a_phone_and_a_long_one_closes_up_to_fit(phone):
    phone.open_at(klondike_line_to(lambda position: max(map(len, position.columns)) >= 16))
    phone.expect_at_rest()
    first, last = (phone.boxes(phone.pile(name))[0] for name in ("t1", "t7"))
    assert last["right"] - first["left"] > 340
    [stock] = phone.boxes(phone.pile("stock"))
    assert stock["top"] > PHONE.height * 0.7
    assert max(box["bottom"] for box in column_cards(phone)) < stock["top"]
    phone.resize(PHONE_ON_ITS_SIDE)
    [felt] = phone.boxes(phone.state)
    assert all(is_within(card, felt) for card in phone.boxes(phone.cards))


def test_the_game_finishes_itself_once_only_face_up_columns_are_left(table):
    line = klondike_line_to(lambda position: position.finishes_itself)
    table.open_at(line.first(-1))
    route = line.first(-1).position.route(line.moves[-1])
    table.expect_at_rest()
    table.page.mouse.click(*table.edge_of(line.position.deck[route.card]))
    expect(table.ending).to_contain_text("Score")
    table.until(lambda: len(table.account.wins()), 1)


def test_finish_plays_the_order_that_scores_most_with_the_workers_help_or_without(sit_down):
    line = klondike_line_to(can_finish)
    for has_worker in (True, False):
        table = sit_down()
        if not has_worker:
            table.page.route("**/worker-main.js", lambda route: route.abort())
        table.open_at(line)
        expect(table.button("finish")).to_be_visible()
        if has_worker:
            table.press("v")  # It answers in turn, so the finish is found by then.
            expect(table.verdict).to_have_text("Yes")
        table.command("finish")
        table.expect_saved(line.then(*finish(line.position)))


def test_the_search_for_a_finish_is_dropped_once_its_position_has_gone(table):
    line = klondike_line_to(can_finish)
    table.page.add_init_script(_COUNT_FINISHES)
    held = []
    table.page.context.route("**/parts/records.json", lambda route: held.append(route))
    table.open_at(line)
    for _ in range(3):
        table.until(lambda: table.page.evaluate("finishes.asked") > 0)
        table.page.evaluate("finishes.asked = 0")
        table.press("u", "r")
    table.until(lambda: table.page.evaluate("finishes.asked") > 0)
    table.until(lambda: len(held), 1)
    held[0].fallback()  # Only now can the worker begin.
    table.press("v")
    expect(table.verdict).to_have_text("Yes")
    assert table.page.evaluate("finishes.found") == 1


def test_no_more_useful_moves_is_announced_though_the_stock_still_turns(table):
    table.open_at(klondike_line_to(lambda each: each.status == "lost" and each.talon, "klondike-3"))
    expect(table.ending).to_contain_text(say("end.stalled"))
    table.resize(PHONE)
    table.expect_at_rest()
    [ending] = table.boxes(table.ending)
    assert max(card["top"] for card in column_cards(table)) < ending["top"] - 20


def test_following_hints_by_keyboard_wins_a_whole_game(table):
    table.open_at(Line(deals_of("klondike", "medium")[0], (), "klondike"))
    while table.state.get_attribute("data-status") == "playing":
        moves = table.state.get_attribute("data-moves")
        table.press("h")
        expect(table.advised).not_to_have_count(0)
        source = re.search(r"\((Waste|Column \d|Foundation of \w+)\)|$", table.notice.inner_text())
        table.page.get_by_role("button", name=f"{source[1] or 'Stock'}:").press("Enter")
        expect(table.state).not_to_have_attribute("data-moves", moves)
    expect(table.ending).to_contain_text("helped by hints")
