"""Turning a line's steps into moves, for which it matters what each card lies on."""

import numpy as np

from boulevard.solver.compiled import Record, count_bits, inlined, inner, lowest_bit
from boulevard.solver.exchange import (
    FOUNDATION,
    NO_MARK,
    SUIT_MARKS,
    TABLEAU,
    WASTE,
    answer_deal,
    answer_move,
)
from boulevard.solver.klondike.cards import card_at, suit_of, with_twins
from boulevard.solver.klondike.line import (
    HOME,
    NEVER,
    NO_STEP,
    STRUCK,
    after_step,
    drop_detours,
    redeals_to_win,
    step_at,
)
from boulevard.solver.klondike.table import Table, go_home, read, spare, wanted

COLUMNS = np.dtype(
    [
        ("ends", "i8"),  # The last card of each column.
        ("filled", "i8"),  # A bit for each column that has any.
        ("number", "i8", 52),  # Each card's column, from 1,
        ("under", "i8", 52),  # the card that it lies on, as a set,
        ("over", "i8", 52),  # and the one that lies on it.
    ]
)


@inner
def _lay(columns: Record, card: int, number: int, onto: int) -> None:
    """Puts a card, with any that lie on it, on the end of a column."""
    columns.under[card] = onto
    if onto:
        columns.over[lowest_bit(onto)] = 1 << card
    columns.ends &= ~onto
    columns.filled |= 1 << number
    run = 1 << card
    while run:
        card = lowest_bit(run)
        columns.number[card], run = number, columns.over[card]
    columns.ends |= 1 << card


@inlined
def _lift(columns: Record, card: int) -> None:
    under = columns.under[card]
    if under:
        columns.over[lowest_bit(under)] = 0
    else:
        columns.filled &= ~(1 << columns.number[card])
    columns.ends = columns.ends & ~(1 << card) | under


@inlined
def _read_columns(exchange: Record, columns: Record) -> None:
    columns.ends = columns.filled = place = 0
    for card in range(52):
        columns.over[card] = 0
    for column in range(exchange.piles):
        onto = 0
        for _ in range(exchange.pile_size[column]):
            card = card_at(exchange, place)
            _lay(columns, card, column + 1, onto)
            onto, place = 1 << card, place + 1


@inlined
def _taker_of(columns: Record, line: Record, at: int, card: int) -> int:
    """Of two cards that would take one, the later to go home. None for a King."""
    takers = with_twins(16 << card) & columns.ends
    while takers & takers - 1:
        if line.steps[at] >= HOME:
            takers &= ~(1 << line.steps[at] - HOME)
        at += 1
    return int(takers)


@inner
def _move(
    exchange: Record, columns: Record, line: Record, at: int, table: Table, step: int
) -> None:
    card = step % HOME
    # Chosen before the card is lifted, so that it is not put back where it was.
    onto = 0 if step >= HOME else _taker_of(columns, line, at, card)
    number = columns.number[lowest_bit(onto)] if onto else lowest_bit(~(columns.filled | 1))
    if table.talon >> card & 1:
        source, mark = WASTE, NO_MARK
    elif table.home >> card & 1:
        source, mark = FOUNDATION, SUIT_MARKS[suit_of(card)]
    else:
        source, mark = TABLEAU, columns.number[card]
        _lift(columns, card)
    if step < HOME:
        _lay(columns, card, number, onto)
    target, target_mark = (TABLEAU, number) if step < HOME else (FOUNDATION, NO_MARK)
    answer_move(exchange, source, mark, target, target_mark)


@inlined
def _top_of_waste(layout: Record, table: Table, cards: int) -> int:
    """It, if it is one of the cards."""
    cards &= table.talon
    while cards and count_bits(table.talon & layout.earlier[lowest_bit(cards)]) + 1 != table.dealt:
        cards &= cards - 1
    return cards & -cards


@inlined
def _strike(line: Record, at: int, card: int) -> None:
    """Strikes out the rest of a card's steps, or else puts them back."""
    for later in range(at, line.count):
        if line.steps[later] % HOME == card:
            line.steps[later] ^= STRUCK


@inlined
def _sooner(layout: Record, line: Record, at: int, table: Table, cards: int) -> int:
    """A step home for one of the cards, if it can replace their steps to come at no cost."""
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        _strike(line, at, card)
        after = go_home(layout, table, card)
        redeals = redeals_to_win(layout, after, line, at, line.redeals)
        if redeals != NEVER:
            line.redeals = redeals
            drop_detours(layout, after, line, at)  # Some may have been for this card's sake.
            return card + HOME
        _strike(line, at, card)
    return NO_STEP


@inner
def answer_line(exchange: Record, layout: Record, line: Record, columns: Record) -> None:
    """Uses the line up. Cards go home ahead of it if they are spare, or to save moving a run."""
    _read_columns(exchange, columns)
    table, at = read(layout.start), 0
    drop_detours(layout, table, line, at)
    while table.home != layout.cards:
        while line.steps[at] < 0:
            at += 1
        planned = step_at(line, at)
        card = planned % HOME
        cover = columns.over[card] if planned >= HOME else 0
        ready = wanted(layout, table.home) & (-1 if cover else spare(table))
        ready = ready & columns.ends | _top_of_waste(layout, table, ready)
        is_next = planned >= HOME and (ready | columns.ends) >> card & 1
        step = NO_STEP if is_next else _sooner(layout, line, at, table, ready)
        if step == NO_STEP:
            if table.talon >> card & 1 and not _top_of_waste(layout, table, 1 << card):
                answer_deal(exchange)
                size = count_bits(table.talon)
                dealt = 0 if table.dealt == size else min(table.dealt + layout.draw, size)
                line.redeals -= dealt == 0
                table = Table(table.home, table.talon, table.hidden, table.bases, dealt)
                continue
            if cover:
                _move(exchange, columns, line, at, table, lowest_bit(cover))
            step, at = planned, at + 1
        _move(exchange, columns, line, at, table, step)
        table = after_step(layout, table, step)
