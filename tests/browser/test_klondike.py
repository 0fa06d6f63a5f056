"""What Klondike adds to the table."""

import re

from playwright.sync_api import expect

from boulevard.deals.levels import deals_of
from boulevard.solver import warm_up
from boulevard.text import say
from tests.browser.axe import expect_axe_clean
from tests.browser.boxes import is_within
from tests.browser.table import PHONE, PHONE_ON_ITS_SIDE
from tests.lines import Line, klondike_line_to


def run_moves(position):
    """Moves between columns that carry more than one card."""
    routes = {move: position.route(move) for move in position.legal_moves if "-t" in move}
    return [move for move, it in routes.items() if it.card != position.piles[it.source].ids[-1]]


def card_of(position, move):
    return position.deck[position.route(move).card]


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
    expect(phone.pile("w").locator("use[href^='#narrow']")).to_have_count(3)  # One lies hidden.
    expect(phone.pile("w").locator(".card:last-child use[href^='#small']")).to_have_count(1)
    expect_axe_clean(phone)


def test_columns_fill_a_phone_and_a_long_one_closes_up_to_fit(phone):
    """PITFALLS row 15."""
    phone.open_at(klondike_line_to(lambda position: max(map(len, position.columns)) >= 16))
    phone.expect_at_rest()
    first, last = (phone.boxes(phone.pile(name))[0] for name in ("t1", "t7"))
    assert last["right"] - first["left"] > 340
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


def test_no_more_useful_moves_is_announced_though_the_stock_still_turns(table):
    table.open_at(klondike_line_to(lambda each: each.status == "lost" and each.talon, "klondike-3"))
    expect(table.ending).to_contain_text(say("client.end.stalled"))
    table.resize(PHONE)
    table.expect_at_rest()
    [ending] = table.boxes(table.ending)
    assert max(card["top"] for card in table.boxes(table.cards)) < ending["top"] - 20


def test_following_hints_by_keyboard_wins_a_whole_game(table):
    warm_up("solver", "klondike")
    table.open_at(Line(deals_of("klondike", "medium")[0], (), "klondike"))
    while table.state.get_attribute("data-status") == "playing":
        moves = table.state.get_attribute("data-moves")
        table.press("h")
        expect(table.advised).not_to_have_count(0)
        source = re.search(r"\((Waste|Column \d|Foundation of \w+)\)|$", table.notice.inner_text())
        table.page.get_by_role("button", name=f"{source[1] or 'Stock'}:").press("Enter")
        expect(table.state).not_to_have_attribute("data-moves", moves)
    expect(table.ending).to_contain_text("helped by hints")
