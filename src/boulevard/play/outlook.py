"""What may follow a position, sent ahead so that the page can show a move before it is saved."""

from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache

from boulevard.play.game import REDO, UNDO, Game
from boulevard.play.shortcuts import Run, deal_until_playable, finished, with_harmless_moves
from boulevard.rules.position import DEAL, Position

DEAL_ON = "deal-on"
"""The choice "deal until something plays"."""

DEPTH = 3
STOCK_DEPTH = 8
"""The stock is tapped fastest and does not branch, so it is followed further."""


@dataclass(slots=True)
class Prospect:
    """A game that is a few actions away."""

    game: Game
    action: str
    """What to log to get here from the prospect before."""
    choices: dict[str, int | None] = field(default_factory=dict)
    """What the player can do here, and the index of where it leads, if that is in sight."""


def look_ahead(game: Game, autoplay: bool) -> list[Prospect]:
    """A tree of prospects, with the game itself first."""
    prospects = [Prospect(game, "")]
    waiting = deque([(prospects[0], 0, True)])
    while waiting:
        prospect, depth, only_dealt = waiting.popleft()
        here = prospect.game
        runs = _runs(here.position, autoplay)
        prospect.choices = dict.fromkeys(runs)
        if here.step.before:
            prospect.choices[UNDO] = None
        if here.redo:
            prospect.choices[REDO] = None
        if depth >= (STOCK_DEPTH if only_dealt else DEPTH):
            continue
        for choice in prospect.choices:
            if depth and choice in _unlikely(here.position):
                continue  # Klondike has too many of them to follow far.
            if run := runs.get(choice):
                after = Prospect(here.advance(*run), " ".join(run.moves))
            else:
                after = Prospect(here.act(choice), choice)
            prospect.choices[choice] = len(prospects)
            prospects.append(after)
            waiting.append((after, depth + 1, only_dealt and choice == DEAL))
    return prospects


@lru_cache(maxsize=8192)  # One outlook overlaps the next almost entirely.
def _runs(position: Position, autoplay: bool) -> dict[str, Run]:
    if position.is_won:
        return {}
    runs = {move: Run((move,), position.play(move)) for move in position.legal_moves}
    if DEAL in runs:
        runs[DEAL_ON] = deal_until_playable(position)
    if autoplay:
        runs = {choice: with_harmless_moves(run) for choice, run in runs.items()}
    return {
        choice: finished(run) if run.position.finishes_itself else run
        for choice, run in runs.items()
    }


@lru_cache(maxsize=8192)
def _unlikely(position: Position) -> frozenset[str]:
    return frozenset(position.legal_moves) - frozenset(position.useful_moves)
