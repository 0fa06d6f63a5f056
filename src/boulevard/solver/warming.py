"""Getting compiled code ready before it is needed, or timed."""

from contextlib import suppress
from functools import cache

from boulevard.rules.games import DEFAULT_GAME, deal, rules_of
from boulevard.solver import families
from boulevard.solver.cache import Part, ready_mark
from boulevard.solver.limits import after_spells

_QUICK_DEAL, _SPELLS = 2, 20


def warm_up(part: Part = "solver", game: str = DEFAULT_GAME) -> None:
    """Loads a game's part by using it once, which compiles it if no earlier run has."""
    warm_up_family(part, families.family_of(rules_of(game)))


@cache
def warm_up_family(part: Part, family: str) -> None:
    """The games of a family share their compiled code, so one of them does for all."""
    game = families.EXAMPLES[family]
    if part == "solver":
        families.deal_decider(game)(_QUICK_DEAL, after_spells(_SPELLS))
    elif part == "hints":
        families.careful_move(deal(_QUICK_DEAL, game))
    else:
        warm_up_family("solver", family)
        players = families.players_of(game)
        players.casual_wins(_QUICK_DEAL, range(1))
        players.careful_wins(_QUICK_DEAL, 0)
    with suppress(OSError):  # With nowhere to write, every run compiles.
        ready_mark(part, game).touch()
