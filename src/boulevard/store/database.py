"""Opening the database, and bringing its tables up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from platformdirs import user_data_path
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from boulevard.rules.errors import BoulevardError
from boulevard.text import say


def open_database(url: str | None = None) -> Engine:
    """The migrated database at `url`; by default, a SQLite file in the user's data folder."""
    try:
        engine = _engine(make_url(url) if url else _default_url())
        _migrate(engine)
    except CommandError:
        raise BoulevardError(say("server.newer_database")) from None
    except (SQLAlchemyError, ImportError, OSError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise BoulevardError(say("server.no_database", cause=cause)) from None
    return engine


def _default_url() -> URL:
    folder = user_data_path("boulevard", appauthor=False, ensure_exists=True)
    return URL.create("sqlite", database=str(folder / "boulevard.db"))


def _engine(url: URL) -> Engine:
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise BoulevardError(say("server.database_kind"))
    engine = create_engine(url, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def make_durable(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")

    return engine


def _migrate(engine: Engine) -> None:
    config = Config()
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    with engine.begin() as connection:
        # sqlite3 opens no transaction for CREATE TABLE, and half a migration cannot be resumed.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
