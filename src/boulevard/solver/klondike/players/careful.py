"""The careful player. It thinks a little at a time, so that it can be stopped.

It starts on the best plan, and without one it plays moves out on guessed layouts. It remembers
nothing between moves, so it could undo a bold move and make it again for ever. It therefore makes
one only after working out that its own next moves will turn up a card or take one from the talon.
"""

import numpy as np

from boulevard.solver.compiled import Record, inlined, inner
from boulevard.solver.klondike.players.habits import list_useful_moves
from boulevard.solver.klondike.players.network import network_for
from boulevard.solver.klondike.players.plans import MOST_NODES, find_plans
from boulevard.solver.klondike.players.playouts import PLAYOUTS, best_in_playouts
from boulevard.solver.klondike.players.rivals import RIVALS, THINKING, start_of_best_plan
from boulevard.solver.klondike.players.table import NO_MOVE, TABLE, copy_seen, play

_MOST_NODES_AHEAD = 20_000
"""A later move of the same run has less to work out, so it too stays within this."""
_NODES_A_MOVE = 500  # So that a circle of tiny searches is soon given up.

MIND = np.dtype(
    [
        ("makes_plans", "i8"),  # The player that grades the levels makes none.
        ("seed", "i8"),
        ("bold_move", "i8"),  # One that it would like to make, or NO_MOVE.
        ("ahead", TABLE),  # Where that move and its next ones lead.
        ("playouts", PLAYOUTS),
        ("rivals", RIVALS),
    ],
    align=True,
)


@inner
def begin_thinking(mind: Record, table: Record, makes_plans: bool, seed: int) -> None:
    mind.makes_plans, mind.seed, mind.bold_move = makes_plans, seed, NO_MOVE
    mind.rivals.count = mind.rivals.nodes = 0
    copy_seen(mind.ahead, table)


@inner
def think(mind: Record, table: Record) -> int:
    """Gives a move, NO_MOVE, or THINKING if it must be called again."""
    if mind.makes_plans and table.hidden:
        network = network_for(table.draw)  # Each function that did this would hold a copy of it.
        move = _safely(mind, table, start_of_best_plan(mind.rivals, mind.ahead, network))
        if move != NO_MOVE:
            return move
        plans = mind.rivals.plans
        find_plans(plans, table, network, MOST_NODES, False)
        if plans.best:
            return int(plans.nodes[plans.best].first_move)
    return best_in_playouts(table, mind.playouts, mind.seed)


@inner
def _safely(mind: Record, table: Record, move: int) -> int:
    """Takes its choice at `mind.ahead`. Gives NO_MOVE if it must do without bold moves."""
    if move in (THINKING, NO_MOVE):
        return move
    if mind.bold_move == NO_MOVE:
        if _is_useful(table, move):
            return move
        mind.bold_move = move
    if (mind.ahead.covers | mind.ahead.reach) >> (move >> 6) & 1:
        return int(mind.bold_move)
    if mind.rivals.nodes > _MOST_NODES_AHEAD:
        return NO_MOVE
    play(mind.ahead, move)
    mind.rivals.count, mind.rivals.nodes = 0, mind.rivals.nodes + _NODES_A_MOVE
    return THINKING


@inlined
def _is_useful(table: Record, move: int) -> bool:
    list_useful_moves(table, False)
    is_listed = False
    for n in range(table.listed):
        is_listed |= table.moves[n] == move
    return is_listed
