"""How soon each card might be played, if no play got in another's way and nothing turned up."""

import numpy as np

from boulevard.solver.compiled import Record, inlined, inner, lowest_bit
from boulevard.solver.klondike.cards import with_twins
from boulevard.solver.klondike.players.card_sets import KINGS, fitting_on, places_for, wanted_by
from boulevard.solver.klondike.players.table import talon_of

NOW, NEXT, LATER, NEVER = range(4)
_ROUNDS = 7
_FIRST_OF_THREES = 0x249249  # Of the places in the talon.

FORECAST = np.dtype(
    [
        ("fits", "i8", NEVER),  # By each time, the cards that have somewhere to go,
        ("reach", "i8", NEVER),  # and those that dealing can reach.
        ("home", "i8"),  # The foundations in the end.
        ("place", "u1", 64),  # Of each card in the talon.
    ],
    align=True,
)


@inlined
def when(sets: Record, card: int) -> int:
    """The first time at which the card is in `forecast.fits` or `forecast.reach`."""
    return int(
        NEVER - (sets[NOW] >> card & 1) - (sets[NEXT] >> card & 1) - (sets[LATER] >> card & 1)
    )


@inlined
def _opened_by(played: int) -> int:
    """Places in the talon that come within reach: those under a play, or shifted by one or two."""
    rest = played & played - 1
    return played >> 1 | (played ^ -played) & _FIRST_OF_THREES | rest ^ -rest


@inner
def make_forecast(forecast: Record, table: Record) -> None:
    for place in range(table.size):
        forecast.place[table.talon[place]] = place
    home, tops, reach, has_gap = table.home, table.tops, table.reach, table.gaps > 0
    shown, talon, played, played_at, opened_at = table.shown, talon_of(table), 0, 0, 0
    for time in range(_ROUNDS):
        across = fitting_on(tops) | (KINGS if has_gap else 0)
        going_home = wanted_by(home) & (reach | shown & with_twins(tops))
        # A card in a column fits the foundations only once it is free to go there.
        fits = across | home | going_home | wanted_by(home) & ~shown
        for later in range(min(time, LATER), NEVER):
            forecast.fits[later], forecast.reach[later] = fits, reach
        leaving = reach & fits & ~played
        has_new_gap = not has_gap and table.feet & fits != 0
        if not (leaving or going_home or has_new_gap or reach & across & ~tops):
            break
        home, played, has_gap = home | going_home, played | leaving, has_gap or has_new_gap
        tops |= reach & across | shown & places_for(going_home & shown)
        if reach != talon:
            while leaving:
                played_at |= 1 << forecast.place[lowest_bit(leaving)]
                leaving &= leaving - 1
            opening = _opened_by(played_at) & ~opened_at & (1 << table.size) - 1
            opened_at |= opening
            while opening:
                reach |= 1 << table.talon[lowest_bit(opening)]
                opening &= opening - 1
    forecast.home = home
