"""The arguments and options that commands share."""

from typing import Annotated

import typer

from boulevard.rules.games import GAMES

Input = Annotated[
    str,
    typer.Argument(
        metavar="INPUT",
        help="A file of positions, - for standard input, a deal number, or a quoted position such"
        ' as "52167 | d d".',
    ),
]
Game = Annotated[str, typer.Option("--game", metavar="GAME", help=f"One of: {', '.join(GAMES)}.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
