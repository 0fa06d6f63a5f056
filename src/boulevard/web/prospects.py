"""Many positions in one reply: a tree to play from, or a film to watch."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from boulevard.play.game import Game
from boulevard.play.outlook import Prospect
from boulevard.rules.errors import BoulevardError
from boulevard.text import say
from boulevard.web.positions import Json, PositionView, position_view

LONGEST_FILM = 3000
"""Moves. Only Klondike, with its endless passes, can reach it."""


def prospects_view(prospects: list[Prospect], is_open: bool, known: Collection[str]) -> Json:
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


def film_view(game: Game, moves: Sequence[str], is_open: bool) -> Json:
    """The position of `game`, then the one after each move, to watch and not to play."""
    games = accumulate(moves, Game.act, initial=game)
    return prospects_view(
        [Prospect(*each, {}) for each in zip(games, ("", *moves), strict=True)], is_open, ()
    )


def check_length(line: Sequence[str]) -> None:
    if len(line) > LONGEST_FILM:
        raise BoulevardError(say("server.long_film", limit=LONGEST_FILM))
