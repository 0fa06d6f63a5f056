"""The two simulated players, as Python calls them. Importing this imports Numba."""

from collections.abc import Callable, Iterator

import numpy as np

from boulevard.rules.by_twos import LADDERS, ByTwos, ByTwosPosition
from boulevard.rules.position import DEAL
from boulevard.solver.compiled import Record
from boulevard.solver.dealing import Dealer
from boulevard.solver.layout import layout_of
from boulevard.solver.twins import table, tries
from boulevard.solver.twins.planning import new_mind


class Players:
    """Tries at a game's deals. Tries are numbered from 0, and one always comes out the same."""

    def __init__(self, rules: ByTwos) -> None:
        self._dealer, self._table, self._mind = Dealer(rules), _new_table(), new_mind()

    def casual_wins(self, deal: int, attempts: range) -> int:
        layout = self._dealer.deal(deal)
        return tries.count_casual_wins(self._table, layout, deal, attempts.start, len(attempts))

    def careful_wins(self, deal: int, attempt: int, to_the_end: bool = False) -> bool:
        """A try that is proved lost is cut short, unless it is to be played `to_the_end`."""
        layout = self._dealer.deal(deal)
        return tries.wins_carefully(self._table, self._mind, layout, deal, attempt, to_the_end)

    def casual_hopes(self, deals: range) -> Iterator[int]:
        """The deals that the casual player wins in a quick try or two, of negative numbers."""
        records = self._table, self._dealer.layout, self._dealer.fresh
        return _each(deals, tries.next_casual_hope, *records)

    def careful_hopes(self, deals: range) -> Iterator[int]:
        """The deals that are still winnable after a quick careful first pass."""
        records = self._table, self._mind, self._dealer.layout, self._dealer.fresh
        return _each(deals, tries.next_careful_hope, *records)


def careful_move(position: ByTwosPosition) -> str | None:
    """What the careful player would do, which does not depend on the cards it has not seen."""
    layout, stock_seen = layout_of(position), position.stock_pass > 1
    move = tries.careful_choice(_new_table(), new_mind(), layout, stock_seen)
    if move >= table.DEAL:
        return DEAL if move == table.DEAL else None
    ladder, source = divmod(move, 16)
    name = "w" if source == table.WASTE else [*position.rules.sources][source]
    return f"{name}-{[*LADDERS][ladder]}"


def _new_table() -> Record:
    return np.zeros(1, table.TABLE)[0]


def _each(deals: range, find_next: Callable[..., int], *records: object) -> Iterator[int]:
    deal = deals.start - 1
    while (deal := find_next(*records, deal + 1, deals.stop)) < deals.stop:
        yield deal
