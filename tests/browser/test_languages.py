"""Every language looks right, and every word comes from its catalogue."""

import pytest
from playwright.sync_api import expect

from boulevard.text import LANGUAGES, PSEUDO
from tests.browser.axe import axe_faults
from tests.browser.fit import misfits
from tests.browser.leaks import leaks
from tests.browser.table import PHONE
from tests.browser.tour import CONTEXT, announcements, tour

HARDEST_TO_FIT = ("de", "ru", "ar", "ja")
"""Long words, wide letters, right to left, and no spaces."""


@pytest.fixture
def tourist(sit_down):
    return sit_down(PHONE, touch=True, **CONTEXT)


@pytest.mark.slow
@pytest.mark.parametrize(
    "language",
    [
        it if it in HARDEST_TO_FIT else pytest.param(it, marks=pytest.mark.exhaustive)
        for it in LANGUAGES
    ],
)
def test_every_screen_fits_a_phone_and_axe_finds_nothing(tourist, language):
    found = {name: misfits(tourist.page) + axe_faults(tourist) for name in tour(tourist, language)}
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_every_word_is_from_the_catalogue_and_may_be_half_as_long_again(tourist):
    found = {}
    for name in tour(tourist, PSEUDO):
        for fault in [*leaks(tourist.page, announcements(tourist)), *misfits(tourist.page)]:
            found.setdefault(fault, name)
    assert found == {}


def test_planted_leaks_and_misfits_are_found(tourist):
    next(tour(tourist, PSEUDO))
    tourist.page.evaluate(
        """() => {
          const find = (selector) => document.querySelector(selector);
          find("#moves").append("seen");
          find("#table").setAttribute("aria-label", "named");
          find("#verdict").title = "titled";
          find("#spoken").append(new Text("heard"));
          find("#spoken").replaceChildren();
        }"""
    )
    assert leaks(tourist.page, announcements(tourist)) == {"seen", "named", "titled", "heard"}
    tourist.page.evaluate(
        """() => {
          const find = (selector) => document.querySelector(selector);
          find("[data-command=menu] span").textContent = "W".repeat(40);
          find("#notice p").textContent = "m".repeat(60);
          for (const it of document.querySelectorAll(".caption small")) it.append("!".repeat(30));
        }"""
    )
    faults = "\n".join(misfits(tourist.page))
    for fault in ("WW' goes outside", "mm' is split", "!!' overlaps '"):
        assert fault in faults


def lefts(table, elements):
    return [box["left"] for box in table.boxes(elements)]


def test_arabic_mirrors_the_frame_while_cards_and_arrow_keys_keep_their_order(phone):
    found = {}
    for language in ("en", "ar"):
        phone.visit(f"/{language}/boulevard?deal=7&open=1")
        phone.pile("ac").press("Enter")
        expect(phone.ladder).to_be_visible()
        rows = {
            "tools": phone.tools.get_by_role("button"),
            "piles": phone.page.locator("[data-pile^=a]"),
            "rungs": phone.rungs,
            "reserves": phone.card_lists.locator(".reserves li"),
            "stock": phone.card_lists.locator("> ol li"),
            "a card's name": phone.wanted_cards.first.locator("svg"),
        }
        found[language] = {name: lefts(phone, row)[:7] for name, row in rows.items()}
        phone.press("ArrowRight")
        expect(phone.pile("ad")).to_be_focused()
    for name, row in found["ar"].items():
        assert len(row) > 1
        assert found["en"][name] == sorted(found["en"][name])
        assert row == sorted(row, reverse=name == "tools"), name
