"""Getting compiled code ready before it is needed, or timed."""

from contextlib import suppress
from functools import cache
from itertools import count

from boulevard.rules.games import DEFAULT_GAME, deal
from boulevard.solver import families
from boulevard.solver.cache import Part, ready_mark

_QUICK_DEAL, _POLLS = 2, 20


@cache
def warm_up(part: Part = "solver", game: str = DEFAULT_GAME) -> None:
    """Loads a game's part by using it once, which compiles it if no earlier run has."""
    position = deal(_QUICK_DEAL, game)
    if part == "solver":
        polls = count()
        families.decide(position, lambda: next(polls) >= _POLLS)
    elif part == "hints":
        families.careful_move(position)
    else:
        warm_up("solver", game)
        players = families.players_of(game)
        players.casual_wins(_QUICK_DEAL, range(1))
        players.careful_wins(_QUICK_DEAL, 0)
    with suppress(OSError):  # With nowhere to write, every run compiles.
        ready_mark(part, game).touch()
