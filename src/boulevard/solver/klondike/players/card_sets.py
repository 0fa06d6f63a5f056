"""What the players ask about sets of cards, which are words in the numbering of `cards`."""

from boulevard.solver.compiled import inlined, lowest_bit
from boulevard.solver.klondike.cards import ACES, next_in_suit, with_twins

PACK = 2**52 - 1
TWOS, KINGS = ACES << 4, ACES << 48
BLACK = 0xC3C3C3C3C3C3C3 & PACK
_LOW_PAIRS = PACK // 5
_ACES_THREES_AND_SO_ON = 0x0F0F0F0F0F0F0F


@inlined
def fitting_on(cards: int) -> int:
    """The cards that may be put on any of `cards` in a column."""
    return with_twins(cards) >> 4


@inlined
def places_for(cards: int) -> int:
    """The cards that any of `cards` may be put on in a column."""
    return with_twins(cards) << 4 & PACK


@inlined
def previous_in_suit(cards: int) -> int:
    return (cards & _LOW_PAIRS) >> 2 | (cards & ~_LOW_PAIRS) >> 6


@inlined
def wanted_by(home: int) -> int:
    """The cards that the foundations take next."""
    return (next_in_suit(home) | ACES) & ~home & PACK


@inlined
def spare_given(home: int) -> int:
    """The cards that no column can need again, as in the rules' harmless moves."""
    both_home = ~with_twins(~home) & PACK
    return both_home << 4 & both_home << 8 | ACES | TWOS


@inlined
def black_first(cards: int) -> int:
    """The set with its bits in the order in which the players take cards: by rank, black first.

    Their ties and random picks follow that order, and so do the lists that they graded.
    """
    swapped = cards & ~_ACES_THREES_AND_SO_ON
    return cards ^ swapped | (swapped & _LOW_PAIRS) << 2 | swapped >> 2 & _LOW_PAIRS


@inlined
def first_of(cards: int) -> int:
    bit = lowest_bit(black_first(cards))
    return bit ^ bit >> 1 & 2
