"""Statistics. Nothing is counted up as games are played: it all follows from the saved games."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from statistics import median_low
from typing import NamedTuple

from sqlalchemy import Engine, func, select

from boulevard.store.games import HELPED, latest_game
from boulevard.store.tables import games


class Result(NamedTuple):
    level: str | None
    won: bool
    helped: bool
    moves: int
    time_ms: int
    is_under_way: bool


@dataclass(frozen=True)
class Tally:
    played: int
    won: int
    unaided: int
    streak: int
    best_streak: int
    best_ms: int | None
    typical_ms: int | None
    best_moves: int | None
    typical_moves: int | None


def results_of(engine: Engine, player: str, game: str) -> list[Result]:
    """Every game with a move in it, in the order in which they were won or else begun."""
    on_table = latest_game(engine, player, game)
    is_under_way = (games.c.id == (on_table.id if on_table else "")) & ~games.c.lost
    won = games.c.won_at.is_not(None)
    query = (
        select(games.c.level, won, HELPED, games.c.moves, games.c.time_ms, is_under_way & ~won)
        .where(games.c.player == player, games.c.game == game, games.c.revision > 0)
        .order_by(func.coalesce(games.c.won_at, games.c.started_at), games.c.id)
    )
    with engine.connect() as connection:
        return list(map(Result._make, connection.execute(query).all()))


def tally(results: Sequence[Result]) -> Tally:
    """Times and moves are those of wins. The game under way breaks no streak."""
    wins = [result for result in results if result.won]
    ended = [result.won for result in results if not result.is_under_way]
    streaks = [sum(run) for _, run in groupby(ended)] or [0]
    times, moves = [win.time_ms for win in wins], [win.moves for win in wins]
    return Tally(
        played=len(results),
        won=len(wins),
        unaided=sum(not win.helped for win in wins),
        streak=streaks[-1],
        best_streak=max(streaks),
        best_ms=min(times, default=None),
        typical_ms=median_low(times) if wins else None,
        best_moves=min(moves, default=None),
        typical_moves=median_low(moves) if wins else None,
    )


def days_played(engine: Engine, player: str, game: str) -> dict[date, bool]:
    """Each day whose deal the player has made a move in, and whether they have won it."""
    query = select(games.c.day, games.c.won_at).where(
        games.c.player == player,
        games.c.game == game,
        games.c.day.is_not(None),
        games.c.revision > 0,
    )
    with engine.connect() as connection:
        rows = connection.execute(query).all()
    return {day: False for day, _ in rows} | {day: True for day, won_at in rows if won_at}


def daily_streak(days: dict[date, bool], today: date) -> int:
    """Won days in a row, up to today or, while today's deal is still to win, yesterday."""
    last, streak = today if days.get(today) else today - timedelta(1), 0
    while days.get(last - timedelta(streak)):
        streak += 1
    return streak
