"""Export and import, on a server's pages and on a static site."""

import json

import pytest
from playwright.sync_api import expect

from boulevard.client.folder import write_site
from boulevard.engine.merging import merge
from boulevard.text import say
from tests.browser.axe import expect_axe_clean
from tests.browser.pages import choose_file, expect_statistics, export, go_offline, import_file
from tests.lines import Line, losing_line, winning_line
from tests.past import OLD_FILES, Past, copies_of, file_of, games_in
from tests.static_hosts import python_host

WIN, LOSS = winning_line(), losing_line()

_PRESS_AT_A_STEP = """([step, id]) => new MutationObserver(([{ target }], observer) => {
  if (!target.textContent.match(step)) return;
  observer.disconnect();
  document.querySelector(id).click();
}).observe(document.getElementById("step"), { childList: true })"""


@pytest.fixture
def past():
    past = Past()
    past.play(WIN, 75)
    past.play(LOSS, 9)
    past.play(Line(7, ("d", "d d", "undo"), "klondike-3"))
    return past


@pytest.fixture
def exported(past):
    return file_of(past.games, name="Zoë", settings={"felt": "wine"})


def press_at_step(table, step, button):
    table.go_to("/data")
    table.page.evaluate(_PRESS_AT_A_STEP, [step, button])


def name_on_server(table):
    address = f"{table.account.url}/api/leaderboard/boulevard/2027-01-01"
    return table.page.request.get(address).json()["name"]


def test_a_file_carries_everything_and_importing_twice_changes_nothing(table, phone, past):
    begun = past.play(Line(9, ("d",)), start="9 | d d")
    forks = merge([past.play_on(begun.copy(), action) for action in ("d", "undo")])
    table.account.add(*past.games[:3], *forks, settings={"felt": "wine"})
    table.page.request.put(f"{table.account.url}/api/name", data={"name": "Zoë"})
    file = export(table)
    assert games_in(file) == games_in(file_of([*past.games[:3], *forks]))
    assert "up to date: 5. Already here: 0" in import_file(phone, file)
    expect(phone.page.locator("html")).to_have_attribute("data-felt", "wine")
    assert export(phone) == file
    assert name_on_server(phone) == "Zoë"
    for player in (table, phone):
        stored = player.account.games()
        assert "up to date: 0. Already here: 5" in import_file(player, file)
        assert export(player) == file
        assert player.account.games() == stored
    phone.visit("/klondike-3")
    phone.command("redo")
    phone.expect_moves(3)


def test_a_name_that_the_server_refuses_is_explained_and_the_games_are_kept(table, past):
    said = import_file(table, file_of(past.games, name="x" * 33))
    assert "up to date: 3. Already here: 0. A name can have at most 32" in said
    assert json.loads(export(table))["name"] is None


def test_a_game_played_on_elsewhere_is_brought_up_to_date_and_never_put_back(table):
    past = Past()
    early = file_of([saved := past.play(WIN.first(5))])
    late = file_of([past.play_on(saved, *WIN.moves[5:])])
    for file, added in [(early, 1), (late, 1), (early, 0)]:
        assert f"up to date: {added}" in import_file(table, file)
    expect_statistics(table, "Played 1 Won 1")


def test_a_game_played_on_in_two_ways_is_kept_as_two(table):
    past = Past()
    saved = past.play(WIN.first(5))
    table.account.add(past.play_on(saved.copy(), "undo"))
    for moves in (WIN.moves[5:9], WIN.moves[9:]):
        import_file(table, file_of([past.play_on(saved, *moves)]))
    expect_statistics(table, "Played 2 Won 1")


@pytest.mark.parametrize("name", OLD_FILES)
def test_an_earlier_releases_file_opens_whole(table, name):
    file = OLD_FILES[name].read_text("utf-8")
    assert "Imported" in import_file(table, file)
    before, now = json.loads(file), json.loads(export(table))
    assert (now["name"], now["settings"]) == (before["name"], before["settings"])
    pairs = zip(now["games"], before["games"], strict=True)
    assert all(ours.items() >= theirs.items() for ours, theirs in pairs)
    assert len(table.account.games()) == len(before["games"])
    expect_statistics(table, "Won 1", "Best: 4" if "best_streaks" in before else "Best: 1")


def test_a_file_as_an_editor_saves_it_reads_the_same(table, exported):
    resaved = [
        exported.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        *(exported.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be")),
        json.dumps(json.loads(exported), indent=2, sort_keys=True),
        exported.replace("d, ", "D;"),
        exported.replace('"version": 1', '"version": "1"'),
        exported.replace('"game":"boulevard"', '"game":" Boulevard "'),
    ]
    for n, file in enumerate(resaved):
        assert f"Already here: {3 if n else 0}" in import_file(table, file)
    assert games_in(export(table)) == games_in(exported)


def test_a_damaged_file_changes_nothing_and_says_why(table, exported):
    for file, cause in [
        (exported[:-40], "cut short"),
        (exported.replace('"deal"', "deal"), "at line 2, column"),
        ("", "cut short"),
        ("null", "not a file exported"),
        (b"\x89PNG\r\n\x1a\n", "not a file exported"),
        ("[" * 100_000, "not an export"),
        ("[" * 100_000 + "]" * 100_000, "not a file exported"),
        (exported.replace('"version": 1', '"version": 2'), "of version 2"),
        (exported.replace('"games": [', '"games": 3, "rest": ['), "“games”. What is written"),
        (exported.replace('"wine"', "[" * 100_000 + "]" * 100_000), "could not be checked"),
        (exported.replace('"deal":7', '"deal":1e999'), "games 3 deal"),
        (exported.replace('"deal":7', '"deal":1e300'), "games 3 deal"),
        (exported.replace('"day":null', '"day":"2027-é-30"'), "games 1 day"),
        (exported.replace("2023-11-14", "2023-11-31"), "games 1 opened_at"),
        (exported.replace("wine", "pink"), "settings felt”. What is written"),
        (exported.replace('"open":false,', ""), "games 1 open”. That part is missing"),
        (exported.replace('"Zo', '"\\u001bZo'), "“name”. A name cannot"),
        (exported.replace("d, d d, undo", "d, redo"), "game 3 in the file"),
        (exported.replace("d, d d, undo", "d, <b>é\\ud800"), "game 3 in the file"),
        (exported.replace('"time_ms":75000', '"time_ms":15000'), "has changed"),
        (exported.replace('"won_at":null', '"won_at":"2027-01-01T00:00Z"'), "claims"),
        (exported.replace('"won_at":"2', '"won_at":"9'), "won_at"),
        (exported.replace("d, d d", "d, w-t1 d").replace('"check"', '"x"'), "game 3 in the file"),
    ]:
        assert cause in import_file(table, file)
    after = json.loads(export(table))
    assert (after["games"], after["settings"], after["name"]) == ([], {}, None)


def test_an_import_shows_progress_and_a_stop_says_what_it_leaves(table):
    file = file_of(copies_of(Past().play(WIN.first(1)), 450), settings={"felt": "wine"})
    press_at_step(table, "Replaying", "#stop")
    assert say("import.stopped") in import_file(table, file)
    assert games_in(export(table)) == []
    press_at_step(table, "Adding", "#stop")
    choose_file(table, file)
    table.expect_text("stopped after 200 games had been added")
    expect(table.page.locator("html")).to_have_attribute("data-felt", "green")
    assert "up to date: 250. Already here: 200" in import_file(table, file)
    assert len(games_in(export(table))) == 450


def test_the_page_can_be_used_during_an_import_and_deleting_stops_it(table, exported):
    table.go_to("/data")
    table.page.context.route("**/engine.json", lambda _: None)
    choose_file(table, exported)
    expect(table.page.get_by_role("progressbar", name="Opening")).to_be_visible()
    expect_axe_clean(table)
    table.page.get_by_label("Yes, delete").check()
    table.click("Delete everything")
    table.expect_text(say("import.overtaken"))
    table.expect_text("has been deleted")


def test_files_work_offline_and_the_server_hears_later(sit_down, exported):
    table = sit_down(service_workers="allow")
    go_offline(table)
    assert "up to date: 3" in import_file(table, exported)
    file = json.loads(export(table))
    table.expect_text("lacks any messages")
    assert (file["name"], file["games"][:3]) == ("Zoë", games_in(exported))
    table.page.context.set_offline(False)
    table.until(lambda: name_on_server(table), "Zoë")
    table.until(lambda: sum(bool(it["log"]) for it in table.account.games()), 3)


def test_an_export_has_the_players_messages(table):
    table.go_to("/data")
    table.click(say("contact.title"))
    table.page.locator("#letter-text").fill("Danke schön 🎉")
    table.click("Send")
    table.expect_text("Thank you")
    table.click("Close")
    assert [it["text"] for it in json.loads(export(table))["messages"]] == ["Danke schön 🎉"]


def test_an_export_says_if_the_latest_games_could_not_be_fetched(table):
    export(table)
    table.page.route("**/api/sync", lambda it: it.fulfill(status=503))
    export(table)
    table.expect_text("any newer games")


def test_an_export_says_if_games_have_yet_to_arrive(table):
    games = [*copies_of(Past().play(WIN.first(1)), 260)]
    table.account.add(*games[:130])
    table.account.add(*games[130:])
    table.page.route(
        "**/api/sync",
        lambda it: it.abort() if it.request.post_data_json["cursor"] else it.continue_(),
    )
    assert len(games_in(export(table))) < 260
    table.expect_text("The file is not complete")
    table.page.unroute("**/api/sync")
    assert len(games_in(export(table))) == 260
    expect(table.page.get_by_text("The file is not complete")).to_have_count(0)


def test_everything_can_be_exported_deleted_and_imported(table):
    table.open_at(WIN.first(7))
    left_open = table.another_tab()
    file = export(table)
    table.page.get_by_label("Yes, delete").check()
    table.click("Delete everything")
    table.expect_text("has been deleted")
    left_open.expect_moves(0)
    assert "up to date: 1" in import_file(table, file)
    table.click("Play")
    table.expect_saved(WIN.first(7))


def test_files_move_both_ways_between_a_server_and_a_static_site(sit_down, exported, tmp_path):
    first, static, last = sit_down(), sit_down(), sit_down()
    import_file(first, exported)
    write_site(tmp_path / "solitaire", None)
    requests = []
    static.page.on("request", lambda request: requests.append(request.url))
    with python_host(tmp_path) as url:
        static.account.url = f"{url}/solitaire"
        assert "up to date: 3" in import_file(static, export(first))
        static.expect_text("live only in this browser, which may clear them")
        expect(static.page.get_by_text("Make a link")).to_have_count(0)
        expect_axe_clean(static)
        static.visit("/klondike-3/")
        static.tap("stock")
        static.expect_moves(2)
        file = export(static)
        static.click("Daily")
        static.expect_text("Play this deal")
        assert "leaderboard" not in static.page.locator("main").inner_text().lower()
        static.click("Privacy")
        static.expect_text("sets no cookie")
        static.click("Export or delete your data")
        static.page.get_by_label("Yes, delete").check()
        static.click("Delete everything")
        static.expect_text("has been deleted")
        assert games_in(export(static)) == []
    assert not [each for each in requests if "/api/" in each]
    assert "up to date: 1. Already here: 2" in import_file(first, file)
    import_file(last, file)
    assert export(last) == file
    assert name_on_server(last) == "Zoë"
