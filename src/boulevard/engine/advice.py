"""What the solver can tell a player about their own game.

The adviser runs no search itself. It yields each one that it needs and is sent the result, so that
one piece of code serves Python and a browser, and either may stop it between searches.
"""

from typing import TYPE_CHECKING, Literal, TypedDict

from boulevard.engine.coach.coaching import Coach, Decision, habit_hint
from boulevard.engine.coach.reasons import Reason
from boulevard.engine.game import Game
from boulevard.engine.protocol import FOUND, Search, Verdict, verdict_of
from boulevard.engine.saved import Help

if TYPE_CHECKING:
    from collections.abc import Sequence

    from boulevard.engine.protocol import Searching

Question = Literal["verdict", "hint", "fair-hint", "show", "rewind", "review", "decisions"]
Chance = Literal["yes", "no_longer", "never", "not_sure"]

SECONDS = 3
"""For all the searches of one question."""
GLANCE, PATIENCE = 4, 280
"""The solver's steps for a first look at a position, and for a whole search for a slip."""
LONG_LOOK = 1500
"""For the position on the table, which must leave time to find an earlier win."""
NO_LIMIT = 1 << 29
_MOVES_BETWEEN_PAUSES = 50


class Slip(TypedDict):
    """The move that lost a game that could be won."""

    after: int
    """How many moves came before it."""
    move: str
    better: str
    """A move from the same position that keeps the win, and does as the reason advises."""
    is_exact: bool
    """If not, the position before it is the last that is known to be winnable."""
    reason: Reason | None
    """None unless it is exact."""


class Advice(TypedDict):
    """It gives away no more than was asked."""

    chance: Chance | None
    """None for a fair hint."""
    slip: Slip | None
    move: str | None
    """For a hint of either kind."""
    reason: Reason | None
    """Why that move."""
    is_by_habit: bool
    """Whether a fair hint follows the three habits."""
    decisions: list[Decision]
    """For "decisions", in the order of play."""
    win: list[str]
    """For "show": the moves that win from here."""
    help: Help | None
    """What it counts as. None if the player learns nothing."""


class Adviser:
    """Answers one question.

    `advised` is the winning line, from the deal, of the last answer. Hints keep to it for as long
    as the player does: searching afresh each time could lead Klondike in circles. `is_open` is
    whether every card is shown. `patience` is the steps for finding a slip. Judging it gets a
    quarter as many. `is_medium` is whether the player knows the deal to be of that level.
    """

    def __init__(
        self,
        game: Game,
        advised: "Sequence[str]" = (),
        is_open: bool = False,
        patience: int = PATIENCE,
        is_medium: bool = False,
    ) -> None:
        self._is_medium = is_medium
        self._game, self._line, self._steps, self._patience = game, game.line, 0, patience
        self._coach = Coach(is_open, patience // 4)
        self._advise(list(advised))

    def answer(self, question: Question) -> "Searching[Advice]":
        advice: Advice = {
            "chance": None,
            "slip": None,
            "move": None,
            "reason": None,
            "is_by_habit": False,
            "decisions": [],
            "win": [],
            "help": None,
        }
        position = self._game.position
        if question == "fair-hint" and self._is_medium and (move := habit_hint(position)):
            advice["move"], advice["is_by_habit"] = move, True
            advice["reason"] = self._coach.fair_hint(position, move)
        elif question == "fair-hint":
            found = yield Search("hints", position, NO_LIMIT)
            if found and found["outcome"] == FOUND:
                advice["move"] = move = found["moves"].strip()
                advice["reason"] = self._coach.fair_hint(position, move)
        elif question in ("rewind", "review", "decisions"):
            advice["chance"], advice["slip"] = yield from self._slip()
        else:
            advice["chance"] = yield from self._chance()
        win = self.advised[len(self._line) :] if advice["chance"] == "yes" else []
        if question == "show":
            advice["win"] = win
        elif question == "hint" and win:
            advice["reason"], win = yield from self._coach.hint(position, win)
            advice["move"] = win[0]
            self._advise(self._line + win)
        elif question == "decisions":
            advice["decisions"] = yield from self._decisions(advice["slip"])
        if advice["chance"] != "not_sure" or advice["slip"]:
            is_verdict = question in ("verdict", "review", "decisions") and not advice["decisions"]
            advice["help"] = "verdicts" if is_verdict else "hints"
        return advice

    def _decisions(self, slip: Slip | None) -> "Searching[list[Decision]]":
        why = slip["reason"] if slip else None
        made = self._line[: max(self._kept, 0) + bool(why)]
        decisions = yield from self._coach.decisions(self._game.start, self.advised, made)
        if slip and why:
            # A card's decision counts once, and a wrong one where it went wrong.
            deck = self._game.start.deck
            face = deck[why["cards"][0]]
            decisions = [it for it in decisions if deck[it["reason"]["cards"][0]] != face]
            decisions.append(
                {"after": slip["after"], "move": slip["move"], "kept_the_win": False, "reason": why}
            )
        return decisions

    def _chance(self) -> "Searching[Chance]":
        """Whether the game can still be won and, if not, whether it ever could."""
        now = yield from self._decide(len(self._line), NO_LIMIT)
        if now != "unwinnable":
            return "yes" if now == "winnable" else "not_sure"
        at_first = (yield from self._decide(0, NO_LIMIT)) if self._line else now
        return "never" if at_first == "unwinnable" else "no_longer"

    def _slip(self) -> "Searching[tuple[Chance, Slip | None]]":
        """The same, with the move that lost the game, or else the earliest that may have.

        A game that is not known to be lost has a slip too, but its chance stays "not_sure".
        """
        line = self._line
        now = yield from self._decide(len(line), LONG_LOOK)
        if now == "winnable":
            return "yes", None
        end = self._steps + self._patience
        doubts = list(range(len(line) + (now == "unknown")))
        # Most searches cost less than finding every choice, so a few come first.
        doubts = yield from self._narrow(doubts, GLANCE, min(end, self._steps + 2 * GLANCE))
        doubts = yield from self._narrow((yield from self._choices(doubts)), GLANCE, end)
        if doubts and not self.advised:
            earliest = yield from self._decide(doubts[0], NO_LIMIT)
            doubts = [] if earliest == "unwinnable" else doubts
        # A search cannot be resumed, so further rounds would waste more steps than they saved.
        doubts = yield from self._narrow(doubts, self._patience, end)
        chance: Chance = "not_sure" if len(line) in doubts else "no_longer"
        if not self.advised:
            return chance if doubts else "never", None
        if (kept := self._kept) == len(line):
            return "yes", None
        why, win = None, self.advised[kept:]
        if not doubts:
            why, win = yield from self._coach.slip(self._game.position_after(kept), line[kept], win)
            self._advise(line[:kept] + win)
        return chance, {
            "after": kept,
            "move": line[kept],
            "better": win[0],
            "is_exact": not doubts,
            "reason": why,
        }

    def _choices(self, counts: list[int]) -> "Searching[list[int]]":
        """Without those where the move was forced, which are as good as the position after it."""
        choices: list[int] = []
        position = self._game.position_after(counts[0]) if counts else self._game.start
        for count in counts:  # They follow one another.
            if count == len(self._line):
                return choices + [count]
            if len(position.legal_moves) > 1:
                choices.append(count)
            position = position.play(self._line[count])
            if (count + 1) % _MOVES_BETWEEN_PAUSES == 0:
                yield None
        return choices

    def _narrow(self, doubts: list[int], steps: int, end: int) -> "Searching[list[int]]":
        """Those of `doubts` that are left after searches of up to `steps`, until step `end`.

        Every position before a winnable one is winnable, and every one after a lost one is lost,
        so it halves. Round any that stay undecided, it halves what lies on either side.
        """
        undecided: list[int] = []
        while True:
            doubts = [n for n in doubts if n > self._kept]
            undecided = [n for n in undecided if n in doubts]
            untried = doubts
            if undecided:
                earlier = doubts[: doubts.index(min(undecided))]
                untried = earlier or doubts[doubts.index(max(undecided)) + 1 :]
            if not untried or self._steps >= end:
                return doubts
            middle = untried[len(untried) // 2]
            verdict = yield from self._decide(middle, min(steps, end - self._steps))
            if verdict == "unwinnable":
                doubts = doubts[: doubts.index(middle)]
            elif verdict == "unknown":
                undecided.append(middle)

    def _decide(self, after: int, steps: int) -> "Searching[Verdict]":
        """The verdict on the position that the game's first `after` moves lead to."""
        if after <= self._kept:
            return "winnable"
        position = self._game.position_after(after)
        if position.is_won:
            self._advise(self._line[:after])
            return "winnable"
        found = yield Search("solver", position, steps)
        assert found is not None
        self._steps += found["steps"]
        moves = found["moves"].split()
        verdict = verdict_of(position, found["outcome"], moves)
        if verdict == "winnable":
            self._advise(self._line[:after] + moves)
        return verdict

    def _advise(self, win: list[str]) -> None:
        """Notes a winning line, and how far the game has kept to it: -1 if there is none."""
        line, kept = self._line, min(len(self._line), len(win))
        if line[:kept] != win[:kept]:
            kept = 0
            while line[kept] == win[kept]:
                kept += 1
        self.advised, self._kept = win, kept if win else -1
