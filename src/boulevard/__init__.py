"""Boulevard Solitaire: deal a game, and play it one immutable position at a time."""

from boulevard.rules.errors import BoulevardError, IllegalMove, Unreadable
from boulevard.rules.games import GAMES, deal
from boulevard.rules.notation import read_position
from boulevard.rules.position import Pile, Position

__all__ = [
    "GAMES",
    "BoulevardError",
    "IllegalMove",
    "Pile",
    "Position",
    "Unreadable",
    "deal",
    "read_position",
]
