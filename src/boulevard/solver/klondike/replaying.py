"""Turning steps into moves, by making them through the rules."""

from collections.abc import Iterator

import numpy as np

from boulevard.rules.cards import new_deck
from boulevard.rules.klondike import KlondikePosition
from boulevard.rules.klondike_columns import BUILDS_ON, rank_of
from boulevard.rules.position import DEAL
from boulevard.solver.compiled import Record
from boulevard.solver.klondike.cards import number_of
from boulevard.solver.klondike.tidying import HOME, is_a_win
from boulevard.solver.witness import Witness

_CARDS = {number_of(card): card for card in new_deck(1)}


def replay(position: KlondikePosition, layout: Record, steps: list[int]) -> tuple[str, ...]:
    witness = Witness(position)
    for at in range(len(steps)):
        if _cover_of(witness.position, steps[at]):
            steps = _with_bare_card_first(witness.position, layout, steps, at)
        for move in _moves_for(witness.position, steps[at:]):
            witness.play(move)
    return witness.winning_line()


def _cover_of(position: KlondikePosition, step: int) -> str | None:
    """The card that lies on one that is to go home."""
    card = position.deck.index(_CARDS[step % HOME])
    for column in position.columns:
        if step >= HOME and card in column[:-1]:
            return position.deck[column[column.index(card) + 1]]
    return None


def _with_bare_card_first(
    position: KlondikePosition, layout: Record, steps: list[int], at: int
) -> list[int]:
    """Puts off moving a run across, if another card can go home now. It often need never move."""
    ends = {number_of(position.deck[column[-1]]) + HOME for column in position.columns if column}
    for later, step in enumerate(steps[at:], at):
        sooner = [*steps[:at], step, *steps[at:later], *steps[later + 1 :]] if step in ends else []
        if sooner and step - HOME not in steps[later:] and is_a_win(layout, np.array(sooner)):
            return sooner
    return steps


def _moves_for(position: KlondikePosition, steps: list[int]) -> Iterator[str]:
    """The moves that make the first of the steps."""
    face, goes_home = _CARDS[steps[0] % HOME], steps[0] >= HOME
    card, source = position.deck.index(face), f"f{face[1].lower()}"
    if card in position.talon:
        source = "w"
        yield from [DEAL] * _clicks_to(position, position.talon.index(card) + 1)
    for name, column in zip(position.rules.column_names, position.columns, strict=True):
        if card in column:
            source = name
    if cover := _cover_of(position, steps[0]):
        yield f"{source}-{_column_for(position, cover, steps)}"
    yield f"{source}-{'f' if goes_home else _column_for(position, face, steps)}"


def _clicks_to(position: KlondikePosition, place: int) -> int:
    """How often to click on the stock for the waste to hold `place` cards."""
    dealt, size = position.dealt, len(position.talon)
    for clicks in range(2 * size + 2):
        if dealt == place:
            return clicks
        dealt = 0 if dealt == size else min(dealt + position.rules.draw, size)
    raise AssertionError("The solver's line takes a card that is out of reach")


def _column_for(position: KlondikePosition, face: str, steps: list[int]) -> str:
    """Of two columns that take a card, the one whose last card is the later to go home."""
    columns = dict(zip(position.rules.column_names, position.columns, strict=True))
    if rank_of(face) == position.rules.ranks:
        return next(name for name, column in columns.items() if not column)
    ends = {position.deck[column[-1]]: name for name, column in columns.items() if column}
    takers = [end for end in ends if face in BUILDS_ON[end]]
    return ends[max(takers, key=lambda end: steps.index(number_of(end) + HOME))]
