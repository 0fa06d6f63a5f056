"""The table fits every screen."""

from itertools import combinations

import pytest

from tests.browser.boxes import is_within, overlap
from tests.browser.table import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, Size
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
