"""The daily leaderboard: each named player's first win of a day's deal."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, select

from boulevard.store.database import insert_into
from boulevard.store.games import HELPED
from boulevard.store.tables import games, leaderboard, players

PLACES = 50


class Entry(NamedTuple):
    player: str
    name: str
    helped: bool
    took: int
    """From the first move to the last, by the server's clock."""
    moves: int


def enter_wins(connection: Connection, player: str, *only: ColumnElement[bool]) -> None:
    """Enters the player's wins, if they have a name. A day that is entered stays as it is."""
    took = games.c.won_at - games.c.started_at
    wins = (
        select(
            games.c.player, games.c.game, games.c.day, HELPED, took, games.c.won_at, games.c.moves
        )
        .join(players, players.c.id == games.c.player)
        .where(games.c.player == player, players.c.name.is_not(None), ~games.c.imported, *only)
        .where(games.c.day.is_not(None), games.c.won_at.is_not(None))
        .order_by(games.c.won_at)
    )
    entering = insert_into(connection, leaderboard).from_select(leaderboard.c.keys(), wins)
    connection.execute(entering.on_conflict_do_nothing())


def standings(
    engine: Engine, game: str, day: date, player: str
) -> tuple[list[Entry], Entry | None]:
    """The first places, and the player's own entry if it is further down."""
    board = leaderboard.c
    name = select(players.c.name).where(players.c.id == board.player).scalar_subquery()
    entries = select(board.player, name, board.helped, board.took, board.moves).where(
        board.game == game, board.day == day
    )
    with engine.connect() as connection:
        first = entries.order_by(board.helped, board.took, board.won_at).limit(PLACES)
        top = [Entry(*row) for row in connection.execute(first)]
        own = connection.execute(entries.where(board.player == player)).first()
    return top, Entry(*own) if own and Entry(*own) not in top else None
