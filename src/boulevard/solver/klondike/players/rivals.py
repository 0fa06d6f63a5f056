"""Choosing among plans, by looking one card further.

The few plans that the network likes best are *rivals*. For each card that might turn up at the end
of one, the best plan is found from there, and the rival that does best on average is chosen.
"""

import numpy as np

from boulevard.solver.compiled import Record, count_bits, inner, lowest_bit
from boulevard.solver.klondike.players.habits import harmless_move, wins_by_habit
from boulevard.solver.klondike.players.network import CERTAIN, chance_from
from boulevard.solver.klondike.players.plans import (
    MOST_NODES,
    PLANS,
    find_plans,
    is_stuck,
    pass_over_best,
)
from boulevard.solver.klondike.players.table import NO_MOVE, TABLE, copy_seen, look_at
from boulevard.solver.klondike.players.weights import weights_for

THINKING = -2
"""Neither a move nor NO_MOVE."""

_MOST_RIVALS = 5
_MARGIN = 44  # A plan whose odds trail the best by this much is no rival.
_NODES_A_CARD = 300
_NODES_A_THOUGHT = 5000  # About a millisecond.

_RIVAL = np.dtype(
    [
        ("table", TABLE),  # As its plan leaves it.
        ("first_move", "i8"),
        ("chance", "i8"),  # By the network alone.
        ("total", "i8"),  # Of the chances after each card that has been tried.
    ],
    align=True,
)

RIVALS = np.dtype(
    [
        ("nodes", "i8"),  # Searched so far.
        ("count", "i8"),
        ("current", "i8"),  # The one that is being looked at,
        ("cards", "i8"),  # and the set of hidden cards that have yet to be tried on it.
        ("each", _RIVAL, _MOST_RIVALS),
        ("trial", TABLE),
        ("plans", PLANS),
    ],
    align=True,
)


@inner
def start_of_best_plan(rivals: Record, table: Record, network: Record) -> int:
    """Gives a move, NO_MOVE, or THINKING if it must be called again. `count` begins as 0."""
    if rivals.count:
        return _look_past_rivals(rivals, table, network)
    harmless = harmless_move(table, table.reach)
    if harmless != NO_MOVE:
        return harmless
    find_plans(rivals.plans, table, network, MOST_NODES, True)
    rivals.nodes += rivals.plans.size
    if not rivals.plans.best:
        return NO_MOVE
    rivals.current, rivals.cards = 0, table.hidden
    return THINKING if _pick_rivals(rivals, table) else int(rivals.each[0].first_move)


@inner
def _pick_rivals(rivals: Record, table: Record) -> bool:
    """Gives whether they differ in their first move."""
    plans, do_differ = rivals.plans, False
    floor = plans.nodes[plans.best].odds - _MARGIN
    while plans.best and plans.nodes[plans.best].odds > floor and rivals.count < _MOST_RIVALS:
        node, rival = plans.nodes[plans.best], rivals.each[rivals.count]
        copy_seen(rival.table, node.table)
        rival.first_move, rival.chance = node.first_move, chance_from(node.odds)
        # The first opinion counts half as much as the look ahead, whose errors it evens out.
        rival.total = rival.chance * count_bits(table.hidden) // 2
        do_differ |= rival.first_move != rivals.each[0].first_move
        rivals.count += 1
        pass_over_best(plans)
    return do_differ


@inner
def _look_past_rivals(rivals: Record, table: Record, network: Record) -> int:
    enough = rivals.nodes + _NODES_A_THOUGHT
    while rivals.current < rivals.count:
        if rivals.nodes >= enough:
            return THINKING
        rival = rivals.each[rivals.current]
        rival.total += _chance_after(rivals, rival, lowest_bit(rivals.cards), network)
        rivals.cards &= rivals.cards - 1
        if not rivals.cards:
            rivals.current, rivals.cards = rivals.current + 1, table.hidden
    best = 0
    for n in range(rivals.count):
        if rivals.each[n].total > rivals.each[best].total:
            best = n
    return int(rivals.each[best].first_move)


@inner
def _chance_after(rivals: Record, rival: Record, card: int, network: Record) -> int:
    table, plans = rivals.trial, rivals.plans
    copy_seen(table, rival.table)
    look_at(table, card)
    if not table.hidden:
        return CERTAIN * wins_by_habit(table, weights_for(table.draw))
    find_plans(plans, table, network, _NODES_A_CARD, True)
    rivals.nodes += plans.size
    if plans.best:
        return chance_from(plans.nodes[plans.best].odds)
    return 0 if is_stuck(plans) else int(rival.chance) * 3 // 4  # A long plan may yet be found.
