"""What the solver can tell a player about their own game."""

import time
from dataclasses import dataclass
from threading import Event, Lock
from typing import Literal

from cachetools import LRUCache

from boulevard.play.game import Game
from boulevard.rules.position import Position
from boulevard.solver.answer import Answer
from boulevard.solver.solving import solve

Chance = Literal["yes", "no_longer", "never", "not_sure"]

_lock = Lock()
_wins: LRUCache[Position, tuple[str, ...]] = LRUCache(4096)
"""Lines that hints are following. Searching afresh each time could lead Klondike in circles."""


@dataclass(frozen=True)
class Slip:
    """The move that lost a game that could be won."""

    after: int
    """How many moves came before it."""
    move: str
    better: str
    """A move from the same position that keeps the win."""


@dataclass(frozen=True)
class Advice:
    chance: Chance
    win: tuple[str, ...] = ()
    """If the chance is "yes", a line that wins."""
    slip: Slip | None = None


class Adviser:
    """Answers one question, within one time limit however many searches it takes."""

    def __init__(self, game: Game, seconds: float, cancel: Event | None = None) -> None:
        self._game, self._cancel, self._end = game, cancel, time.monotonic() + seconds

    def chance(self) -> Advice:
        """Whether the game can still be won and, if not, whether it ever could."""
        now = self._solve(self._game.position)
        if now.verdict != "unwinnable":
            return Advice("yes" if now.verdict == "winnable" else "not_sure", now.moves)
        at_first = self._solve(self._game.start)
        return Advice("never" if at_first.verdict == "unwinnable" else "no_longer")

    def slip(self) -> Advice:
        """The same, with the move that lost the game if there was one and it is found in time."""
        advice = self.chance()
        if advice.chance != "no_longer":
            return advice
        # Every position before a winnable one is winnable, so the slip can be found by halving.
        positions, line = self._game.positions(), self._game.line
        winnable, lost, win = -1, len(line), advice.win
        while lost - winnable > 1:
            middle = (winnable + lost) // 2
            answer = self._solve(positions[middle])
            if answer.verdict == "unknown":
                return Advice("not_sure")
            if answer.verdict == "winnable":
                winnable, win = middle, answer.moves
            else:
                lost = middle
        if not win:
            return Advice("never")
        return Advice("no_longer", slip=Slip(winnable, line[winnable], win[0]))

    def _solve(self, position: Position) -> Answer:
        with _lock:
            win = _wins.get(position)
        if win is None:
            answer = solve(position, max(0, self._end - time.monotonic()), self._cancel)
            if answer.verdict != "winnable":
                return answer
            win = answer.moves
        if win:
            with _lock:
                _wins[position], _wins[position.play(win[0])] = win, win[1:]
        return Answer("winnable", win, 0)
