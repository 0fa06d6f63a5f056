"""Checking what a player did, and adding it to their saved game exactly once."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Engine

from boulevard.play.game import takes_back
from boulevard.rules.errors import BoulevardError
from boulevard.store.games import SavedGame, extend_game, find_game
from boulevard.store.snapshots import game_of, remember
from boulevard.store.tables import now
from boulevard.text import say

LONGEST_LOG = 200_000
"""Characters in one game's log: over 40,000 actions, where a game takes about 300."""


class MovedOn(BoulevardError):
    """The game is no longer where the actions start from: another tab has played it."""


def record(
    engine: Engine, saved: SavedGame, revision: int, actions: Sequence[str], played_ms: int
) -> SavedGame:
    """Saves `actions`, which follow the first `revision` in the log, and returns the game.

    Actions that the log already holds at that place are a repeat, and are not played again.
    Either all the others are legal and saved, or none is.
    """
    while True:
        after = _extended(saved, _not_yet_logged(saved, revision, actions), played_ms)
        if after == saved or extend_game(engine, saved, after):
            return after
        latest = find_game(engine, saved.player, saved.id)
        if latest is None:
            raise MovedOn(say("client.moved_on"))
        saved = latest


def _not_yet_logged(saved: SavedGame, revision: int, actions: Sequence[str]) -> Sequence[str]:
    ahead = saved.revision - revision
    logged = saved.log.rsplit("\n", ahead + 1)[-ahead - 1 : -1] if ahead > 0 else []
    if ahead < 0 or any(ours != theirs for ours, theirs in zip(logged, actions, strict=False)):
        raise MovedOn(say("client.moved_on"))
    return actions[ahead:]


def _extended(saved: SavedGame, actions: Sequence[str], played_ms: int) -> SavedGame:
    saved = replace(saved, played_ms=max(saved.played_ms, played_ms))
    if not actions:
        return saved
    log = saved.log + "".join(f"{action}\n" for action in actions)
    if len(log) > LONGEST_LOG:
        raise BoulevardError(say("server.long_game"))
    game, moment, won_at, used_undo = game_of(saved), now(), saved.won_at, saved.used_undo
    for action in actions:
        game = game.act(action)
        if won_at is None:
            used_undo |= takes_back(action)
            won_at = moment if game.position.is_won else None
    after = replace(
        saved,
        log=log,
        revision=saved.revision + len(actions),
        opened_at=moment,
        started_at=saved.started_at or moment,
        won_at=won_at,
        used_undo=used_undo,
    )
    remember(after, game)
    return after
