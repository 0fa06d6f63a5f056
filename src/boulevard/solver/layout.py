"""A by-twos position as numbers, for compiled code.

A *face* is a card's identity, shared with its twin: 13 * suit + its step on set A's ladder.
A *rung* is a place on a foundation: 16 * pile + step, where pile is 2 * suit + set.
"""

import numpy as np

from boulevard.rules.by_twos import LADDERS, ByTwosPosition
from boulevard.rules.cards import SUITS
from boulevard.solver.compiled import Record, inlined

FACES = {
    rank + suit: 13 * index + step
    for index, suit in enumerate(SUITS)
    for step, rank in enumerate(LADDERS["a"])
}
MOST_PILES = 16

LAYOUT = np.dtype(
    [
        ("face", "u1", 104),  # The cards left: each tableau pile, bottom first, then the talon.
        ("pile_size", "u1", MOST_PILES),  # The reserves, then the slots.
        ("height", "u1", 8),
        ("cards", "u1"),
        ("dealt", "u1"),
        ("redeals", "u1"),
    ]
)


@inlined
def rung_of(face: int, ladder: int) -> int:
    """Where a face goes in set A (0) or set B (1)."""
    return (face // 13 * 2 + ladder) * 16 + (face + 6 * ladder) % 13


def cards_left(position: ByTwosPosition) -> list[int]:
    """The ids of the cards that are not on a foundation, in a layout's order."""
    return [card for pile in position.tableau for card in pile] + list(position.talon)


def layout_of(position: ByTwosPosition) -> Record:
    rules, deck = position.rules, position.deck
    faces = bytes([FACES[deck[card]] for card in cards_left(position)])
    heights = bytearray([13] * 8)  # A suit that the game lacks is as good as built.
    for name, pile in zip(rules.foundations, position.built, strict=True):
        heights[2 * SUITS.index(name[1].upper()) + (name[0] == "b")] = len(pile)
    packed = bytearray(faces.ljust(104, b"\0"))
    packed += bytes(map(len, position.tableau)).ljust(MOST_PILES, b"\0") + heights
    packed += bytes([len(faces), position.dealt, rules.passes - position.stock_pass])
    return np.frombuffer(packed, LAYOUT)[0]
