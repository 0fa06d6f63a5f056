"""`backup`, `feedback` and `names`. tests/web has the last two with messages and names to show."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from boulevard.store.database import open_database
from tests.cli.command import boulevard
from tests.lines import winning_line
from tests.servers import Server
from tests.web.site import Visitor, moves_made


@pytest.fixture
def empty(tmp_path):
    """The option that names a database with no games in it."""
    url = f"sqlite:///{tmp_path / 'games.db'}"
    open_database(url).dispose()
    return "--database", url


def refusal(*arguments, **options):
    done = boulevard(*arguments, **options)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def test_a_backup_taken_during_play_restores_the_games(tmp_path):
    line, restored = winning_line().first(40), tmp_path / "restored"
    restored.mkdir()
    copy = restored / "games.db"
    with Server(tmp_path) as server, ThreadPoolExecutor() as threads:
        resting, busy = Visitor(server.url), Visitor(server.url)
        resting.play(line)
        busy.visit("/klondike?deal=1")  # Its stock can be clicked for ever.
        busy.report("d").raise_for_status()
        backup = threads.submit(boulevard, "backup", copy, "--database", server.database)
        while not backup.done():
            busy.report("d").raise_for_status()
        busy.report("d").raise_for_status()
    assert (backup.result().returncode, backup.result().stdout) == (0, f"Copied to {copy}\n")
    assert list(restored.iterdir()) == [copy]
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    def found_by(visitor, address):
        opening = Visitor(server.url, cookies=visitor.http.cookies).visit(address)["opening"]
        assert opening["id"] == visitor.opening["id"]
        return moves_made(opening["outlook"])

    with Server(restored) as server:
        assert found_by(resting, "/") == len(line.moves)
        assert 1 < found_by(busy, "/klondike") < busy.revision


@pytest.mark.parametrize("command", [["backup"], ["feedback", "--export"]])
def test_an_existing_file_is_left_as_it_is(tmp_path, empty, command):
    (tmp_path / "precious").write_text("Keep me")
    assert "exists already" in refusal(*command, tmp_path / "precious", *empty)
    assert (tmp_path / "precious").read_text() == "Keep me"


@pytest.mark.parametrize("command", [["backup"], ["feedback", "--export"]])
def test_a_missing_folder_is_named(tmp_path, empty, command):
    said = refusal(*command, tmp_path / "nowhere" / "copy", *empty)
    assert said == f"There is no folder called {tmp_path / 'nowhere'}\n"


@pytest.mark.parametrize("command", [["backup", "copy.db"], ["feedback"], ["names"]])
def test_a_missing_database_is_named_and_not_created(tmp_path, command):
    said = refusal(*command, "--database", "sqlite:///typo.db", cwd=tmp_path)
    assert "no database at typo.db" in said
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", [["backup", "copy.db"], ["feedback"], ["names"]])
def test_a_file_that_is_no_database_is_refused_and_nothing_is_written(tmp_path, command):
    notes = tmp_path / "notes.txt"
    notes.write_text("52167 | d d\n" * 100)
    assert "not a database" in refusal(*command, "--database", f"sqlite:///{notes}", cwd=tmp_path)
    assert list(tmp_path.iterdir()) == [notes]
    assert notes.read_text() == "52167 | d d\n" * 100


def test_postgresql_is_left_to_its_own_tool(tmp_path):
    url = f"postgresql://owner:hunter2@/games?host={tmp_path}"
    said = refusal("backup", tmp_path / "copy.db", "--database", url)
    assert ("pg_dump" in said, "hunter2" in said) == (True, False)
    assert not list(tmp_path.iterdir())


def test_with_nothing_to_list_people_are_told_and_scripts_get_nothing(empty):
    assert boulevard("feedback", *empty).stdout == "No messages yet.\n"
    assert boulevard("names", *empty).stdout == "No names yet.\n"
    done = boulevard("feedback", *empty, "--json")
    assert (done.returncode, done.stdout) == (0, "")
