"""`boulevard pick`: deal numbers of a level."""

from typing import Annotated

import typer

from boulevard.cli.options import Game
from boulevard.deals.levels import LEVELS, pick_deals, read_level
from boulevard.rules.games import DEFAULT_GAME, rules_of


def pick(
    game: Game = DEFAULT_GAME,
    level: Annotated[
        str, typer.Option("--level", metavar="LEVEL", help=f"One of: {', '.join(LEVELS)}.")
    ] = LEVELS[0],
    count: Annotated[
        int, typer.Option("--count", metavar="N", min=1, help="How many different deals.")
    ] = 1,
) -> None:
    """Print deal numbers of a level, chosen at random."""
    print(*pick_deals(rules_of(game).name, read_level(level), count), sep="\n", flush=True)
