"""Sets of cards, each as one word. Card `4 * rank + suit` is a bit, from the Aces, black first."""

from collections.abc import Iterable

from boulevard.rules.cards import RANKS
from boulevard.solver.compiled import inlined

NUMBERS = {rank + suit: 4 * r + s for r, rank in enumerate(RANKS) for s, suit in enumerate("CSDH")}

PACK = 2**52 - 1
ACES, TWOS, KINGS = 15, 15 << 4, 15 << 48
_CLUBS = PACK // 15
_DIAMONDS = _CLUBS << 2
BLACK = _CLUBS * 3


def set_of(cards: Iterable[str]) -> int:
    return sum(1 << NUMBERS[card] for card in cards)


@inlined
def fitting_on(cards: int) -> int:
    """The cards that may be put on any of `cards` in a column."""
    pairs = cards | cards >> 1
    return ((pairs & _CLUBS) >> 2 | (pairs & _DIAMONDS) >> 6) * 3


@inlined
def places_for(cards: int) -> int:
    """The cards that any of `cards` may be put on in a column."""
    pairs = cards | cards >> 1
    return ((pairs & _CLUBS) << 6 | (pairs & _DIAMONDS) << 2) * 3 & PACK


@inlined
def wanted_by(home: int) -> int:
    """The cards that the foundations take next."""
    return (home << 4 | ACES) & ~home & PACK


@inlined
def spare_given(home: int) -> int:
    """The cards that no column can need again, as in the rules' harmless moves."""
    pairs = home & home >> 1 & (_CLUBS | _DIAMONDS)
    return places_for(pairs) & (pairs << 8) * 3 | ACES | TWOS
