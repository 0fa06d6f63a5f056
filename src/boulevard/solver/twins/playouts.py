"""Sixty-four playouts of one layout at once, one to each bit of a word: its *lane*.

A playout plays every card as early as it can. Lanes differ only in which sets each card may go
to. A card that may go to either is allowed to fill both rungs, so the playout is at least as far
on as any real game with those choices; where every card has one set, it is a real game.
"""

import numpy as np

from boulevard.solver.compiled import Record, count_bits, inlined, inner, lowest_bit
from boulevard.solver.layout import rung_of
from boulevard.solver.protocol import MOST_PILES

EVERY_LANE = -1
NO_CARD = 127

_MOST_PLAYS = 104 * 64
# Delays late in the game are the ones that lose it.
_LATENESS = ((np.arange(512) / 256) ** 8 * 2048).astype(np.int64)

PLAYOUTS = np.dtype(
    [
        ("may", "i8", (2, 128)),  # The lanes in which each card may go to set A, and to set B.
        ("gone", "i8", 128),
        ("free", "i8", 128),  # The lanes in which nothing covers a tableau card.
        ("reached", "i8", 128),  # The lanes in which every rung below this one is filled.
        ("rung", "u1", (2, 128)),
        ("twins", "u1", (2, 64)),  # Each face's cards.
        ("waiting", "u1", (2, 128)),  # Each rung's cards in the tableau.
        ("under", "u1", 128),
        ("tops", "u1", MOST_PILES),
        ("talon", "u1", 128),
        ("to_try", "u1", 256),  # Tableau cards that may have become playable: a stack.
        ("height", "u1", 8),
        ("first_in_talon", "i8"),
        ("cards", "i8"),
        ("dealt", "i8"),
        ("redeals", "i8"),
        ("plays", "i8"),
        ("play_lanes", "i8", _MOST_PLAYS),
        ("play_turn", "u2", _MOST_PLAYS),
        ("play_card", "u1", _MOST_PLAYS),
    ],
    align=True,
)


@inner
def lay_out(game: Record, layout: Record) -> None:
    """Readies `game`, a PLAYOUTS record, for playouts of `layout`."""
    for index in range(128):
        game.twins[index & 1, index >> 1] = NO_CARD
        game.waiting[0, index] = game.waiting[1, index] = NO_CARD
    card = 0
    for pile in range(MOST_PILES):
        game.tops[pile] = NO_CARD
        for _ in range(layout.pile_size[pile]):
            game.under[card], game.tops[pile] = game.tops[pile], card
            card += 1
    game.first_in_talon, game.cards = card, layout.cards
    game.dealt, game.redeals = layout.dealt, layout.redeals
    for pile in range(8):
        game.height[pile] = layout.height[pile]
    for card in range(layout.cards):
        face = layout.face[card]
        twin = int(game.twins[0, face] != NO_CARD)
        game.twins[twin, face] = card
        for ladder in range(2):
            game.rung[ladder, card] = rung = rung_of(face, ladder)
            if card < game.first_in_talon:
                game.waiting[twin, rung] = card


@inlined
def _offer(game: Record, card: int, lanes: int, turn: int, stack: int) -> tuple[int, int, int]:
    """Plays a card in those of `lanes` that can take it.

    Returns the lanes in which a rung was filled, those in which the card left, and the new size
    of the stack of tableau cards to try.
    """
    filled = fits = 0
    for ladder in range(2):
        rung = game.rung[ladder, card]
        here = lanes & game.may[ladder, card] & game.reached[rung]
        fits |= here
        new = here & ~game.reached[rung + 1]
        if new:
            filled |= new
            game.reached[rung + 1] |= new
            play = np.uint64(game.plays)
            game.play_lanes[play], game.play_turn[play], game.play_card[play] = new, turn, card
            game.plays += 1
            for twin in range(2):
                game.to_try[np.uint64(stack)] = wanted = game.waiting[twin, rung + 1]
                stack += (game.free[wanted] & new) != 0
    left = fits & ~game.gone[card]
    game.gone[card] |= left
    return filled, left, stack


@inlined
def _clear_tableau(game: Record, turn: int, stack: int) -> None:
    while stack:
        card = game.to_try[np.uint64(stack - 1)]
        _, left, stack = _offer(game, card, game.free[card], turn, stack - 1)
        game.to_try[np.uint64(stack)] = under = game.under[card]
        uncovered = left if under != NO_CARD else 0
        game.free[under] |= uncovered
        stack += uncovered != 0


@inlined
def _is_finished(game: Record, card: int) -> bool:
    """Whether no lane has any more use for a card."""
    for_a = game.may[0, card] & ~game.reached[game.rung[0, card] + 1]
    for_b = game.may[1, card] & ~game.reached[game.rung[1, card] + 1]
    return bool(for_a | for_b | ~game.gone[card] == 0)


@inlined
def _settle(game: Record, waste: int, lanes: int, turn: int, stack: int) -> int:
    """Plays all that will play in `lanes`, and returns the waste's new size."""
    while lanes:
        _clear_tableau(game, turn, stack)
        uncovered, lanes, stack, index = lanes, 0, 0, waste
        while uncovered and index:
            index -= 1
            card = game.talon[np.uint64(index)]
            filled, _, stack = _offer(game, card, uncovered, turn, stack)
            lanes |= filled
            uncovered &= game.gone[card]
        while waste and _is_finished(game, game.talon[np.uint64(waste - 1)]):
            waste -= 1
    return waste


@inner
def play_out(game: Record) -> int:
    """Plays every lane to its end, by `game.may`, and returns the lanes that won."""
    for index in range(128):
        game.gone[index] = game.free[index] = 0
        game.reached[index] = EVERY_LANE if index & 15 <= game.height[index >> 4] else 0
    game.plays = stack = turn = 0
    for top in game.tops:
        if top != NO_CARD:
            game.free[top], game.to_try[stack] = EVERY_LANE, top
            stack += 1
    size = game.cards - game.first_in_talon
    for index in range(size):
        game.talon[index] = game.first_in_talon + index
    waste, dealt = _settle(game, game.dealt, EVERY_LANE, turn, stack), game.dealt
    for redeals in range(game.redeals + 1):
        for index in range(dealt, size):
            card = game.talon[np.uint64(waste)] = game.talon[np.uint64(index)]
            waste += 1
            turn = redeals * 77 + card
            filled, left, stack = _offer(game, card, EVERY_LANE, turn, 0)
            if filled | left:
                waste = _settle(game, waste, filled | left, turn, stack)
        size, waste, dealt = waste, 0, 0
    won = EVERY_LANE
    for pile in range(8):
        won &= game.reached[16 * pile + 13]
    return won


@inner
def add_up_delays(game: Record, delays: Record) -> None:
    """Sums, for each lane of the last playouts, how late its cards were played."""
    shared = 0
    delays[:] = 0
    for play in range(game.plays):
        lanes, late = game.play_lanes[play], _LATENESS[game.play_turn[play]]
        if count_bits(lanes) > 32:  # Fewer steps to name the lanes that are left out.
            shared, lanes, late = shared + late, ~lanes, -late
        while lanes:
            delays[np.uint64(lowest_bit(lanes))] += late
            lanes &= lanes - 1
    for lane in range(64):
        delays[lane] += shared
