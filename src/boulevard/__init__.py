"""Boulevard Solitaire: deal a game, play it one immutable position at a time, and solve it."""

from boulevard.rules.errors import BoulevardError, IllegalMove, Unreadable
from boulevard.rules.games import GAMES, deal
from boulevard.rules.notation import read_position
from boulevard.rules.position import Pile, Position
from boulevard.solver import Answer, solve

__all__ = [
    "GAMES",
    "Answer",
    "BoulevardError",
    "IllegalMove",
    "Pile",
    "Position",
    "Unreadable",
    "deal",
    "read_position",
    "solve",
]
