"""Which game an address puts on the table, and games that are out of the ordinary."""

from datetime import date

import pytest
from playwright.sync_api import expect

from boulevard.deals.daily import daily_deal
from boulevard.deals.levels import deals_of
from boulevard.text import say
from tests.browser.account import saved_game
from tests.lines import Line, winning_line

LINE = Line(2, ("d", "d"))
DAY = "2026-12-25"
DAILY = Line(daily_deal("boulevard", date.fromisoformat(DAY)))


def test_a_newcomer_keeps_one_easy_deal_and_looking_saves_nothing_on_the_server(table):
    table.visit()
    first = table.deal_name.inner_text()
    assert int(first.split()[-1]) in deals_of("boulevard", "easy")
    for path in ("/?deal=7", "/?deal=7&open=1", f"/?day={DAY}", "/"):
        table.visit(path)
        table.sync()
    expect(table.deal_name).to_have_text(first, use_inner_text=True)
    assert table.account.games() == []


def test_the_piles_are_drawn_where_they_will_stay_before_the_engine_arrives(phone):
    held = []
    phone.page.route("**/micropython.wasm", lambda route: held.append(route), times=1)
    phone.page.goto(phone.account.url, wait_until="commit")
    expect(phone.face_down_cards).to_have_count(18 + 9 + 2)
    expect(phone.state).to_have_count(0)
    places = phone.boxes(phone.piles)
    phone.until(lambda: len(held), 1)
    held[0].fallback()
    phone.expect_moves(0)
    phone.expect_at_rest()
    assert phone.boxes(phone.piles) == places


def test_a_level_repeats_no_deal_until_it_is_used_up_not_even_a_newcomers_first(table):
    table.visit()
    first = int(table.deal_name.inner_text().split()[-1])
    listed = [first, *deals_of("boulevard", "easy")[-3:]]
    body = "".join(f"{deal}\n" for deal in listed)
    table.page.route("**/lists/boulevard-easy.txt", lambda route: route.fulfill(body=body))
    table.visit()
    dealt = []
    for _ in range(8):
        dealt.append(name := table.deal_name.inner_text().split()[-1])
        table.new_game()
        expect(table.deal_name).not_to_contain_text(name)
    assert sorted(map(int, dealt[:4])) == sorted(map(int, dealt[4:])) == sorted(listed)


def test_a_list_that_never_comes_does_not_hold_up_new_game_for_ever(table):
    table.page.clock.install()
    table.page.route("**/lists/boulevard-hard.txt", lambda route: None)
    table.visit()
    table.new_game("hard")

    def problem_after_a_wait():
        table.page.clock.fast_forward(30_000)
        return table.deal_problem.text_content()

    table.until(problem_after_a_wait, say("table.no_list"))
    table.enter_deal_number(7)
    table.expect_shown(Line(7))


def test_a_link_displaces_the_game_in_play_only_once_it_is_played(table):
    table.open_at(LINE.first(1))
    table.tap("stock")
    table.visit("/?deal=7")
    table.expect_shown(Line(7))
    table.visit()
    table.expect_shown(LINE)
    table.visit("/?deal=7")
    table.tap("stock")
    table.visit()
    table.expect_saved(Line(7, ("d",)))
    left, _ = table.account.games()
    assert len(left["left_at"]) == 1


def test_a_saved_game_and_a_begun_day_open_where_they_were_left(table):
    daily, old = saved_game(DAILY.then("d"), level="daily", day=DAY), saved_game(LINE)
    table.account.add(daily, old, saved_game(Line(7, ("d",))))
    table.visit(f"/?saved={old['id']}")
    table.expect_shown(LINE)
    table.visit(f"/?day={DAY}")
    table.expect_shown(DAILY.then("d"))


def test_a_bad_address_is_explained_over_the_players_own_game(table):
    table.open_at(LINE)
    for query, sentence in {
        "deal=seven#replay=d": say("unreadable.deal_number", typed="'seven'"),
        "deal=0": "Deal numbers run from 1",
        "deal=7&open=perhaps": say("mistyped.open"),
        "day=2027-02-30": say("mistyped.day"),
        "day=1999-12-31": say("mistyped.day"),
        "saved=<b>": say("mistyped.saved"),
    }.items():
        table.visit(f"/?{query}")
        table.command("new")  # By now the page has read the end of its address too.
        expect(table.sheet).to_be_visible()
        expect(table.notice).to_contain_text(sentence)
        table.expect_shown(LINE)


def test_a_replay_with_a_bad_move_says_which(table):
    table.visit("/?deal=7#replay=d.d.t1-t2")
    expect(table.notice).to_have_text(say("mistyped.replay", count=3))
    expect(table.replay).to_be_hidden()


@pytest.mark.parametrize("looks_first", [True, False])
def test_a_look_at_every_card_of_a_daily_deal_is_on_record_once_it_is_played(table, looks_first):
    def look():
        table.visit(f"/?deal={DAILY.deal}&open=1")

    def play():
        table.visit(f"/?day={DAY}")
        table.tap("stock")
        table.expect_saved(DAILY.then("d"))

    for step in (look, play) if looks_first else (play, look):
        step()
    table.until(table.synced(lambda: len(table.account.games())), 2)
    seen, played = table.account.games()
    assert (seen["open"], seen["deal"], played["day"]) == (True, DAILY.deal, DAY)
    assert seen["helped_at"]


def test_a_log_that_cannot_be_replayed_is_kept_and_play_goes_on(table):
    damaged = saved_game(LINE) | {"log": "d\nredo\n"}
    table.account.add(damaged)
    table.visit()
    expect(table.notice).to_have_text(say("table.damaged"))
    table.command("undo")
    expect(table.notice).to_have_text(say("table.damaged"))
    table.tap("stock")
    table.page.reload()
    table.expect_moves(1)
    table.expect_in_step()
    assert [saved["log"] for saved in table.account.games()] == [damaged["log"], "d\n"]


def test_a_game_from_a_set_position_plays_restarts_reloads_and_is_dealt_again(table):
    def expect_cards_of(count, moves):
        table.expect_moves(moves)
        table.expect_cards(line.first(count).position)

    line = winning_line()
    start = f"{line.deal} | {' '.join(line.moves[:-2])}"
    table.open_at(Line(0), start=start)
    expect(table.deal_name).to_have_text(say("table.own_start"))
    table.finish(line.first(-1))
    table.page.reload()
    expect_cards_of(-1, moves=1)
    table.command("restart")
    expect_cards_of(-2, moves=0)
    table.command("undo")
    table.finish(line)
    expect(table.ending).to_contain_text("2 moves")
    table.command("again", table.ending)
    expect_cards_of(-2, moves=0)


def test_a_new_game_stays_on_the_table_though_another_devices_clock_is_ahead(table):
    ahead = saved_game(LINE)
    table.account.add(ahead | {"opened_at": ahead["opened_at"] + 3600 * 10**6})
    table.visit()
    table.command("new")
    table.enter_deal_number(7)
    table.expect_shown(Line(7))
    table.page.reload()
    table.expect_shown(Line(7))
