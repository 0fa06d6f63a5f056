"""Bringing the tables up to date, once, however many servers start together."""

from pathlib import Path

from sqlalchemy import Connection, Engine, inspect

from boulevard.rules.errors import BoulevardError
from boulevard.text import say

_FOLDER = Path(__file__).with_name("migrations")
_VERSIONS = sorted(file.name[:4] for file in _FOLDER.glob("versions/[0-9]*.py"))
_OUR_LOCK = 52167


def migrate(engine: Engine, target: str = _VERSIONS[-1]) -> None:
    with engine.connect() as connection:
        if _version(connection) == target:
            return
    # Only now, as Alembic takes a quarter of the time that starting does.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    with engine.begin() as connection:
        _wait_for_our_turn(connection)
        if _version(connection) != target:
            config.attributes["connection"] = connection
            command.upgrade(config, target)


def _version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    version = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if version not in (None, *_VERSIONS):
        raise BoulevardError(say("server.newer_database"))
    return version


def _wait_for_our_turn(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_OUR_LOCK})")
        return
    usual = connection.exec_driver_sql("PRAGMA busy_timeout").scalar()
    connection.exec_driver_sql("PRAGMA busy_timeout = 600000")
    # sqlite3 opens no transaction for CREATE TABLE, and half a migration cannot be resumed.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    connection.exec_driver_sql(f"PRAGMA busy_timeout = {usual}")
