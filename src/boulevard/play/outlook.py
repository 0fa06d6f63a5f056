"""What may follow a position, sent ahead so that the page can show a move before it is saved."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from boulevard.play.game import REDO, UNDO, Game
from boulevard.play.shortcuts import Run, deal_until_playable, finished, with_harmless_moves
from boulevard.rules.position import DEAL, Position

DEAL_ON = "deal-on"
"""The choice "deal until something plays"."""

DEPTH = 2
STOCK_DEPTH = 6
"""The stock is tapped fastest and does not branch, so it is followed further."""
ENOUGH = 16
"""Past this many prospects, only the stock is followed. The first choices are all there."""
IN_SIGHT = 30_000
"""How many positions are kept worked out: the outlooks of about two thousand games."""


class Prospect(NamedTuple):
    """A game that is a few actions away."""

    game: Game
    action: str
    """What to log to get here from the prospect before."""
    choices: dict[str, int | None]
    """What the player can do here, and the index of where it leads, if that is in sight."""


def look_ahead(game: Game, autoplay: bool) -> list[Prospect]:
    """A tree of prospects, with the game itself first."""
    prospects, depths = [Prospect(game, "", {})], [(0, True)]
    for (here, _, choices), (depth, only_dealt) in zip(prospects, depths, strict=True):
        options = _options(here.step.position, autoplay)
        choices.update(options.choices)
        if here.step.before:
            choices[UNDO] = None
        if here.redo:
            choices[REDO] = None
        if not depth:
            followed: Iterable[str] = choices
        elif depth < DEPTH and len(prospects) < ENOUGH:
            followed = (*options.likely, UNDO) if here.step.before else options.likely
        elif only_dealt and depth < STOCK_DEPTH and DEAL in choices:
            followed = (DEAL,)
        else:
            continue
        for choice in followed:
            if choice in (UNDO, REDO):
                after, action = here.act(choice), choice
            else:
                run = options.run(choice)
                after, action = here.advance(*run), " ".join(run.moves)
            choices[choice] = len(prospects)
            prospects.append(Prospect(after, action, {}))
            depths.append((depth + 1, only_dealt and choice == DEAL))
    return prospects


class _Options:
    """What can be done in a position. Each choice is played out only if it comes into sight."""

    __slots__ = ("_autoplay", "_position", "_runs", "choices")

    def __init__(self, position: Position, autoplay: bool) -> None:
        self._position, self._autoplay, self._runs = position, autoplay, dict[str, Run]()
        moves = () if position.is_won else position.legal_moves
        self.choices = dict.fromkeys((*moves, DEAL_ON) if DEAL in moves else moves)

    @property
    def likely(self) -> tuple[str, ...]:
        return self._position.useful_moves if self.choices else ()

    def run(self, choice: str) -> Run:
        if choice not in self._runs:
            position = self._position
            is_move = choice != DEAL_ON
            run = (
                Run((choice,), position.play(choice)) if is_move else deal_until_playable(position)
            )
            if self._autoplay:
                run = with_harmless_moves(run)
            self._runs[choice] = finished(run) if run.position.finishes_itself else run
        return self._runs[choice]


_options = lru_cache(maxsize=IN_SIGHT)(_Options)  # One outlook overlaps the next almost entirely.
