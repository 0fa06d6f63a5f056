import re

import pytest


def test_how_to_play_and_both_ladders_are_in_the_served_page(visitor):
    html = visitor.http.get("/").text
    assert "Ace, 3, 5, 7, 9, Jack, King, 2, 4, 6, 8, 10, Queen" in html
    assert "2, 4, 6, 8, 10, Queen, Ace, 3, 5, 7, 9, Jack, King" in html
    assert "An emptied slot stays empty" in html


def test_files_are_kept_by_the_browser_and_pages_are_not(visitor):
    page = visitor.http.get("/")
    script = visitor.http.get(re.search(r'src="(/static/[^"]+\.js)"', page.text)[1])
    assert page.headers["cache-control"] == "no-store"
    assert "immutable" in script.headers["cache-control"]


def test_the_health_check_answers_without_a_cookie(visitor):
    reply = visitor.http.get("/healthz")
    assert reply.json() == {"status": "ok"}
    assert "set-cookie" not in reply.headers


@pytest.mark.parametrize("address", ["/poker", "/boulevard/more"])
def test_a_wrong_address_leads_back_to_the_game(visitor, address):
    reply = visitor.http.get(address)
    assert reply.status_code == 404
    assert 'href="/"' in reply.text


def test_settings_change_one_at_a_time_and_last(visitor):
    visitor.http.patch("/api/settings", json={"autoplay": True})
    visitor.http.patch("/api/settings", json={"marks": False})
    assert visitor.http.patch("/api/settings", json={"marks": "yes"}).status_code == 422
    settings = visitor.visit()["settings"]
    assert (settings["autoplay"], settings["marks"]) == (True, False)
