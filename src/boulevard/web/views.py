"""A game as the page is told it: piles, legal moves and refusals, so that it needs no rules."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from fastapi import Response
from pydantic_core import to_json

from boulevard.play.game import Game
from boulevard.play.outlook import Prospect, look_ahead
from boulevard.play.shortcuts import finish
from boulevard.rules.cards import Deck
from boulevard.rules.position import Position
from boulevard.store.games import SavedGame, left_unfinished
from boulevard.store.snapshots import game_of
from boulevard.web.dealer import Draft, level_to_suggest, usual_level
from boulevard.web.visitor import Visitor

Json = dict[str, object]


class PileView(NamedTuple):
    ids: tuple[int, ...]
    faces: Deck
    """The cards that the player sees or has seen: the top ones."""
    hidden: int
    """How many cards lie face down, even if their faces are on show."""
    wants: str | None
    refusal: str
    """Why a card that does not fit cannot be dropped here."""
    stuck: str | None
    """Why a tap does nothing."""


def opening_view(visitor: Visitor, game: SavedGame | Draft, autoplay: bool) -> Json:
    """A game as it is put on the table."""
    saved = game.to_game(visitor.player) if isinstance(game, Draft) else game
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
        "draft": game.model_dump() if isinstance(game, Draft) else None,
        "previous": previous.id if previous else None,
        "outlook": outlook_view(saved, autoplay),
    }


def outlook_view(saved: SavedGame, autoplay: bool) -> Json:
    """Where a game stands, and what may follow."""
    game = game_of(saved)
    return _prospects_view(look_ahead(game, autoplay), saved.open) | {
        "revision": saved.revision,
        "playedMs": saved.played_ms,
        "helped": saved.helped,
        "finish": " ".join(finish(game.position, saved.open)),
    }


def film_view(saved: SavedGame, game: Game, moves: Sequence[str]) -> Json:
    """The position of `game`, then the one after each move, to watch and not to play."""
    games = accumulate(moves, Game.act, initial=game)
    return _prospects_view(list(map(Prospect, games, ("", *moves))), saved.open)


def as_reply(view: Json, status: int = 200) -> Response:
    return Response(to_json(view), status, media_type="application/json")


def _prospects_view(prospects: list[Prospect], is_open: bool) -> Json:
    """Each position and each pile is listed once, and referred to by its index."""
    positions: dict[Position, int] = {}
    steps = [
        {
            "action": prospect.action,
            "position": positions.setdefault(prospect.game.position, len(positions)),
            "moves": prospect.game.step.count,
            "clockFrom": prospect.game.step.clock_from,
            "choices": prospect.choices,
        }
        for prospect in prospects
    ]
    piles: dict[PileView, int] = {}
    views = [
        view | {"piles": [piles.setdefault(pile, len(piles)) for pile in its_piles]}
        for view, its_piles in (_position_view(position, is_open) for position in positions)
    ]
    return {"prospects": steps, "positions": views, "piles": [pile._asdict() for pile in piles]}


@lru_cache(maxsize=4096)  # One outlook overlaps the next almost entirely.
def _position_view(position: Position, is_open: bool) -> tuple[Json, list[PileView]]:
    status, useful = position.status, position.useful_moves
    routes = {move: position.route(move) for move in position.legal_moves if status != "won"}
    by_card: dict[int | None, tuple[str, ...]] = {}
    for move, route in routes.items():
        by_card[route.card] = (*by_card.get(route.card, ()), move)
    tapped = {
        move
        for card, moves in by_card.items()
        for move in (moves if card is None else position.tap(moves))
    }
    sources = {route.source for route in routes.values()}
    unseen = frozenset() if is_open else position.unseen
    piles = [
        PileView(
            pile.ids,
            pile.cards if unseen.isdisjoint(pile.ids) else pile.cards[pile.face_down :],
            pile.face_down,
            pile.wants,
            position.why_not_onto(name),
            None if name in sources else position.why_stuck(name),
        )
        for name, pile in position.piles.items()
    ]
    view: Json = {
        "status": status,
        "score": position.score,
        "foundation": position.foundation,
        "pass": position.stock_pass,
        "routes": [
            {"move": move, "tap": move in tapped, "useful": move in useful, **route._asdict()}
            for move, route in routes.items()
        ],
    }
    return view, piles
