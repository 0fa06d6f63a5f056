"""The daily page."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

import boulevard
from boulevard.deals.daily import deals_of_day
from boulevard.text import say
from tests.browser.axe import expect_axe_clean
from tests.browser.pages import go_offline, import_file
from tests.lines import Line, daily_win
from tests.past import Past, file_of

DAY = date(2026, 2, 3)
PAGE = f"/daily?day={DAY}"


@pytest.fixture
def past():
    return Past()


def test_a_daily_win_leads_to_the_calendar_a_result_and_the_leaderboard(sit_down):
    clipboard = ["clipboard-read", "clipboard-write"]
    table = sit_down(permissions=clipboard, timezone_id="Pacific/Auckland", locale="en-GB")
    line = daily_win(date(2026, 3, 2))
    table.page.clock.set_fixed_time("2026-03-01T20:00Z")
    table.go_to("/daily")
    table.expect_text("2 Mar 2026")
    table.expect_text("Nobody has put a win here")
    table.click("Play this deal")
    table.expect_moves(0)
    table.finish(line.first(1))
    table.expect_saved(line.first(1))
    table.account.act(*line.moves[1:], played_ms=60_000)
    table.page.reload()
    table.click("Daily results")
    expect(table.page.get_by_role("link", name="2 Mar 2026, today, won")).to_be_visible()
    table.click("Copy result")
    table.expect_text("Copied")
    assert table.clipboard().splitlines() == [
        "Boulevard, daily deal of 2 Mar 2026",
        f"🏆 Won unaided in 1:00, {len(line.moves)} moves",
        f"{table.account.url}/boulevard?day=2026-03-02",
    ]
    table.expect_text("Choose a name below")
    table.page.get_by_label("Your name").fill("x" * 33)
    table.press("Enter")
    table.expect_text("at most 32")
    table.page.get_by_label("Your name").fill("<b>Ann</b>")
    table.press("Enter")
    expect(table.page.get_by_role("rowheader")).to_have_text("<b>Ann</b> (you)")
    expect_axe_clean(table)
    table.click("Leave the leaderboard")
    expect(table.page.get_by_role("rowheader")).to_have_count(0)
    expect(table.page.get_by_label("Your name")).to_have_value("")


def test_a_daily_page_left_open_overnight_moves_on_to_the_new_day(sit_down):
    table = sit_down(timezone_id="UTC", locale="en-GB")
    table.page.clock.set_fixed_time("2026-03-01T23:00Z")
    table.go_to("/daily?day=2026-03-01")
    expect(table.page.get_by_role("link", name="1 Mar 2026, today")).to_be_visible()
    table.page.clock.set_fixed_time("2026-03-02T08:00Z")
    table.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(table.page.get_by_role("heading", name="2 Mar 2026")).to_be_visible()
    expect(table.page.get_by_role("link", name="2 Mar 2026, today")).to_be_visible()


def test_the_calendar_works_offline_and_the_leaderboard_follows(sit_down, past):
    table = sit_down(service_workers="allow", timezone_id="UTC")
    for day in (date(2026, 2, 2), DAY):
        table.account.add(past.play(daily_win(day), day=day))
    table.account.add(past.play(Line(5, ("d",)), day="2026-01-31"))
    table.page.clock.set_fixed_time(f"{DAY}T12:00Z")
    go_offline(table)
    table.go_to("/daily")
    table.expect_text("2 days in a row")
    table.expect_text(say("daily.remarks.unreachable"))
    expect(table.page.get_by_label("Your name")).to_be_hidden()
    expect(table.page.get_by_role("link", name="Feb 4")).to_have_count(0)
    expect_axe_clean(table)
    table.click("Earlier month")
    expect(table.page.get_by_role("link", name="Jan 31, 2026, begun")).to_be_visible()
    table.expect_text("Continue this deal")
    table.expect_text(say("daily.remarks.unreachable"))
    table.page.context.set_offline(False)
    table.expect_text("Nobody has put a win here")


def test_the_page_says_why_a_win_is_not_ranked(table, phone, past):
    past.clock = iter(range(1_780_000_000_000_000, 2**53, 10**7))
    table.account.add(win := past.play(daily_win(DAY), day=DAY))
    import_file(phone, file_of([win]))
    for player, reason in [(table, "unheard"), (phone, "imported")]:
        player.go_to(PAGE)
        player.expect_text(say(f"daily.remarks.{reason}"))
        player.expect_text("Won unaided")


def test_see_your_game_leads_to_the_win_whatever_came_after(table, past):
    line = daily_win(DAY)
    win = past.play(line, day=DAY)
    table.account.add(win, past.play(line.first(1), day=DAY))
    table.go_to(PAGE)
    see = table.page.get_by_role("link", name="See your game")
    expect(see).to_have_attribute("href", re.compile(rf"\?saved={win['id']}$"))
    table.account.add(past.play_on(win, "restart 0"))
    table.sync()
    expect(see).to_have_attribute("href", re.compile(f"#replay={'.'.join(line.moves)}$"))


def test_a_daily_deal_dealt_again_is_still_that_days(table, past):
    table.account.add(past.play(daily_win(DAY).first(3), day=DAY))
    table.go_to("/history")
    table.click("Deal again")
    table.expect_saved(daily_win(DAY).first(0))
    assert [(it["level"], it["day"]) for it in table.account.games()] == [("daily", str(DAY))] * 2


def test_an_address_with_no_such_day_says_so(table):
    table.go_to("/daily?day=2027-02-30")
    table.expect_text(say("daily.no_day"))
    table.expect_text("Play this deal")


def test_a_day_still_to_come_invites_no_win(table):
    table.go_to("/daily?day=2999-01-01")
    expect(table.page.get_by_label("Your name")).to_be_visible()
    expect(table.page.locator("#remark")).to_be_empty()


def test_a_win_of_an_earlier_releases_deal_keeps_its_mark_board_and_link(sit_down, past):
    table, friend, day = sit_down(locale="en-GB"), sit_down(locale="en-GB"), date(2027, 2, 10)
    old, present = deals_of_day("boulevard", day)
    table.account.add(past.play(Line(old, boulevard.solve(boulevard.deal(old)).moves), day=day))
    table.go_to(f"/daily?day={day}")
    expect(table.page.get_by_role("link", name=re.compile("10 Feb 2027.*, won"))).to_be_visible()
    table.expect_text(say("daily.earlier_deal"))
    friend.visit(f"/?day={day}")
    friend.expect_shown(Line(present))
    friend.page.goto(table.page.locator("#result").inner_text().split()[-1])
    friend.expect_shown(Line(old))
    expect(friend.deal_name).to_contain_text("10 Feb 2027")
