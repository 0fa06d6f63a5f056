"""How the careful player weighs a play: by solving guesses at the cards that it has not seen."""

from typing import NamedTuple

import numpy as np

from boulevard.solver.compiled import Record, inner
from boulevard.solver.layout import LAYOUT
from boulevard.solver.luck import random_below
from boulevard.solver.protocol import IMPOSSIBLE
from boulevard.solver.twins.playouts import PLAYOUTS
from boulevard.solver.twins.search import SEARCH, begin, carry_on, narrow, push_way
from boulevard.solver.twins.table import WASTE, roll, write_layout

_MOST_GUESSES = 150
_ENOUGH_WINNABLE = 20
_CLEAR_LEAD = 4
_SWEEPS = 25  # A guess that survives this many is taken to be winnable.

_NOTES = np.dtype(
    [
        ("passed", "i8"),  # Plays that it has decided against.
        ("unseen", "i8"),
        ("places", "u1", 104),  # Where the unseen cards lie in the layout,
        ("faces", "u1", 104),  # and what they are, sorted so that their order is lost.
        ("unchecked", "i8", (_MOST_GUESSES, 3)),
    ],
    align=True,
)


class Mind(NamedTuple):
    """The careful player's working memory."""

    notes: Record
    layout: Record
    search: Record
    game: Record


def new_mind() -> Mind:
    return Mind(*(np.zeros(1, dtype)[0] for dtype in (_NOTES, LAYOUT, SEARCH, PLAYOUTS)))


@inner
def _forget_unseen(table: Record, mind: Mind, source: int) -> int:
    """Lays out what the player knows, and returns where the top card of `source` is."""
    notes, layout = mind.notes, mind.layout
    write_layout(table, layout)
    count = card = top = 0
    for pile in range(WASTE):
        for index in range(card, card + layout.pile_size[pile] - 1):
            notes.places[count] = index
            count += 1
        card += layout.pile_size[pile]
        top = card - 1 if pile == source else top
    card += layout.dealt
    for index in range(layout.cards if table.stock_seen else card, layout.cards):
        notes.places[count] = index
        count += 1
    for index in range(count):  # An insertion sort: Numba's own takes seconds to compile.
        face, at = layout.face[notes.places[index]], index
        while at and notes.faces[at - 1] > face:
            notes.faces[at] = notes.faces[at - 1]
            at -= 1
        notes.faces[at] = face
    notes.unseen = count
    return card - 1 if source == WASTE else top


@inner
def _guess(mind: Mind, seed: int) -> None:
    """Deals the unseen cards into their places, and begins a search."""
    notes, layout = mind.notes, mind.layout
    for index in range(notes.unseen):
        other = notes.places[random_below(seed, index + 1, index + 1)]
        layout.face[notes.places[index]] = layout.face[other]
        layout.face[other] = notes.faces[index]
    begin(mind.search, mind.game, layout)


@inner
def _survives(mind: Mind, straight: int, crossed: int, card: int, ladder: int) -> bool:
    """Whether the guess seems winnable with `card` going to that set."""
    face = np.int64(mind.layout.face[card])
    is_crossed = int(mind.game.twins[0, face] != card) ^ ladder
    if not (crossed if is_crossed else straight) >> face & 1:
        return False
    mind.search.depth = 0
    push_way(mind.search, straight, crossed, int(face), is_crossed)
    return carry_on(mind.search, mind.game, _SWEEPS) != IMPOSSIBLE


@inner
def is_worth_playing(table: Record, mind: Mind, move: int) -> bool:
    """Whether as many guesses can be won with this play as with its card in the other set."""
    card, ladder = _forget_unseen(table, mind, move & 15), move >> 4
    search, unchecked = mind.search, mind.notes.unchecked
    lead = winnable = waiting = 0
    for _ in range(_MOST_GUESSES if mind.notes.unseen > 1 else 1):
        seed = roll(table, 2**62)
        _guess(mind, seed)
        alive, straight, crossed = narrow(search, mind.game, search.nodes[0, 0], search.nodes[0, 1])
        if not alive:
            continue
        if _survives(mind, straight, crossed, card, ladder):
            # Whether the other set would do as well matters only once the play is behind.
            unchecked[waiting, 0], unchecked[waiting, 1] = seed, straight
            unchecked[waiting, 2] = crossed
            waiting, winnable = waiting + 1, winnable + 1
        elif _survives(mind, straight, crossed, card, 1 - ladder):
            lead, winnable = lead - 1, winnable + 1
        while lead < 0 and waiting:
            waiting -= 1
            _guess(mind, unchecked[waiting, 0])
            lead += not _survives(
                mind, unchecked[waiting, 1], unchecked[waiting, 2], card, 1 - ladder
            )
        if lead <= -_CLEAR_LEAD or winnable >= _ENOUGH_WINNABLE:
            break
    return lead >= 0
