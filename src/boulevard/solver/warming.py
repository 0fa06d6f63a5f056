"""Getting compiled code ready before it is needed, or timed."""

from contextlib import suppress

from boulevard.rules.games import DEFAULT_GAME, rules_of
from boulevard.solver.cache import Part, ready_mark
from boulevard.solver.families import family_of, players_of
from boulevard.solver.solving import load

_QUICK_DEAL = 2


def warm_up(part: Part = "solver", game: str = DEFAULT_GAME) -> None:
    """Loads a game's part, and compiles it if no earlier run has."""
    load(family_of(rules_of(game)), "solver" if part == "miner" else part)
    if part == "miner":
        players = players_of(game)
        players.casual_wins(_QUICK_DEAL, range(1))
        players.careful_wins(_QUICK_DEAL, 0)
    with suppress(OSError):  # With nowhere to write, every run compiles.
        ready_mark(part, game).touch()
