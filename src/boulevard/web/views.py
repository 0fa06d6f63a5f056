"""A game as the page is told it: where it stands, and what may follow."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from fastapi import Response
from pydantic_core import to_json

from boulevard.play.game import Game
from boulevard.play.outlook import Prospect, look_ahead
from boulevard.play.shortcuts import finish
from boulevard.store.games import SavedGame, left_unfinished
from boulevard.store.snapshots import game_of
from boulevard.web.dealer import Draft, level_to_suggest, usual_level
from boulevard.web.positions import Json, PositionView, position_view
from boulevard.web.visitor import Visitor

LONGEST_FILM = 3000
"""Moves. Only Klondike, with its endless passes, can reach it."""


def opening_view(visitor: Visitor, game: SavedGame | Draft, autoplay: bool) -> Json:
    """A game as it is put on the table."""
    saved = game.to_game(visitor) if isinstance(game, Draft) else game
    previous = left_unfinished(visitor.engine, saved)
    return {
        "id": saved.id,
        "game": saved.game,
        "deal": saved.deal,
        "level": saved.level,
        "day": saved.day and saved.day.isoformat(),
        "open": saved.open,
        "usualLevel": usual_level(visitor, saved.game),
        "suggestedLevel": level_to_suggest(visitor, saved.game),
        "draft": game.model_dump(mode="json") if isinstance(game, Draft) else None,
        "previous": previous.id if previous else None,
        "outlook": outlook_view(saved, autoplay),
    }


def outlook_view(saved: SavedGame, autoplay: bool, known: Collection[str] = ()) -> Json:
    """Where a game stands, and what may follow, without the positions that are `known`."""
    game = game_of(saved)
    return _prospects_view(look_ahead(game, autoplay), saved.open, known) | {
        "revision": saved.revision,
        "playedMs": saved.played_ms,
        "helped": saved.helped,
        "finish": " ".join(finish(game.position, saved.open)),
    }


def film_view(game: Game, moves: Sequence[str], is_open: bool) -> Json:
    """The position of `game`, then the one after each move, to watch and not to play."""
    games = accumulate(moves, Game.act, initial=game)
    return _prospects_view(
        [Prospect(*each, {}) for each in zip(games, ("", *moves), strict=True)], is_open, ()
    )


def as_reply(view: Json, status: int = 200) -> Response:
    return Response(to_json(view), status, media_type="application/json")


def _prospects_view(prospects: list[Prospect], is_open: bool, known: Collection[str]) -> Json:
    """Each position and each pile is listed once, and referred to by its key."""
    steps, views = [], dict[str, PositionView]()
    for game, action, choices in prospects:
        step = game.step
        view = position_view(step.position, is_open)
        views[view.key] = view
        steps.append((action, view.key, step.count, step.clock_from, choices))
    new = [view for key, view in views.items() if key not in known]
    piles = {key: pile for view in new for key, pile in view.piles()}
    for key in views.keys() & known if new else ():
        for its_pile in piles.keys() & views[key].facts["piles"]:
            del piles[its_pile]
    return {"prospects": steps, "positions": {view.key: view.facts for view in new}, "piles": piles}
