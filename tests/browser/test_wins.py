"""The ring of cards, what the ending tells, challenges and typed decks."""

from datetime import date

from playwright.sync_api import expect

import boulevard
from boulevard.client.folder import write_site
from boulevard.text import say
from tests.browser.account import played_on, saved_game
from tests.browser.axe import expect_axe_clean
from tests.browser.offline import install
from tests.browser.table import PHONE
from tests.lines import casual_line, daily_win, winning_line
from tests.static_hosts import python_host

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def win_from_the_last_move(table, line, played_ms):
    table.sync()
    table.account.act(*line.moves[len(table.account.line().moves) : -1], played_ms=played_ms)
    table.sync()
    table.expect_moves(len(line.moves) - 1)
    table.finish(line)


def test_the_ring_plays_before_the_ending_is_seen_but_not_before_it_is_heard(table):
    line = winning_line()
    table.open_at(line.first(-1))
    table.finish(line)
    for skip in (lambda: table.page.mouse.click(600, 400), lambda: table.press("Escape")):
        expect(table.celebration).to_be_visible()
        expect(table.ending).to_have_css("opacity", "0")
        expect(table.ending).to_be_focused()
        expect(table.announcements).to_contain_text(say("end.won"))
        table.page.wait_for_timeout(250)
        skip()
        assert table.celebration.count() == 0
        expect(table.ending).to_have_css("opacity", "1")
        expect(table.ending).to_be_visible()
        table.press("u", "r")
    expect(table.ending).to_have_css("opacity", "0")
    expect(table.ending).to_have_css("opacity", "1")
    assert table.celebration.count() == 0


def test_a_daily_win_tells_of_a_best_the_streak_and_the_other_winners(sit_down):
    table, day, slow = sit_down(reduced_motion="reduce"), date(2025, 5, 6), winning_line()
    line = daily_win(day)
    table.account.add(played_on(saved_game(slow.first(0)), *slow.moves, played_ms=900_000))
    table.open_at(line.first(1), day=str(day), level="daily")
    win_from_the_last_move(table, line, 60_000)
    assert table.ending.evaluate("it => getComputedStyle(it).opacity") == "1"
    for said in (table.ending, table.announcements):
        for news in ("Your fastest win yet", "2 wins in a row", say("win.among.alone")):
            expect(said).to_contain_text(news)
    table.change_setting("clock", False)
    expect(table.ending).not_to_contain_text("fastest")
    expect(table.ending).not_to_contain_text("timed")


def test_a_friend_plays_a_challenge_through_a_reload(sit_down):
    line, sender = winning_line(), sit_down(permissions=CLIPBOARD)
    sender.account.add(played_on(saved_game(line.first(0)), *line.moves, played_ms=252_000))
    sender.visit()
    sender.command("challenge", sender.ending)
    expect(sender.notice).to_contain_text(say("win.copied"))
    link, friend = sender.clipboard(), sit_down(PHONE, touch=True)
    friend.page.goto(link[:-2])
    expect(friend.notice).to_contain_text("damaged")
    friend.page.goto(link + ".")
    to_beat = friend.page.get_by_text(f"{len(line.moves)} moves in 4:12").filter(visible=True)
    expect(to_beat.first).to_be_visible()
    friend.play(line.first(0).position, line.moves[0])
    friend.expect_saved(line.first(1))
    friend.visit()
    expect(friend.messages).to_contain_text("4:12")
    win_from_the_last_move(friend, line, 100_000)
    for told in ("You beat your friend on time", "They played unaided", "Friend: 4:12"):
        expect(friend.ending).to_contain_text(told)
    friend.press("Shift")
    expect_axe_clean(friend)


def test_a_typed_decks_challenge_is_made_and_followed_offline_on_a_static_site(sit_down, tmp_path):
    line, table = winning_line(), sit_down(service_workers="allow", permissions=CLIPBOARD)
    write_site(tmp_path / "site", None)
    words = ".".join(boulevard.deal(line.deal).deck) + "_" + ".".join(line.moves[:-1])
    with python_host(tmp_path / "site") as url:
        install(table, url, f"/boulevard/?position={words}")
    table.finish(line)
    table.command("challenge", table.ending)
    expect(table.notice).to_contain_text(say("win.copied"))
    link = table.clipboard()
    assert "sealed=" in link
    table.page.goto(link)
    expect(table.ending).to_contain_text("You and your friend tied")
    table.command("again", table.ending)
    table.expect_shown(line.first(-1))
    expect(table.messages).to_contain_text(f"{len(line.moves)} moves")


def test_rewind_reaches_the_moves_of_a_typed_position(table):
    line = casual_line(2)
    deck = " ".join(boulevard.deal(line.deal).deck)
    table.visit()
    table.command("new")
    table.enter_deal_number(deck[:-3])
    expect(table.deal_problem).to_contain_text("The deck has 103 cards")
    table.enter_deal_number(f"{deck.lower()} | {', '.join(line.moves)}")
    table.expect_shown(line)
    table.page.reload()
    table.command("rewind", table.ending)
    expect(table.notice).to_contain_text("lost here")
    table.sync()
    kept = len(table.account.line().moves)
    table.expect_shown(line.first(kept))
    assert kept < len(line.moves)
    assert table.account.saved()["start"].startswith(deck)
    table.go_to("/history")
    table.expect_text(say("levels.own.name"))


def test_a_challenge_is_shown_even_if_a_script_is_lost_on_the_way(table):
    table.page.route("**/js/table/ladder.js", lambda route: route.abort(), times=1)
    table.visit("/boulevard?deal=149613615#challenge=145-268-hv-e73037")
    expect(table.messages).to_contain_text("268 moves in 2:25", use_inner_text=True)
