"""What the solver can tell a player about their own game."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event
from typing import Literal

from boulevard.play.game import Game
from boulevard.rules.position import Position
from boulevard.solver.answer import Answer
from boulevard.solver.solving import solve

Chance = Literal["yes", "no_longer", "never", "not_sure"]


@dataclass(frozen=True)
class Slip:
    """The move that lost a game that could be won."""

    after: int
    """How many moves came before it."""
    move: str
    better: str
    """A move from the same position that keeps the win."""
    is_exact: bool = True
    """If not, the position before it is the last that is known to be winnable."""


@dataclass(frozen=True)
class Advice:
    chance: Chance
    win: tuple[str, ...] = ()
    """If the chance is "yes", a line that wins."""
    slip: Slip | None = None


class Adviser:
    """Answers one question, within one time limit however many searches it takes.

    `advised` is the winning line, from the deal, of the last answer. Hints keep to it for as long
    as the player does: searching afresh each time could lead Klondike in circles.
    """

    def __init__(
        self, game: Game, seconds: float, cancel: Event | None = None, advised: Sequence[str] = ()
    ) -> None:
        self._game, self._cancel, self._end = game, cancel, time.monotonic() + seconds
        self._line, self.advised = game.line, list(advised)

    def chance(self) -> Advice:
        """Whether the game can still be won and, if not, whether it ever could."""
        now = self._solve(self._game.position, len(self._line))
        if now.verdict != "unwinnable":
            return Advice("yes" if now.verdict == "winnable" else "not_sure", now.moves)
        at_first = self._solve(self._game.start, 0)
        return Advice("never" if at_first.verdict == "unwinnable" else "no_longer")

    def slip(self) -> Advice:
        """The same, with the move that lost the game if there was one and it is found in time."""
        advice = self.chance()
        if advice.chance != "no_longer":
            return advice
        # Every position before a winnable one is winnable, so the slip can be found by halving.
        positions, line = self._game.positions(), self._line
        winnable, lost, win, is_exact = -1, len(line), advice.win, True
        while lost - winnable > 1:
            middle = (winnable + lost) // 2
            answer = self._solve(positions[middle], middle)
            if answer.verdict == "winnable":
                winnable, win = middle, answer.moves
            else:
                lost, is_exact = middle, answer.verdict == "unwinnable"
        if not win:
            return Advice("never" if is_exact else "no_longer")
        return Advice("no_longer", slip=Slip(winnable, line[winnable], win[0], is_exact))

    def _solve(self, position: Position, after: int) -> Answer:
        """The answer for the position that the game's first `after` moves lead to."""
        so_far = self._line[:after]
        if self.advised and self.advised[:after] == so_far:
            return Answer("winnable", tuple(self.advised[after:]), 0)
        answer = solve(position, max(0, self._end - time.monotonic()), self._cancel)
        if answer.verdict == "winnable":
            self.advised = [*so_far, *answer.moves]
        return answer
