"""Where each pile lies. The page picks the arrangement that gives the largest cards.

Across is measured in card widths, and down in card heights.
"""

from functools import cache
from typing import NotRequired, TypedDict

from boulevard.rules.games import deal
from boulevard.rules.position import Pile
from boulevard.text import say

_PITCH = 1.1
_PILE_KEYS = {"stock": "d", "w": "w", "r1": "j", "r2": "k", "r3": "l"}


class Spot(TypedDict):
    x: float
    y: float
    fan: NotRequired[tuple[float, float]]
    """How far each card lies from the one under it, if the pile is not squared up."""


class Arrangement(TypedDict):
    width: float
    height: float
    spots: dict[str, Spot]
    signs: dict[str, Spot]
    """The centre of each set's letter."""


def _row(names: str, column: float, y: float) -> dict[str, Spot]:
    return {name: Spot(x=(column + n) * _PITCH, y=y) for n, name in enumerate(names.split())}


_WIDE = Arrangement(
    width=8 * _PITCH + 1,
    height=3.66,
    spots={
        **_row("ac ad ah as", 0, 0),
        **_row("bc bd bh bs", 5, 0),
        **_row("t1 t2 t3 t4 t5 t6 t7 t8 t9", 0, 1.33),
        **_row("stock w", 0, 2.46),
        **{f"r{n + 1}": Spot(x=(3 + 2 * n) * _PITCH, y=2.46, fan=(0.21, 0)) for n in range(3)},
    },
    signs={"a": Spot(x=4.6, y=0.5), "b": Spot(x=5.2, y=0.5)},
)

_TALL = Arrangement(
    width=4 * _PITCH + 1,
    height=5.94,
    spots={
        **_row("ac ad ah as", 0.5, 0),
        **_row("bc bd bh bs", 0.5, 1.25),
        **_row("t1 t2 t3 t4 t5", 0, 2.53),
        **_row("t6 t7 t8 t9", 0.5, 3.59),
        **{f"r{n + 1}": Spot(x=n * _PITCH, y=4.69, fan=(0, 0.05)) for n in range(3)},
        **_row("w stock", 3, 4.69),
    },
    signs={"a": Spot(x=0.22, y=0.5), "b": Spot(x=0.22, y=1.75)},
)


@cache
def layout_of(game: str) -> dict[str, object]:
    """All that the page needs to draw a game's empty table."""
    start = deal(1, game)
    return {
        "piles": [_describe(pile) for pile in start.piles.values()],
        "arrangements": [_WIDE, _TALL],
        "passes": start.rules.passes,
        "cards": len(start.deck),
    }


def _describe(pile: Pile) -> dict[str, str | None]:
    if pile.kind == "foundation":
        ladder, suit = tuple(pile.name.upper())
        label, key = say("piles.foundation", set=ladder, suit=say(f"suits.{suit}")), pile.name[0]
    else:
        number = pile.name[1:]
        label, key = say(f"piles.{pile.kind}", number=number), _PILE_KEYS.get(pile.name, number)
    return {"name": pile.name, "kind": pile.kind, "label": label, "key": key}
