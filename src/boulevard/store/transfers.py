"""Links that bring another device to a player's games. Only a hash of a link's code is stored."""

import secrets

from sqlalchemy import Connection, Engine, delete, select, update

from boulevard.rules.errors import BoulevardError
from boulevard.store.database import insert_into
from boulevard.store.games import games_of
from boulevard.store.merging import Belongings, merge
from boulevard.store.names import name_of
from boulevard.store.players import forget, hashed, hold_player
from boulevard.store.settings import load_settings
from boulevard.store.tables import OWNED, devices, messages, players, transfers
from boulevard.store.times import MINUTE, now
from boulevard.text import say

LINK_MINUTES = 10


def offer_transfer(engine: Engine, player: str) -> str:
    """A new code, which ends the player's last one."""
    code = secrets.token_urlsafe(24)
    offer = {"code_hash": hashed(code), "ends_at": now() + LINK_MINUTES * MINUTE}
    with engine.begin() as connection:
        row = insert_into(connection, transfers).values(player=player, **offer)
        connection.execute(row.on_conflict_do_update(index_elements=["player"], set_=offer))
    return code


def accept_transfer(engine: Engine, code: str, guest: str) -> None:
    """Makes the guest and the code's maker one player, with the games of both."""
    is_live = (transfers.c.code_hash == hashed(code)) & (transfers.c.ends_at > now())
    with engine.begin() as connection:
        host = connection.scalar(delete(transfers).where(is_live).returning(transfers.c.player))
        if host is None:
            raise BoulevardError(say("server.dead_link", minutes=LINK_MINUTES))
        if host == guest:  # The code is not used up, as this undoes the deletion.
            raise BoulevardError(say("server.own_link"))
        _join(connection, host, guest)


def _join(connection: Connection, host: str, guest: str) -> None:
    for player in sorted((host, guest)):
        hold_player(connection, player)
    name = name_of(connection, host) or name_of(connection, guest)
    carried = load_settings(connection, host).model_dump(exclude_unset=True)
    settings = load_settings(connection, guest).model_copy(update=carried)
    arriving = Belongings(name, settings, games_of(connection, guest, lock=True))
    for table in (devices, messages):
        connection.execute(update(table).where(table.c.player == guest).values(player=host))
    forget(connection, guest)
    link = insert_into(connection, devices).values(id=guest, player=host)
    connection.execute(link.on_conflict_do_nothing())
    merge(connection, host, arriving)


def unlink(engine: Engine, device: str, player: str) -> None:
    """Leaves the player's games to their other devices, and out of this one's reach."""
    with engine.begin() as connection:
        hold_player(connection, player)
        heir = connection.scalar(select(devices.c.id).where(devices.c.player == player))
        if heir is None:
            raise BoulevardError(say("server.not_linked"))
        if device != player:
            connection.execute(delete(devices).where(devices.c.id == device))
            return
        # A player is named after their first device, so another takes over.
        connection.execute(delete(devices).where(devices.c.id == heir))
        connection.execute(delete(players).where(players.c.id == heir))
        connection.execute(update(players).where(players.c.id == player).values(id=heir))
        for table in OWNED:
            connection.execute(update(table).where(table.c.player == player).values(player=heir))


def forget_dead_links(engine: Engine) -> None:
    with engine.begin() as connection:
        connection.execute(delete(transfers).where(transfers.c.ends_at <= now()))
