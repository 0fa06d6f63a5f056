"""Games in play, kept in memory so that a move does not replay the log.

Only the log is stored. A snapshot is used while the stored log still begins with the snapshot's,
so it can be behind, which costs a short replay, but never wrong.
"""

from threading import Lock

from cachetools import LRUCache

from boulevard.play.game import Game
from boulevard.rules.games import deal
from boulevard.store.games import SavedGame

_LOG_CHARACTERS = 1_500_000  # About 2,000 games at their halfway point.

_lock = Lock()
_snapshots: LRUCache[str, tuple[str, Game]] = LRUCache(
    _LOG_CHARACTERS, getsizeof=lambda snapshot: len(snapshot[0]) + 100
)


def game_of(saved: SavedGame) -> Game:
    """The game, with its undo history, that a saved log leads to."""
    with _lock:
        log, game = _snapshots.get(saved.id, ("", None))
    if game is None or not saved.log.startswith(log):
        log, game = "", Game.begin(deal(saved.deal, saved.game))
    elif len(log) == len(saved.log):
        return game
    game = game.replay(saved.log[len(log) :].splitlines())
    remember(saved, game)
    return game


def line_that_counts(saved: SavedGame) -> list[str]:
    """The moves that won the game, even if they were undone later, or else the moves so far."""
    log = saved.log.splitlines()[: saved.won_revision]
    return Game.begin(deal(saved.deal, saved.game)).replay(log).line


def remember(saved: SavedGame, game: Game) -> None:
    with _lock:
        _snapshots[saved.id] = (saved.log, game)
