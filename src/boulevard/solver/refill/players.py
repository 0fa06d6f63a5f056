"""The two simulated players, as Python calls them. Importing this imports Numba."""

import numpy as np

from boulevard.rules.by_twos import ByTwos, ByTwosPosition
from boulevard.solver.compiled import Record
from boulevard.solver.dealing import Dealer
from boulevard.solver.layout import layout_of
from boulevard.solver.luck import luck_of
from boulevard.solver.refill.beam import new_beam
from boulevard.solver.refill.careful import HABITS, play_carefully
from boulevard.solver.refill.casual import count_casual_wins
from boulevard.solver.refill.locks import LOCKS
from boulevard.solver.refill.naming import name_of
from boulevard.solver.refill.table import ALL_BUILT, BOARD, NO_MOVE
from boulevard.solver.refill.weights import CAREFUL

_LUCK = 0.2  # The most, in cards, by which its judgement of a table varies from try to try.


class Players:
    """Tries at a game's deals. Tries are numbered from 0, and one always comes out the same."""

    def __init__(self, rules: ByTwos) -> None:
        self._reserves, self._dealer = rules.reserves, Dealer(rules)
        self._board, self._mind = np.zeros(1, BOARD)[0], _Mind(rules)

    def casual_wins(self, deal: int, attempts: range) -> int:
        tries = deal, attempts.start, len(attempts)
        return count_casual_wins(self._board, self._dealer.deal(deal), self._reserves, *tries)

    def careful_wins(self, deal: int, attempt: int) -> bool:
        heights = self._mind.play(self._dealer.deal(deal), luck_of(deal, attempt), one_move=False)
        return heights == ALL_BUILT


def careful_move(position: ByTwosPosition) -> str | None:
    """What the careful player would do, which does not depend on the cards it has not seen."""
    move = _Mind(position.rules).play(layout_of(position), 0, one_move=True)
    return None if move == NO_MOVE else name_of(move, position)


class _Mind:
    """The careful player's habits, and its room to think."""

    def __init__(self, rules: ByTwos) -> None:
        self.habits, self.beam = np.zeros(1, HABITS)[0], new_beam()
        self.habits["weights"] = CAREFUL[rules.reserves > 0]
        self.habits["first_turn"] = -128 * (rules.passes - 1)
        self.habits["reserves"] = rules.reserves
        self.beam["luck"] = _LUCK
        self._board, self._view = np.zeros(2, BOARD)
        self._locks = np.zeros(1, LOCKS)[0]

    def play(self, layout: Record, seed: int, one_move: bool) -> int:
        self.beam["seed"] = seed
        records = self.habits, self.beam, self._board, self._view, self._locks
        return play_carefully(*records, layout, one_move)
