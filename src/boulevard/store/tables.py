"""The tables as they are now. Each change needs a migration. Times are Unix microseconds."""

import time

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData()

settings = Table(
    "settings",
    metadata,
    Column("player", String(64), primary_key=True),
    Column("name", String(32), primary_key=True),
    Column("value", JSON, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("player", String(64), nullable=False),
    Column("game", String(32), nullable=False),
    Column("deal", BigInteger, nullable=False),
    Column("level", String(16)),
    Column("day", Date),
    Column("open", Boolean, nullable=False),
    Column("log", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("played_ms", BigInteger, nullable=False),
    Column("opened_at", BigInteger, nullable=False),
    Column("started_at", BigInteger),
    Column("won_at", BigInteger),
    Column("used_hints", Boolean, nullable=False),
    Column("used_verdicts", Boolean, nullable=False),
    Column("used_undo", Boolean, nullable=False),
    Index("games_of_player", "player", "game", "opened_at"),
)


def now() -> int:
    return time.time_ns() // 1000
