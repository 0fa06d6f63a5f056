"""A position as the page is told it: piles, legal moves and refusals, so that it needs no rules.

Positions and piles are keyed by a hash of what is sent, so the page can name those that it has
to any server, and be sent only the rest.
"""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from pydantic_core import to_json

from boulevard.play.outlook import IN_SIGHT
from boulevard.rules.cards import Deck
from boulevard.rules.position import Ids, Pile, Position

Json = dict[str, Any]


class PileView(NamedTuple):
    ids: Ids
    faces: Deck
    """The cards that the player sees or has seen: the top ones."""
    hidden: int
    """How many cards lie face down, even if their faces are on show."""
    wants: str | None
    refusal: str
    """Why a card that does not fit cannot be dropped here."""
    stuck: str | None
    """Why a tap does nothing."""


class PositionView(NamedTuple):
    key: str
    facts: Json
    pile_views: tuple[PileView, ...]

    def piles(self) -> Iterator[tuple[str, PileView]]:
        return zip(self.facts["piles"], self.pile_views, strict=True)


@lru_cache(maxsize=IN_SIGHT)
def position_view(position: Position, is_open: bool) -> PositionView:
    status, routes = position.status, _routes(position)
    sources = {route["source"] for route in routes}
    waste, stock = position.talon_piles
    table_keys, table = _table(position.without_talon, is_open)
    talon = (
        _pile_view(position, waste, sources, is_seen=True),
        _pile_view(position, stock, sources, is_seen=is_open or not position.unseen_stock),
    )
    facts = {
        "status": status,
        "score": position.score,
        "foundation": position.foundation,
        "pass": position.stock_pass,
        "routes": routes,
        "piles": (*table_keys, *map(_key, talon)),
    }
    return PositionView(_key(facts), facts, table + talon)


def _routes(position: Position) -> list[Json]:
    if position.is_won:
        return []
    routes, useful = (
        {move: position.route(move) for move in position.legal_moves},
        position.useful_moves,
    )
    by_card: dict[int | None, tuple[str, ...]] = {}
    for move, route in routes.items():
        by_card[route.card] = (*by_card.get(route.card, ()), move)
    tapped = [
        move for moves in by_card.values() for move in (position.tap(moves) if moves[1:] else moves)
    ]
    return [
        {
            "move": move,
            "tap": move in tapped,
            "useful": move in useful,
            "source": source,
            "card": card,
            "targets": targets,
        }
        for move, (source, card, targets) in routes.items()
    ]


@lru_cache(maxsize=IN_SIGHT // 4)  # Most moves are deals, which change none of these piles.
def _table(table: Position, is_open: bool) -> tuple[tuple[str, ...], tuple[PileView, ...]]:
    moves = () if table.is_won else table.legal_moves
    sources = {move.partition("-")[0] for move in moves}
    piles = [*table.piles.values()][:-2]
    keyed = [_shared(_pile_view(table, pile, sources, is_seen=is_open)) for pile in piles]
    keys, views = zip(*keyed, strict=True)
    return keys, views


@lru_cache(maxsize=IN_SIGHT)  # A play changes two or three piles, and the rest are kept once.
def _shared(pile: PileView) -> tuple[str, PileView]:
    return _key(pile), pile


def _pile_view(position: Position, pile: Pile, sources: set[str], is_seen: bool) -> PileView:
    name, _, cards, ids, face_down, wants = pile
    stuck = None if name in sources else position.why_stuck(name)
    faces = cards if is_seen else cards[face_down:]
    return PileView(ids, faces, face_down, wants, position.why_not_onto(name), stuck)


def _key(sent: object) -> str:
    return blake2b(to_json(sent), digest_size=5).hexdigest()
