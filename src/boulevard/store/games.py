"""Saved games. Every query names the player, so nobody reaches another's game."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import date

from sqlalchemy import ColumnElement, Engine, Select, bindparam, select, update
from sqlalchemy.dialects.sqlite import insert

from boulevard.store.tables import games, now


@dataclass(frozen=True, slots=True)
class SavedGame:
    """One row of `games`."""

    id: str
    player: str
    game: str
    deal: int
    level: str | None
    """None for a deal chosen by its number."""
    open: bool
    """Whether every card is on show."""
    day: date | None = None
    """The date that it is the daily deal of."""
    log: str = ""
    """Each action, followed by a line end."""
    revision: int = 0
    """How many actions the log holds."""
    played_ms: int = 0
    opened_at: int = field(default_factory=now)
    """When it was last dealt, played or gone back to. The latest game is the one on the table."""
    started_at: int | None = None
    won_at: int | None = None
    """Set once, so a win counts once whatever is undone or replayed afterwards."""
    used_hints: bool = False
    used_verdicts: bool = False
    used_undo: bool = False

    @property
    def helped(self) -> list[str]:
        """What helped the player before they won."""
        return [kind for kind in ("hints", "verdicts", "undo") if getattr(self, f"used_{kind}")]


_THEIRS = (games.c.id == bindparam("game_id")) & (games.c.player == bindparam("owner"))
_FIND = select(games).where(_THEIRS)
_EXTEND = update(games).where(_THEIRS, games.c.revision == bindparam("base"))


def find_game(engine: Engine, player: str, game_id: str) -> SavedGame | None:
    return _first(engine, _FIND, game_id=game_id, owner=player)


def latest_game(engine: Engine, player: str, game: str) -> SavedGame | None:
    """The game that the player last had on the table."""
    return _first(engine, _latest(player, game))


def latest_of_deal(
    engine: Engine, player: str, game: str, deal: int, is_open: bool
) -> SavedGame | None:
    return _first(engine, _latest(player, game, games.c.deal == deal, games.c.open == is_open))


def latest_of_day(engine: Engine, player: str, game: str, day: date) -> SavedGame | None:
    return _first(engine, _latest(player, game, games.c.day == day))


def latest_level(engine: Engine, player: str, game: str, levels: Sequence[str]) -> str | None:
    """Which of `levels` the player last had a game at."""
    saved = _first(engine, _latest(player, game, games.c.level.in_(levels)))
    return saved.level if saved else None


def left_unfinished(engine: Engine, current: SavedGame) -> SavedGame | None:
    """The game played before `current`, unless it was won."""
    others = _latest(current.player, current.game, games.c.id != current.id, games.c.revision > 0)
    before = _first(engine, others)
    return before if before and before.won_at is None else None


def deals_dealt(engine: Engine, player: str, game: str, level: str) -> list[int]:
    """The deals that the player has had at a level, oldest first."""
    query = select(games.c.deal).where(_of(player, game), games.c.level == level)
    with engine.connect() as connection:
        return list(connection.scalars(query.order_by(games.c.opened_at)))


def add_game(engine: Engine, saved: SavedGame) -> None:
    """Saves a new game. Adding it twice changes nothing."""
    with engine.begin() as connection:
        connection.execute(insert(games).on_conflict_do_nothing(), asdict(saved))


def extend_game(engine: Engine, before: SavedGame, after: SavedGame) -> bool:
    """Saves `after`, unless another request has extended the log since `before` was read."""
    changing = ("log", "revision", "played_ms", "opened_at", "started_at", "won_at", "used_undo")
    values = {name: getattr(after, name) for name in changing}
    where = {"game_id": before.id, "owner": before.player, "base": before.revision}
    with engine.begin() as connection:
        return connection.execute(_EXTEND, values | where).rowcount == 1


def note_help(engine: Engine, saved: SavedGame, kind: str) -> None:
    """Records that "hints" or "verdicts" helped a game, unless it is won already."""
    note = update(games).where(_THEIRS, games.c.won_at.is_(None)).values({f"used_{kind}": True})
    with engine.begin() as connection:
        connection.execute(note, {"game_id": saved.id, "owner": saved.player})


def reopen_game(engine: Engine, saved: SavedGame) -> None:
    """Makes this the game on the table."""
    with engine.begin() as connection:
        reopen = update(games).where(_THEIRS).values(opened_at=now())
        connection.execute(reopen, {"game_id": saved.id, "owner": saved.player})


def _of(player: str, game: str) -> ColumnElement[bool]:
    return (games.c.player == player) & (games.c.game == game)


def _latest(player: str, game: str, *also: ColumnElement[bool]) -> Select[*tuple[object, ...]]:
    return select(games).where(_of(player, game), *also).order_by(games.c.opened_at.desc()).limit(1)


def _first(
    engine: Engine, query: Select[*tuple[object, ...]], **values: object
) -> SavedGame | None:
    with engine.connect() as connection:
        row = connection.execute(query, values).mappings().first()
    return SavedGame(**row) if row else None
