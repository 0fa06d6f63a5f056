"""How good a table looks. Scores only order the searches, so no verdict depends on them."""

import numpy as np

from boulevard.solver.compiled import Record, count_bits, inlined, lowest_bit
from boulevard.solver.klondike.table import Table, redeals_between

_WEIGHTS = np.array([(9, -11, 3, -6, -7, -28, -483), (5, -54, 42, -11, -51, -26, -394)], np.int16)
"""For draw one and for draw three, fitted so that a narrow beam wins in few passes."""
_HOME, _HIDDEN, _BASE, _DEPTH, _TALON, _WASTE, _REDEAL = range(7)


@inlined
def _depths(layout: Record, table: Table) -> int:
    """The sum of the squares of the columns' face-down counts."""
    total, bases = 0, table.bases
    while bases:
        depth = count_bits(layout.buried[lowest_bit(bases)])
        total += depth * depth
        bases &= bases - 1
    return total


@inlined
def search_score(layout: Record, parent: Table, table: Table) -> int:
    """Most for a table with few cards face down, in no deep pile."""
    score = 6 * count_bits(table.home) - 40 * count_bits(table.hidden)
    score -= 10 * count_bits(table.bases) + 4 * _depths(layout, table)
    if layout.loose or table.talon == parent.talon:
        return score
    ahead = table.dealt + 1 - parent.dealt
    return score + 30 - (80 if redeals_between(layout, parent, table) else 2 * ahead)


@inlined
def columns_score(layout: Record, table: Table) -> int:
    """The part of a beam's score that only a base's moving changes."""
    weights = _WEIGHTS[int(layout.draw > 1)]
    return int(
        weights[_HIDDEN] * count_bits(table.hidden)
        + weights[_BASE] * count_bits(table.bases)
        + weights[_DEPTH] * _depths(layout, table)
    )


@inlined
def dealing_score(layout: Record, table: Table, redeals: int) -> int:
    """The rest of it."""
    weights = _WEIGHTS[int(layout.draw > 1)]
    return int(
        weights[_HOME] * count_bits(table.home)
        + weights[_TALON] * count_bits(table.talon)
        + weights[_WASTE] * table.dealt
        + weights[_REDEAL] * redeals
    )
