"""The facts about a table that its worth is judged from, just as a card is about to turn up.

A feature is a few small numbers taken together, and each of its values has a row of weights.
None names a suit, so that what is learnt of one holds for all.
"""

from math import prod

import numpy as np

from boulevard.solver.compiled import Record, count_bits, inlined, inner, lowest_bit
from boulevard.solver.klondike.cards import ACES, suit_up_to
from boulevard.solver.klondike.players.card_sets import KINGS, PACK, fitting_on, places_for
from boulevard.solver.klondike.players.forecast import FORECAST, LATER, NOW, make_forecast, when
from boulevard.solver.klondike.players.habits import keys_of
from boulevard.solver.klondike.players.table import UNKNOWN, talon_of

MOST_FEATURES = 288
FEATURES = np.dtype(
    [("forecast", FORECAST), ("count", "i8"), ("rows", "u2", MOST_FEATURES)], align=True
)

Feature = tuple[int, int, int, int, int]
_starts = [0]


def _feature(first: int, second: int = 1, third: int = 1, fourth: int = 1) -> Feature:
    """Takes how many values each number has. The last value stands for any greater one too."""
    _starts.append(_starts[-1] + prod((first, second, third, fourth)))
    return _starts[-2], first, second, third, fourth


# Of each card that has yet to find a place. It is hidden, in the talon, a cover or a foot.
_WAY_ACROSS = _feature(4, 4, 13)  # With where its twin is, and the two cards that it may lie on.
_WAY_HOME = _feature(4, 4, 3, 2)  # With where the lower cards of its suit are.
_RANK = _feature(4, 13, 3)  # With when it fits somewhere.
# Of each column, by its depth of hidden cards or by rank.
_COVER_MOVES = _feature(6, 4, 2)
_COVER_WAITS = _feature(6, 3, 3)  # For how many hidden cards, to go across or home.
_COVER_RANK = _feature(13, 4)
_TOP = _feature(13, 3)  # With how many hidden cards it would take.
# Of the whole table.
_TURNING = _feature(6, 3)  # The depth under the new card, and the other covers that can move.
_HIDDEN = _feature(22)
_GAPS = _feature(3, 3, 3)
_ROOM_FOR_KINGS = _feature(5, 3)
_FREE_COVERS = _feature(4, 4)
_HIDDEN_THAT_FIT = _feature(9, 3)
_GOING_HOME = _feature(14)
_STUCK_IN_TALON = _feature(20)
_TALON = _feature(25)
# Of each card in the talon, and of each three. In draw one, their order means nothing.
ROWS_IN_DRAW_ONE = _starts[-1]
_TALON_TIMES = _feature(4, 4, 4, 2)  # When it fits and is reached, and whether it helps a cover.
_TALON_PLACE = _feature(24, 2)
_TALON_RANK = _feature(3, 13, 2)
_THREE = _feature(27, 3)  # When each of them fits, and how many earlier cards can be played.
ROWS = _starts[-1]

_UNORDERED = np.array([0, 1, 1, 2, 3, 4, 5, 6, 3, 5, 4, 6, 7, 8, 8, 9], np.uint8)
"""One number for two twins' states, whichever has which. A state has a bit in each of two pairs."""


@inlined
def _note(features: Record, feature: Feature, a: int, b: int, c: int, d: int) -> None:
    start, first, second, third, fourth = feature
    row = (min(a, first - 1) * second + min(b, second - 1)) * third + min(c, third - 1)
    features.rows[features.count] = start + row * fourth + min(d, fourth - 1)
    features.count += 1


@inlined
def _roughly_when(forecast: Record, card: int) -> int:
    """Now, later or never."""
    return int(2 - (forecast.fits[NOW] >> card & 1) - (forecast.fits[LATER] >> card & 1))


@inlined
def _note_cards(features: Record, table: Record, hidden: int, talon: int) -> None:
    waiting, shown = (table.covers | table.feet & ~KINGS) & PACK, table.shown
    feet, tops, cards = table.feet, table.tops, hidden | talon | waiting
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        kind = (talon >> card & 1) + (waiting >> card & 1) * (2 + (feet >> card & 1))
        twin = ((hidden | waiting) >> (card ^ 1) & 1) + 2 * ((talon | waiting) >> (card ^ 1) & 1)
        above = (card & ~1) + 4
        places = _UNORDERED[(tops | talon) >> above & 3 | ((hidden | talon) >> above & 3) << 2]
        if (KINGS | ACES) >> card & 1:
            places = 10 if card < 4 else 11 + (table.gaps > 0)
        _note(features, _WAY_ACROSS, kind, twin, places, 0)
        lower = suit_up_to(card) ^ 1 << card
        down, to_deal = count_bits(lower & hidden), count_bits(lower & talon)
        _note(features, _WAY_HOME, kind, down, to_deal, count_bits(lower & shown))
        _note(features, _RANK, kind, card >> 2, _roughly_when(features.forecast, card), 0)


@inlined
def _note_columns(features: Record, table: Record, hidden: int) -> None:
    covers, tops = table.covers & PACK, table.tops & PACK
    while covers:
        card = lowest_bit(covers)
        covers &= covers - 1
        depth = (table.under[card] & 7) - 1
        _note(features, _COVER_MOVES, depth, when(features.forecast.fits, card), card // 48, 0)
        places, lower = places_for(1 << card) & hidden, suit_up_to(card) & hidden
        _note(features, _COVER_WAITS, depth, count_bits(places), count_bits(lower), 0)
        _note(features, _COVER_RANK, card >> 2, depth, 0, 0)
    while tops:
        card = lowest_bit(tops)
        tops &= tops - 1
        _note(features, _TOP, card >> 2, count_bits(fitting_on(1 << card) & hidden), 0, 0)


@inlined
def _note_table(features: Record, table: Record, hidden: int, talon: int) -> None:
    forecast, covers = features.forecast, table.covers
    fits, down, kings = forecast.fits[LATER], count_bits(hidden), count_bits(hidden & KINGS)
    free = count_bits(covers & fits)
    _note(features, _TURNING, table.under[UNKNOWN] & 7, free, 0, 0)
    _note(features, _HIDDEN, down, 0, 0, 0)
    _note(features, _GAPS, table.gaps, count_bits(covers & KINGS), count_bits(talon & KINGS), 0)
    _note(features, _ROOM_FOR_KINGS, table.gaps + count_bits(table.feet & KINGS), kings, 0, 0)
    _note(features, _FREE_COVERS, count_bits(covers & forecast.fits[NOW]), free, 0, 0)
    _note(features, _HIDDEN_THAT_FIT, 8 * count_bits(hidden & fits) // down, free, 0, 0)
    _note(features, _GOING_HOME, count_bits(forecast.home) >> 1, 0, 0, 0)
    _note(features, _STUCK_IN_TALON, count_bits(talon & ~(fits & forecast.reach[LATER])), 0, 0, 0)
    _note(features, _TALON, table.size, 0, 0, 0)


@inlined
def _note_talon(features: Record, table: Record) -> None:
    forecast, (across, home) = features.forecast, keys_of(table)
    plays = forecast.fits[LATER] & forecast.reach[LATER]
    three = plays_before = plays_so_far = 0
    for place in range(table.size):
        card, third = table.talon[place], place % 3
        fits, reached = when(forecast.fits, card), when(forecast.reach, card)
        kind = 3 if place == table.size - 1 else third
        _note(features, _TALON_TIMES, kind, fits, reached, (across | home) >> card & 1)
        _note(features, _TALON_PLACE, place, forecast.fits[NOW] >> card & 1, 0, 0)
        _note(features, _TALON_RANK, third, card >> 2, forecast.reach[LATER] >> card & 1, 0)
        three = 3 * three + _roughly_when(forecast, card)
        plays_so_far += plays >> card & 1
        if third == 2:
            _note(features, _THREE, three, plays_before, 0, 0)
            three, plays_before = 0, plays_so_far


@inner
def list_features(features: Record, table: Record) -> None:
    """The card that is turning up is UNKNOWN, and is still one of the hidden cards."""
    hidden, talon, features.count = table.hidden & PACK, talon_of(table), 0
    make_forecast(features.forecast, table)
    _note_cards(features, table, hidden, talon)
    _note_columns(features, table, hidden)
    _note_table(features, table, hidden, talon)
    if table.draw > 1:
        _note_talon(features, table)
