"""Today's deal and the streak, as the table and New game show them."""

from datetime import date

from playwright.sync_api import expect

from tests.browser.axe import expect_axe_clean
from tests.browser.table import PHONE
from tests.lines import daily_win
from tests.past import Past

YESTERDAY, TODAY = date(2026, 2, 2), date(2026, 2, 3)


def test_today_and_the_streak_follow_a_sync_a_win_and_the_date(sit_down):
    table, line = sit_down(PHONE, timezone_id="UTC", reduced_motion="reduce"), daily_win(TODAY)

    def expect_on(time, words):
        table.page.clock.set_fixed_time(time)
        table.page.evaluate("dispatchEvent(new Event('focus'))")
        expect(table.today).to_have_text(words)

    table.page.clock.set_fixed_time(f"{TODAY}T12:00Z")
    table.open_at(line.first(-1), level="daily", day=str(TODAY))
    expect(table.today).to_have_text("This is today\u2019s deal.")
    table.account.add(Past().play(daily_win(YESTERDAY), day=YESTERDAY))
    table.sync()
    expect(table.today).to_have_text("This is today\u2019s deal. Your streak is 1 day.")
    table.finish(line)
    expect(table.today).to_have_text("Today\u2019s deal is won. Your streak is 2 days.")
    expect_on("2026-02-04T00:01Z", "Today\u2019s deal is ready. Your streak is 2 days.")
    expect_on("2026-02-05T00:01Z", "Today\u2019s deal is ready.")


def test_new_game_leads_with_the_daily_and_folds_the_rest_away(phone):
    phone.visit()
    phone.tap("stock")
    phone.today.tap()
    shown = phone.sheet.locator("[data-level]:visible")
    expect(shown).to_have_count(3)
    levels = [each.get_attribute("data-level") for each in shown.all()]
    assert levels == ["daily", "daily-endgame", "easy"]
    expect(phone.button("games", phone.sheet)).to_be_in_viewport(ratio=1)
    phone.unfolded("#deal-number")
    expect_axe_clean(phone)
    phone.command("games", phone.sheet)
    pictures = phone.sheet.get_by_role("link").locator("img")
    phone.until(lambda: pictures.first.evaluate("it => it.naturalWidth > 0"))
