from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from boulevard.store import players, transfers
from boulevard.store.times import DAY, MINUTE, now
from tests.databases import everything_in
from tests.lines import losing_line, winning_line
from tests.web.site import Visitor, moves_made

WIN, LOSS = winning_line(), losing_line()


def make_link(visitor):
    return {"code": visitor.http.post("/api/transfers").json()["link"].partition("#")[2]}


def follow(visitor, link):
    return visitor.http.post("/api/transfers/accept", json=link)


def test_a_link_merges_both_devices_and_keeps_them_in_step(visitor, stranger):
    stranger.play(LOSS)
    stranger.http.patch("/api/settings", json={"felt": "blue", "sounds": True})
    visitor.play(WIN)
    visitor.play(WIN.first(4))
    visitor.http.patch("/api/settings", json={"felt": "dark"})
    follow(stranger, make_link(visitor)).raise_for_status()
    start = stranger.visit()
    assert (start["settings"]["felt"], start["settings"]["sounds"]) == ("dark", True)
    stranger.report(WIN.moves[4]).raise_for_status()
    assert visitor.report("undo").status_code == 409
    assert moves_made(visitor.visit()["opening"]["outlook"]) == 5
    for device in (visitor, stranger):
        assert "Played 3 Won 1" in device.read("/statistics")


def test_a_link_works_once_and_is_not_stored(app, engine, visitor, stranger):
    link = make_link(visitor)
    assert len(link["code"]) >= 32
    assert link["code"] not in str(everything_in(engine))
    assert "already" in follow(visitor, link).json()["error"]
    assert follow(stranger, link).is_success
    third = Visitor(app)
    third.visit()
    assert "has been used" in follow(third, link).json()["error"]


def test_a_link_ends_after_ten_minutes_or_with_the_next(visitor, stranger, monkeypatch):
    first, second = make_link(visitor), make_link(visitor)
    assert follow(stranger, first).status_code == 400
    monkeypatch.setattr(transfers, "now", lambda: now() + 10 * MINUTE)
    assert follow(stranger, second).status_code == 400


def test_a_devices_own_links_come_with_it_and_copies_count_once(app, visitor, stranger):
    third = Visitor(app)
    third.play(LOSS)
    follow(third, make_link(stranger))
    visitor.play(WIN)
    stranger.import_file(visitor.export())
    follow(stranger, make_link(visitor))
    assert "Played 2 Won 1" in third.read("/statistics")
    assert third.report("undo").is_success


@pytest.mark.parametrize("first_leaves", [True, False])
def test_unlinking_leaves_the_games_with_the_other_device(app, visitor, stranger, first_leaves):
    visitor.play(WIN)
    follow(stranger, make_link(visitor))
    leaving, staying = (visitor, stranger) if first_leaves else (stranger, visitor)
    old_cookie = Visitor(app, cookies=dict(leaving.http.cookies))
    leaving.http.delete("/api/device").raise_for_status()
    for gone in (leaving, old_cookie):
        assert "Nothing here yet" in gone.read("/statistics")
    assert "Unlink" not in staying.read("/data")
    assert "would be lost" in staying.http.delete("/api/device").json()["error"]
    assert "Played 1" in staying.read("/statistics")


def test_a_move_made_during_a_link_is_either_kept_or_not_acknowledged(
    visitor, stranger, monkeypatch
):
    stranger.play(WIN.first(1))
    link, games_of, moving = make_link(visitor), transfers.games_of, []

    def read_and_then_let_them_move(*arguments, **options):
        found = games_of(*arguments, **options)
        moving.append(pool.submit(stranger.report, WIN.moves[1]))
        wait(moving, 0.5)
        return found

    monkeypatch.setattr(transfers, "games_of", read_and_then_let_them_move)
    with ThreadPoolExecutor() as pool:
        follow(stranger, link).raise_for_status()
    assert moves_made(visitor.visit()["opening"]["outlook"]) == 1 + moving[0].result().is_success


def test_deleting_everything_leaves_no_row_and_touches_nobody_else(app, engine, visitor, stranger):
    Visitor(app).play(LOSS)
    others = everything_in(engine)
    visitor.play(WIN.first(3))
    visitor.http.put("/api/name", json={"name": "gone"})
    visitor.http.patch("/api/settings", json={"sounds": True})
    stranger.http.post("/api/messages", json={"text": "Hello"})
    follow(stranger, make_link(visitor))
    make_link(visitor)
    stranger.http.delete("/api/player").raise_for_status()
    assert visitor.report(WIN.moves[3]).status_code == 404
    assert everything_in(engine) == others


def test_visitors_who_never_move_are_forgotten_after_a_week(
    app, engine, visitor, stranger, monkeypatch
):
    visitor.play(WIN.first(1))
    visitor.new_game()
    kept = everything_in(engine)["games"]
    stranger.new_game()
    stranger.http.patch("/api/settings", json={"sounds": True})
    app.state.chores.do_once()
    assert stranger.visit()["settings"]["sounds"]
    monkeypatch.setattr(players, "now", lambda: now() + 8 * DAY)
    app.state.chores.do_once()
    left = everything_in(engine)
    assert (left.pop("games"), len(left.pop("players")), left) == (kept, 1, {})
