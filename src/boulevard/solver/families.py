"""Which compiled code serves which game. Each module is imported only when it is wanted."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Protocol, cast

from boulevard.rules.by_twos import ByTwos
from boulevard.rules.games import deal, rules_of
from boulevard.rules.position import Position, Rules
from boulevard.solver.answer import Decision

EXAMPLES = {"twins": "boulevard", "refill": "boulevard-refill", "klondike": "klondike"}
"""A game of each family."""


class Players(Protocol):
    """The two simulated players of one game. A numbered try always comes out the same."""

    def casual_wins(self, deal: int, attempts: range) -> int: ...

    def careful_wins(self, deal: int, attempt: int) -> bool: ...


def family_of(rules: Rules) -> str:
    if isinstance(rules, ByTwos):
        return "refill" if rules.refill else "twins"
    return "klondike"


def decide(position: Position, must_stop: Callable[[], bool]) -> Decision:
    return cast(Decision, _module(position.rules, "deciding").decide(position, must_stop))


def deal_decider(game: str) -> Callable[[int, Callable[[], bool]], Decision]:
    """`decide` for a game's numbered deals, by the family's own `decide_deal` if it has one."""
    rules = rules_of(game)
    if decide_deal := getattr(_module(rules, "deciding"), "decide_deal", None):
        return partial(decide_deal, rules)
    return lambda number, must_stop: decide(deal(number, game), must_stop)


def players_of(game: str) -> Players:
    rules = rules_of(game)
    return cast(Players, _module(rules, "players").Players(rules))


def careful_move(position: Position) -> str | None:
    """What the careful player would do, which does not depend on the cards it has not seen."""
    return cast(str | None, _module(position.rules, "players").careful_move(position))


def _module(rules: Rules, name: str) -> ModuleType:
    return import_module(f"boulevard.solver.{family_of(rules)}.{name}")
