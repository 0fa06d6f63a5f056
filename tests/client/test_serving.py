"""How the server sends the site's files."""

import asyncio
import os
import re
from concurrent.futures import wait
from itertools import count

import pytest

from boulevard.client.assets import RELEASE, assets
from boulevard.client.pages import Host
from boulevard.server import programs

STATIC = f"/static/{RELEASE}"


@pytest.mark.parametrize("path", Host("").pages())
def test_a_page_is_the_same_for_everyone_and_sets_no_cookie(http, path):
    reply = http.get(f"/{path}").raise_for_status()
    assert "set-cookie" not in reply.headers
    assert http.get(f"/{path}", headers={"Cookie": f"boulevard={'a' * 43}"}).text == reply.text


def test_a_page_is_checked_each_time_and_a_releases_files_are_kept(http):
    page = http.get("/")
    assert page.headers["cache-control"] == "public, no-cache"
    known = {"If-None-Match": page.headers["etag"]}
    assert http.get("/", headers=known).status_code == 304
    assert http.get("/klondike", headers=known).status_code == 200
    script = http.get(re.search(r'src="(/static/[^"]+\.js)"', page.text)[1])
    assert "immutable" in script.headers["cache-control"]


def test_head_gives_the_headers_alone(http):
    for address in ("/", "/robots.txt", f"{STATIC}/engine.json"):
        reply = http.head(address)
        assert (reply.status_code, reply.content) == (200, b"")
        for name in ("cache-control", "content-type", "etag"):
            assert reply.headers.get(name) == http.get(address).headers.get(name)


@pytest.mark.parametrize(
    ("accepted", "coding"),
    [("gzip, br", "br"), ("gzip", "gzip"), ("br;q=0, gzip;q=0.5", "gzip"), ("identity", None)],
)
def test_a_file_is_compressed_as_well_as_the_browser_allows(http, accepted, coding):
    reply = http.get(f"{STATIC}/css/table.css", headers={"Accept-Encoding": accepted})
    assert reply.headers.get("content-encoding") == coding
    assert reply.content == assets()["css/table.css"]()


@pytest.mark.parametrize("path", ["/static/0123456789ab/engine.json", f"{STATIC}/%2e%2e/site.py"])
def test_a_file_of_another_release_or_outside_it_is_not_found_and_not_kept(http, path):
    reply = http.get(path)
    assert (reply.status_code, reply.headers["cache-control"]) == (404, "no-store")


def test_every_program_is_served_once_it_is_built(http):
    assert programs.PROGRAMS[0] == "programs/twins-solver.wasm"  # The default game's.
    for name in programs.PROGRAMS:
        reply = http.get(f"{STATIC}/{name}")
        assert (reply.headers["content-type"], reply.content[:4]) == ("application/wasm", b"\0asm")


def test_a_program_that_failed_to_build_is_tried_again(monkeypatch):
    name = programs.PROGRAMS[0]
    monkeypatch.setattr(programs, "PROGRAMS", [name])
    monkeypatch.setattr(programs, "_built", {})
    with monkeypatch.context() as broken:
        broken.setattr("sys.executable", os.devnull)
        with pytest.raises(ChildProcessError, match=name):
            asyncio.run(programs.program(name))
    assert asyncio.run(programs.program(name)) == assets()[name]()


def test_a_program_that_a_visitor_waits_for_is_built_before_the_others(monkeypatch):
    monkeypatch.setattr(programs, "_built", {})
    monkeypatch.setattr(programs, "_asked", {})
    turns, last = count(), programs.PROGRAMS[-1]
    monkeypatch.setattr(programs.Worker, "call", lambda *_: next(turns))
    assert asyncio.run(programs.program(last)) == 1  # The first call lowers its priority.
    wait(programs.start_building().values())


def test_the_policy_is_sent_with_whatever_runs_by_itself_and_not_with_what_that_takes_in(http):
    for path in ("/de/", "/service-worker.js", f"{STATIC}/js/worker-main.js", f"{STATIC}/icon.svg"):
        assert "default-src 'self'" in http.get(path).headers["content-security-policy"]
    assert "content-security-policy" not in http.get(f"{STATIC}/js/engine.js").headers
