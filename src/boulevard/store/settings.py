"""A player's settings: one row each, so that two tabs changing different ones both win."""

from collections.abc import Mapping

from sqlalchemy import Engine, select
from sqlalchemy.dialects.sqlite import insert

from boulevard.store.tables import settings


def load_settings(engine: Engine, player: str) -> dict[str, object]:
    """The settings that the player has changed."""
    query = select(settings.c.name, settings.c.value).where(settings.c.player == player)
    with engine.connect() as connection:
        return {row.name: row.value for row in connection.execute(query)}


def save_settings(engine: Engine, player: str, changes: Mapping[str, object]) -> None:
    with engine.begin() as connection:
        for name, value in changes.items():
            row = insert(settings).values(player=player, name=name, value=value)
            connection.execute(row.on_conflict_do_update(set_={"value": row.excluded.value}))
