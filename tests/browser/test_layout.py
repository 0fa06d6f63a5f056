"""The table fits every screen."""

from itertools import combinations, product

import pytest
from playwright.sync_api import expect

from tests.browser.boxes import is_within, overlap
from tests.browser.table import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, ZOOMED_PHONE, Size
from tests.lines import winning_line

SIZES = [PHONE, PHONE_ON_ITS_SIDE, Size(768, 1024), DESKTOP, Size(2560, 1440)]
LEAST_CARD_WIDTH = {PHONE: 60, DESKTOP: 105}


@pytest.mark.parametrize("size", SIZES, ids=lambda size: f"{size.width}x{size.height}")
def test_the_table_fits_without_scrolling(sit_down, size):
    table = sit_down(size)
    table.open_at(winning_line().first(0).then("d"))
    table.expect_at_rest()
    extent = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert table.page.evaluate(extent) == list(size)

    window = {"left": 0, "top": 0, "right": size.width, "bottom": size.height}
    boxes = table.boxes(table.piles) + table.boxes(table.tools.get_by_role("button"))
    assert [box for box in boxes if not is_within(box, window)] == []
    assert [pair for pair in combinations(boxes, 2) if overlap(*pair)] == []
    assert min(card["width"] for card in table.boxes(table.cards)) >= LEAST_CARD_WIDTH.get(size, 1)


def test_row_15_on_a_phone_every_top_card_is_uncovered_and_has_the_large_index(phone):
    phone.open_at(winning_line().first(40))
    phone.expect_at_rest()
    cards = phone.top_cards.evaluate_all(
        """(cards) => cards.map((card) => {
          const { left, top, right, bottom } = card.getBoundingClientRect();
          const corners = [[left + 5, top + 5], [right - 5, bottom - 5]];
          return {
            face: card.dataset.card,
            art: card.querySelector("use").getAttribute("href"),
            isClear: corners.every((at) => document.elementFromPoint(...at) === card),
          };
        })"""
    )
    assert cards
    for card in cards:
        assert card == {"face": card["face"], "art": f"#small-{card['face']}", "isClear": True}


@pytest.mark.parametrize("game", ["boulevard", "klondike"])
def test_on_a_zoomed_phone_the_tip_and_the_captions_keep_off_the_cards(sit_down, game):
    phone = sit_down(ZOOMED_PHONE)
    phone.visit(f"/{game}")
    phone.expect_at_rest()
    words = phone.boxes(phone.notice) + phone.boxes(phone.wanted_cards)
    assert [pair for pair in product(words, phone.boxes(phone.piles)) if overlap(*pair)] == []


def test_open_reserves_on_a_phone_wear_the_index_that_fits_their_fan(sit_down):
    phone = sit_down(PHONE_ON_ITS_SIDE)
    phone.visit("/boulevard?deal=1&open=1")
    expect(phone.pile("r1").locator("use[href^='#large']")).to_have_count(5)


def test_klondike_columns_keep_their_height_beside_the_list_of_cards(sit_down):
    phone = sit_down(PHONE_ON_ITS_SIDE)
    phone.visit("/klondike?deal=1&open=1")
    expect(phone.card_lists).to_be_visible()
    phone.until(lambda: phone.centre("t1")[1] == phone.centre("stock")[1])
