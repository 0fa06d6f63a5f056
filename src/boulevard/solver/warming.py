"""Getting compiled code ready before it is needed, or timed."""

from contextlib import suppress
from functools import cache

from boulevard.rules.games import BOULEVARD, deal
from boulevard.solver.cache import Part, cache_folder


@cache
def warm_up(part: Part = "solver") -> None:
    """Loads a part by using it once, which compiles it if no earlier run has."""
    if part == "solver":
        from boulevard.solver.by_twos import decide_deal

        decide_deal(BOULEVARD, 1, lambda: False)
    else:
        from boulevard.solver.players import Players, careful_move

        warm_up()
        if part == "hints":
            careful_move(deal(1))
        else:
            players = Players(BOULEVARD.name)
            players.casual_wins(1, range(1))
            players.careful_wins(1, 0)
            for hopes in (players.casual_hopes, players.careful_hopes):
                list(hopes(range(1, 2)))
    with suppress(OSError):  # With nowhere to write, every run compiles.
        (cache_folder() / f"{part}.ready").touch()
