"""The coach at the table."""

import pytest
from playwright.sync_api import expect

from boulevard.deals.levels import deals_of
from boulevard.engine.advice import Adviser
from boulevard.engine.progress import resumed
from boulevard.solver.advice import consult
from boulevard.text import say, tell
from tests.browser.axe import expect_axe_clean
from tests.browser.boxes import is_within
from tests.browser.table import PHONE, PHONE_ON_ITS_SIDE, spoken
from tests.lines import Line, casual_line, saved_game


def lost_game(is_wanted):
    """A casual game whose decisions, of which the last lost it, are as wanted."""
    for line in map(casual_line, deals_of("boulevard", "medium")):
        decisions = consult(Adviser(resumed(saved_game(line))), "decisions", 60)["decisions"]
        if decisions and not decisions[-1]["kept_the_win"] and is_wanted(decisions):
            return line, decisions
    raise LookupError("No casual game has such decisions")


def words_of(reason):
    return " ".join(map(tell, [*reason["says"], *filter(None, [reason["judgement"]])]))


def calls_for_a_lesson(decisions):
    reason = decisions[-1]["reason"]
    return reason["lesson"] and len(reason["cards"]) > 1 and len(words_of(reason)) > 170


@pytest.mark.parametrize("size", [PHONE, PHONE_ON_ITS_SIDE], ids=str)
def test_a_long_reason_is_all_read_heard_and_marked_and_moves_no_card(sit_down, size):
    line, (*_, slip) = lost_game(calls_for_a_lesson)
    phone, reason, position = (
        sit_down(size, touch=True),
        slip["reason"],
        line.first(slip["after"]).position,
    )
    phone.open_at(line)
    room = phone.boxes(phone.messages)
    phone.command("rewind", phone.ending)
    expect(phone.notice).to_contain_text(words_of(reason))
    for card in spoken(position.faces(reason["cards"])):
        expect(phone.announcements).to_contain_text(f"{card} (")
    piles = {name for name, it in position.piles.items() if set(it.ids) & set(reason["cards"])}
    assert phone.names(phone.page.locator("[data-pile]:has(.concerned, .tag)")) == piles
    expect_axe_clean(phone)
    read, more = [], phone.notice.get_by_role("button", name=say("advice.more"))
    for page in range(int(more.inner_text().split("/")[1])):
        if page:
            more.tap()
        read += phone.notice.locator("p").inner_text().split()
        assert phone.boxes(phone.messages) == room
        assert all(is_within(box, room[0]) for box in phone.text_boxes(phone.notice))
    # In some fonts the offer of a lesson has a page, and a caption, of its own.
    told = " ".join(read).removesuffix(f" {say('advice.lesson')}")
    assert told == f"{say('advice.slip')} {words_of(reason)}"
    expect(phone.button(f"lesson-{reason['lesson']}", phone.notice)).to_be_visible()
    phone.command("redo")
    expect(phone.page.locator(".concerned, .tag")).to_have_count(0)


def test_no_page_of_a_review_is_without_words(phone):
    line, _ = lost_game(calls_for_a_lesson)
    phone.open_at(line)
    phone.command("review", phone.ending)
    more = phone.notice.get_by_role("button", name=say("advice.more"))
    for _ in range(int(more.inner_text().split("/")[1])):
        assert phone.notice.locator("p").inner_text().strip()
        more.tap()


def test_a_review_steps_between_its_decisions_and_retries_one(table):
    line, decisions = lost_game(lambda found: 1 < len(found) == len({it["after"] for it in found}))
    *_, kept, lost = decisions
    table.open_at(line)
    table.command("review", table.ending)
    expect(table.page.locator("#decision-marks i")).to_have_count(len(decisions))
    expect(table.page.locator("#replay-later")).to_be_disabled()
    for step, decision in [
        (lambda: table.press("Shift+ArrowLeft"), kept),
        (lambda: table.replay_control("later"), lost),
        (lambda: table.replay_control("earlier"), kept),
    ]:
        step()
        table.expect_shown(line.first(decision["after"]))
        expect(table.notice).to_contain_text(words_of(decision["reason"]))
        expect(table.page.locator("[data-verdict]")).to_have_count(0)
    table.click(say("replay.retry"))
    table.expect_saved(line.first(kept["after"]))
    table.command("hint")
    hint = consult(Adviser(resumed(saved_game(line.first(kept["after"])))), "hint", 60)
    expect(table.notice).to_contain_text(f"{say('advice.peeks')} {words_of(hint['reason'])}")


def test_a_hint_that_does_not_peek_follows_the_habits_where_they_win(table):
    table.visit()
    table.change_setting("fair_hints", True)
    for day, words in [("2027-02-01", "by the three habits"), ("2026-12-25", "the cards seen")]:
        table.open_at(Line(1, ("d",)), level="daily", day=day)
        table.command("hint")
        expect(table.notice).to_contain_text(words)
