"""Opening the database: a SQLite file, or a PostgreSQL that many servers share."""

import sqlite3
import time
from importlib import import_module
from pathlib import Path
from typing import cast

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects.sqlite import Insert
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError, SQLAlchemyError

from boulevard.rules.errors import BoulevardError
from boulevard.store.migrating import migrate
from boulevard.text import say

_PATIENCE_SECONDS = 2  # For a lock or a connection. After that, players hear "not saved yet".
_CONNECTIONS = 15  # Opened as needed, and then kept: opening one costs as much as ten moves.


def open_database(url: str | None = None, *, create: bool = True) -> Engine:
    """The migrated database at `url`; by default, a SQLite file in the user's data folder."""
    address = read_url(url, must_exist=not create)
    try:
        engine = _sqlite(address) if is_sqlite(address) else _postgres(address)
        migrate(engine)
        if is_sqlite(address):  # Only now, as it changes a file that might have been refused.
            _let_readers_pass_writers(engine)
    except ImportError:
        raise BoulevardError(say("server.no_postgres")) from None
    except (SQLAlchemyError, OSError) as error:
        raise BoulevardError(say("server.no_database", cause=cause_of(error))) from None
    return engine


def read_url(url: str | None, *, must_exist: bool) -> URL:
    try:
        address = make_url(url) if url else _default_url()
    except (ArgumentError, ValueError):
        raise BoulevardError(say("server.database_kind")) from None
    if address.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return address.set(drivername="postgresql+psycopg")
    if not is_sqlite(address) or address.database in (None, "", ":memory:"):
        raise BoulevardError(say("server.database_kind"))
    if must_exist and not Path(str(address.database)).exists():
        raise BoulevardError(say("server.no_database_file", path=address.database))
    return address


def is_sqlite(url: URL) -> bool:
    return url.drivername in ("sqlite", "sqlite+pysqlite")


def cause_of(error: Exception) -> str:
    """The driver's own words, without the statement or the detail that may quote a row."""
    return str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]


def insert_into(connection: Connection, table: Table) -> Insert:
    """An insert that can say what to do on a conflict, which both databases spell alike."""
    dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")
    return cast(Insert, dialect.insert(table))


def _default_url() -> URL:
    folder = user_data_path("boulevard", appauthor=False, ensure_exists=True)
    return URL.create("sqlite", database=str(folder / "boulevard.db"))


def _sqlite(url: URL) -> Engine:
    options = {"timeout": _PATIENCE_SECONDS}
    engine = create_engine(
        url, hide_parameters=True, pool_size=_CONNECTIONS, max_overflow=-1, connect_args=options
    )

    @event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")

    return engine


def _postgres(url: URL) -> Engine:
    options = {
        "connect_timeout": _PATIENCE_SECONDS,
        "tcp_user_timeout": 10_000,
        "options": f"-c lock_timeout={_PATIENCE_SECONDS}s {url.query.get('options', '')}",
    }
    pool = {"pool_size": _CONNECTIONS, "max_overflow": 0, "pool_pre_ping": True, "pool_timeout": 4}
    return create_engine(url, hide_parameters=True, connect_args=options, **pool)


def _let_readers_pass_writers(engine: Engine, tries: int = 50) -> None:
    try:
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    except OperationalError:
        # SQLite does not wait for this lock, which a server starting beside us may hold.
        if not tries:
            raise
        time.sleep(0.1)
        _let_readers_pass_writers(engine, tries - 1)
