"""Deciding a by-twos position: runs the compiled search, and turns its plays into moves."""

from collections.abc import Callable

import numpy as np

from boulevard.rules.by_twos import ByTwos, ByTwosPosition
from boulevard.rules.position import DEAL
from boulevard.rules.shuffle import shuffled
from boulevard.solver.answer import Decision
from boulevard.solver.compiled import Record
from boulevard.solver.dealing import Dealer
from boulevard.solver.layout import cards_left, layout_of
from boulevard.solver.twins.playouts import PLAYOUTS
from boulevard.solver.twins.search import LOST, SEARCH, WON, begin, carry_on
from boulevard.solver.witness import Witness

_SWEEPS_BETWEEN_CHECKS = 100  # About a millisecond.


def decide(position: ByTwosPosition, must_stop: Callable[[], bool]) -> Decision:
    return _decide(layout_of(position), lambda: position, must_stop)


def decide_deal(rules: ByTwos, number: int, must_stop: Callable[[], bool]) -> Decision:
    """Deals by the rules only to replay a win: that takes a third as long as a search."""
    layout = Dealer(rules).deal(number)
    return _decide(layout, lambda: rules.start(shuffled(rules.cards, number)), must_stop)


def _decide(
    layout: Record, position: Callable[[], ByTwosPosition], must_stop: Callable[[], bool]
) -> Decision:
    search, game = np.empty(1, SEARCH)[0], np.empty(1, PLAYOUTS)[0]
    begin(search, game, layout)
    while not must_stop():
        outcome = carry_on(search, game, _SWEEPS_BETWEEN_CHECKS)
        if outcome == LOST:
            return "unwinnable", ()
        if outcome == WON:
            return "winnable", _replay(position(), game)
    return "unknown", ()


def _replay(position: ByTwosPosition, game: Record) -> tuple[str, ...]:
    """Makes the winning plays through the rules, dealing whenever the next is out of reach."""
    ids, goes_to_a = cards_left(position), game["may"][0].tolist()
    piles = zip(position.rules.sources, position.tableau, strict=True)
    sources = {card: name for name, pile in piles for card in pile}
    witness = Witness(position)
    for index in game["play_card"][: game["plays"]].tolist():
        source = sources.get(ids[index], "w")
        while source == "w" and witness.position.top(source) != ids[index]:
            witness.play(DEAL)
        witness.play(f"{source}-{'a' if goes_to_a[index] else 'b'}")
    return witness.winning_line()
