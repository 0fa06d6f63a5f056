import sqlite3
import subprocess
import sys
from contextlib import closing
from subprocess import PIPE

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, text

from boulevard import BoulevardError
from boulevard.store.database import open_database
from boulevard.store.games import find_game
from boulevard.store.migrating import migrate
from boulevard.store.settings import load_settings
from boulevard.store.snapshots import line_that_counts
from boulevard.store.statistics import results_of
from boulevard.store.tables import metadata
from tests.lines import winning_line


def test_the_migrations_build_exactly_the_tables(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_refused(engine, database):
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(BoulevardError, match="newer Boulevard"):
        open_database(database)


def test_a_newer_file_is_left_byte_for_byte(tmp_path):
    file = tmp_path / "newer.db"
    with closing(sqlite3.connect(file)) as newer:
        newer.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = file.read_bytes()
    with pytest.raises(BoulevardError, match="newer Boulevard"):
        open_database(f"sqlite:///{file}")
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


def test_servers_that_start_together_migrate_once(database):
    script = (
        "import sys, alembic.command, boulevard.store.database as d; print(flush=True); input()"
    )
    command = [sys.executable, "-c", f"{script}; d.open_database(sys.argv[1])", database]
    starts = [subprocess.Popen(command, stdin=PIPE, stdout=PIPE, bufsize=0) for _ in range(4)]
    for start in starts:
        start.stdout.readline()
    for start in starts:
        start.stdin.write(b"\n")
    for start in starts:
        start.communicate(timeout=60)
    assert [start.returncode for start in starts] == [0] * 4


def test_games_and_settings_of_the_first_format_open_whole(database):
    """PITFALLS row 10."""
    line, old = winning_line(), create_engine(database)
    log = "".join(f"{action}\n" for action in ("d", "restart 900", *line.moves, "undo"))
    migrate(old, "0001")
    with old.begin() as connection:
        values = "'g', 'p', 'boulevard', :deal, 'easy', NULL, false, :log, :n, 5000, 3, 1, 2"
        row = {"deal": line.deal, "log": log, "n": log.count("\n")}
        connection.execute(text(f"INSERT INTO games VALUES ({values}, true, false, true)"), row)
        connection.execute(text("INSERT INTO settings VALUES ('p', 'marks', 'false')"))
    old.dispose()
    engine = open_database(database)
    assert results_of(engine, "p", "boulevard") == [
        ("easy", True, True, len(line.moves), 4100, False)
    ]
    saved = find_game(engine, "p", "g")
    assert (saved.log, line_that_counts(saved)) == (log, list(line.moves))
    with engine.connect() as connection:
        assert not load_settings(connection, "p").marks
    engine.dispose()


def test_a_file_that_is_not_a_database_is_left_alone(tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Sir, " * 50)
    with pytest.raises(BoulevardError, match="not a database"):
        open_database(f"sqlite:///{letter}")
    assert letter.read_text() == "Dear Sir, " * 50


@pytest.mark.parametrize("url", ["games.db", "sqlite://", "mysql://localhost/games"])
def test_an_address_that_cannot_keep_games_is_refused(url):
    with pytest.raises(BoulevardError, match="database"):
        open_database(url)
