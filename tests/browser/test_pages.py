"""The pages away from the table, and the contact form."""

import re

import pytest
from playwright.sync_api import expect

from boulevard.server.store.messages import all_messages
from boulevard.text import say
from tests.browser.axe import expect_axe_clean
from tests.browser.pages import link
from tests.browser.table import PHONE, ZOOMED_PHONE, Size
from tests.lines import losing_line, winning_line

WIN, LOSS = winning_line(), losing_line()
CLIPBOARD = ["clipboard-read", "clipboard-write"]
PAGES = ["/statistics", "/history", "/daily", "/data", "/transfer", "/privacy", "/nowhere"]
DRAWN = dict(zip(PAGES, ["#figures", "#past", "#naming", "#files", "h1", "h1", "h1"], strict=True))
ZOOMED = [Size(640, 360), ZOOMED_PHONE]
"""A small laptop and a small phone, at 200%."""


@pytest.mark.parametrize("address", PAGES)
def test_each_page_passes_axe_and_fits_at_twice_the_size(table, address):
    table.account.start(WIN)
    table.go_to(address)
    expect(table.page.locator(DRAWN[address])).to_be_visible()
    expect_axe_clean(table)
    for size in (PHONE, *ZOOMED):
        table.resize(size)
        assert table.page.evaluate("document.documentElement.scrollWidth") <= size.width
    table.click(say("contact.title"))
    expect_axe_clean(table)


@pytest.mark.parametrize("size", ZOOMED)
def test_the_table_and_its_dialogs_work_at_twice_the_size(sit_down, size):
    table = sit_down(size)
    table.open_at(WIN.first(-1))
    for command in ("settings", "games", "how", "keys", "contact"):
        table.from_menu(command)
        assert table.sheet.locator(".sheet-body").evaluate("it => it.scrollWidth <= it.clientWidth")
        table.click("Close")
    table.from_menu("pause")
    expect_axe_clean(table)
    table.click("Play on")
    table.finish(WIN)
    table.command("next", table.ending)
    table.expect_moves(0)


def test_a_past_game_can_be_replayed_reviewed_dealt_again_and_shared(sit_down):
    table, friend = sit_down(permissions=CLIPBOARD), sit_down()
    table.open_at(LOSS)
    table.command("menu")
    table.click("History")
    table.click("Review")
    expect(table.replay).to_be_visible()
    table.go_to("/history")
    table.click("Share")
    table.expect_text("Copied")
    friend.page.goto(table.clipboard())
    friend.replay_control("play")
    friend.timeline.fill(str(len(LOSS.moves)))
    friend.expect_shown(LOSS)
    friend.replay_control("close")
    friend.expect_shown(LOSS.first(0))
    friend.sync()
    assert friend.account.saved() is None
    table.click("Replay")
    expect(table.notice).to_contain_text("Replay, move")
    table.go_to("/history")
    table.click("Deal again")
    table.expect_saved(LOSS.first(0))


@pytest.mark.parametrize("address", PAGES)
def test_each_page_fits_a_phone_in_large_print(phone, address):
    phone.account.start(WIN.first(1))
    phone.account.act(*WIN.moves[1:], played_ms=36_000_000)
    phone.account.add(settings={"large_print": True})
    phone.go_to(address)
    expect(phone.page.locator(DRAWN[address])).to_be_visible()
    expect(phone.page.locator("html")).to_have_attribute("data-large-print", "true")
    overflowing = "all => all.filter(it => it.scrollWidth > it.clientWidth + 1).length"
    assert phone.page.locator("html, .panel").evaluate_all(overflowing) == 0


def test_the_games_take_two_rows_on_a_phone(phone):
    phone.go_to("/statistics")
    games = phone.page.get_by_label(say("site.which_game"), exact=True).get_by_role("link")
    assert len({box["top"] for box in phone.boxes(games)}) == 2


def test_a_link_brings_another_device_to_the_same_game(table, phone):
    table.open_at(WIN.first(7))
    table.go_to("/data")
    table.click("Make a link")
    expect(table.page.get_by_role("img", name="QR code")).to_be_visible()
    expect_axe_clean(table)
    phone.page.goto(table.page.get_by_label("Link for").input_value())
    phone.click("Link this device")
    phone.expect_saved(WIN.first(7))


def test_a_device_with_games_is_linked_only_by_typing_its_code_on_the_first(table, phone):
    phone.open_at(LOSS.first(3))
    table.open_at(WIN.first(7))
    link(table, phone)
    phone.expect_text("type this code")
    expect_axe_clean(phone)
    table.page.reload()
    table.page.get_by_label("shows a code").fill(phone.page.locator("#shown-digits").inner_text())
    table.press("Enter")
    table.expect_text("The devices are linked")
    phone.expect_saved(WIN.first(7))


def test_your_data_is_true_after_deleting_and_leads_back_to_the_same_game(table, phone):
    table.account.add(settings={"felt": "wine"})
    table.go_to("/klondike/statistics")
    expect(table.page.locator("html")).to_have_attribute("data-felt", "wine")
    table.click("Your data")
    table.click("Make a link")
    expect(table.page.get_by_label("Link for")).to_be_visible()
    phone.page.goto(table.page.get_by_label("Link for").input_value())
    phone.click("Link this device")
    phone.expect_moves(0)
    table.page.reload()
    table.expect_text("Unlink this device")
    table.expect_text("will not bring back your places on the leaderboard")
    table.page.get_by_label("Yes, delete").check()
    table.click("Delete everything")
    expect(table.page.get_by_text("has been deleted")).to_be_in_viewport()
    expect(table.page.get_by_text("Unlink this device")).to_be_hidden()
    expect(table.page.get_by_label("Yes, delete")).not_to_be_checked()
    expect(table.page.locator("html")).to_have_attribute("data-felt", "green")
    table.page.reload()
    expect(table.page.get_by_text("has been deleted")).to_have_count(0)
    table.click("Play")
    expect(table.page).to_have_url(re.compile("/klondike$"))


def test_a_double_tap_on_send_sends_once_and_the_same_words_later_send_again(phone, engine):
    phone.go_to("/privacy")
    phone.click(say("contact.title"))
    for count in (1, 2):
        phone.page.get_by_role("textbox").first.fill("Said twice")
        for _ in range(2):
            phone.click("Send")
            phone.expect_text("Thank you")
        assert [it.text for it in all_messages(engine)].count("Said twice") == count


def test_an_address_added_after_sending_is_not_reported_as_sent(phone):
    phone.go_to("/privacy")
    phone.click(say("contact.title"))
    phone.page.get_by_role("textbox").first.fill("With no address")
    phone.click("Send")
    phone.expect_text("Thank you")
    phone.page.get_by_label(say("contact.reply_to")).fill("me@example.org")
    phone.click("Send")
    phone.expect_text(say("contact.empty"))


def test_unlinking_leaves_the_games_with_the_other_device(table, phone):
    table.open_at(WIN.first(7))
    link(table, phone)
    phone.expect_saved(WIN.first(7))
    phone.go_to("/data")
    phone.click("Unlink this device")
    phone.expect_moves(0)
    assert table.account.line() == WIN.first(7)


def test_a_message_sent_offline_arrives_later_with_its_position(table, engine):
    table.open_at(WIN.first(2))
    table.from_menu("contact")
    table.page.get_by_role("textbox").first.fill("Typed while offline")
    table.page.get_by_label("Attach").check()
    table.page.context.set_offline(True)
    table.click("Send")
    table.expect_text(say("contact.waiting"))
    table.page.context.set_offline(False)
    table.expect_text("Thank you")
    [position] = [it.position for it in all_messages(engine) if it.text == "Typed while offline"]
    assert position == f"{WIN.deal} | {' '.join(WIN.moves[:2])}"
