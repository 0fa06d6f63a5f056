"""The simulated careful player, which plans on a *view*: a board with its unseen cards blank.

In the first pass it finds the best run of plays before the next card is dealt. After that it
knows the stock, and looks some turns ahead, or to the end once the reserves hide nothing.
It guesses how the reserves may lie, and shuns plays that would lock them in those guesses.
It plans again whenever it is shown a new card.
"""

import numpy as np

from boulevard.solver.compiled import Record, compiled, count_bits, inlined, inner, lowest_bit
from boulevard.solver.luck import random_below
from boulevard.solver.refill.beam import WON, begin, carry_on, write_line
from boulevard.solver.refill.locks import add_order
from boulevard.solver.refill.promise import WEIGHTS
from boulevard.solver.refill.table import (
    ALL_BUILT,
    DEAL,
    NEVER,
    NO_MOVE,
    UNSEEN,
    Table,
    after,
    first_of,
    list_plays,
    next_turn,
    set_out,
    stock_of,
)

HABITS = np.dtype(
    [
        ("weights", "f8", (3, WEIGHTS)),  # For the last pass, a middle one, and the first.
        ("first_turn", "i8"),
        ("reserves", "i8"),
    ],
    align=True,
)
_NARROW, _FORESIGHT = 3, 24  # The width and the turns of a plan that a new card may upset.
_WIDE = 56
_GUESSES = 48
_ALL_THE_WORK = 1 << 60


@compiled
def play_carefully(
    habits: Record,
    beam: Record,
    board: Record,
    view: Record,
    locks: Record,
    layout: Record,
    one_move: bool,
) -> int:
    """The first move if `one_move`, or else the foundations' heights at the end of the game."""
    table, turn = set_out(board, layout, habits.reserves)
    set_out(view, layout, habits.reserves)
    while True:
        _plan(habits, beam, board, view, locks, table, turn)
        if one_move:
            return int(beam.line[0]) if beam.moves else NO_MOVE
        if not beam.moves:
            return table.heights
        unseen = _unseen(habits, board, table, turn)
        for index in range(beam.moves):
            if beam.line[index] == DEAL:
                turn = next_turn(table.front, table.back, turn)
            else:
                table = after(board, table, turn, beam.line[index])
            if _unseen(habits, board, table, turn) != unseen:
                break


@inner
def _unseen(habits: Record, board: Record, table: Table, turn: int) -> tuple[int, int]:
    """The unseen places of the reserves, and the first of the stock or else -1."""
    hidden = 0
    for pile in range(board.reserves):
        left = table.reserved & board.places[pile]
        hidden |= left & left - 1
    front, back = stock_of(table.front, table.back, turn)
    return hidden, first_of(front, back) if turn & -128 == habits.first_turn else -1


@inlined
def _look(view: Record, board: Record, hidden: int, stock: int) -> None:
    for place in range(104):
        view.talon[place] = UNSEEN if 0 <= stock <= place else board.talon[place]
    faces = twice = 0
    for place in range(32):
        face = board.reserve[place]
        if hidden >> place & 1:
            faces, twice, face = faces | 1 << face, twice | faces & 1 << face, UNSEEN
        view.reserve[place] = view.buried[place] = face
    # With the whole stock seen, it knows which cards the reserves hide, but not in what order.
    while hidden and stock < 0:
        view.buried[lowest_bit(hidden)] = lowest_bit(faces)
        first = faces & -faces
        hidden, faces, twice = hidden & hidden - 1, faces ^ first & ~twice, twice & ~first


@inlined
def _guess(order: Record, view: Record, hidden: int, seed: int) -> None:
    """Writes in `order` the reserves as they might lie, by a Fisher-Yates shuffle."""
    for place in range(32):
        order[place] = view.buried[place]
    while hidden:
        place, others = lowest_bit(hidden), hidden
        for _ in range(random_below(seed, place, count_bits(hidden))):
            others &= others - 1
        other, hidden = lowest_bit(others), hidden & hidden - 1
        order[place], order[other] = order[other], order[place]


@inner
def _plan(
    habits: Record,
    beam: Record,
    board: Record,
    view: Record,
    locks: Record,
    table: Table,
    turn: int,
) -> None:
    """Puts its next moves in `beam.line`: at least one, if any is legal."""
    hidden, stock = _unseen(habits, board, table, turn)
    beam.moves = 0
    plays = list_plays(board, table, turn, False)
    if plays or (stock < 0 and table.heights != ALL_BUILT):
        _look(view, board, hidden, stock)
        locks.orders = locks.faces = 0
        for guess in range(0 if stock >= 0 else _GUESSES if hidden else 1):
            seed = random_below(beam.seed + table.heights, guess, 2**62)
            _guess(locks.face[locks.orders], view, hidden, seed)
            add_order(locks, view, table)
        for feature in range(WEIGHTS):
            beam.weights[0, feature] = habits.weights[0 if stock < 0 else 2, feature]
            beam.weights[1, feature] = habits.weights[1 if stock < 0 else 2, feature]
        knows_all = stock < 0 and not hidden
        beam.turns_left = -1 if knows_all else _FORESIGHT if stock < 0 else 0
        beam.width = _WIDE if knows_all else _NARROW
        begin(beam, view, locks, table, turn)
        outcome = carry_on(beam, view, locks, _ALL_THE_WORK)
        write_line(beam, view, table, turn)
        if outcome != WON and not knows_all:
            # The far end of a plan takes no account of what lies just beyond it.
            beam.moves = min(beam.moves, _FORESIGHT)
    if not beam.moves:
        can_deal = next_turn(table.front, table.back, turn) != NEVER
        beam.line[0] = DEAL if can_deal else board.plays[0]
        beam.moves = can_deal or plays > 0
