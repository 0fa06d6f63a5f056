"""A Klondike position in five numbers, and the single steps that change it.

Which twin a face-up card lies on is left out, since it never matters: when one twin is bare, the
run on the other can be moved across. So a step is a card going *home* to its foundation or *down*
onto some column, and a card in the stock or waste is taken directly if dealing can reach it.
"""

from typing import NamedTuple

import numpy as np

from boulevard.solver.compiled import Record, count_bits, inlined, inner, lowest_bit
from boulevard.solver.klondike.cards import (
    ACES,
    card_at,
    count_twins,
    next_in_suit,
    suit_up_to,
    with_twins,
)


class Table(NamedTuple):
    home: int
    talon: int
    hidden: int
    bases: int
    """The lowest face-up card of each column, but for Kings with nothing under them."""
    dealt: int


LAYOUT = np.dtype(
    [
        ("start", "i8", 5),  # The table to be decided.
        ("cards", "i8"),
        ("kings", "i8"),
        ("columns", "i8"),
        ("draw", "i8"),
        ("stops", "i8"),  # A bit for each size of the waste in a pass that takes no card.
        ("floor", "i8"),  # The cards that start with nothing under them.
        ("under", "i8", 52),  # The face-down card right under each card, as a set,
        ("buried", "i8", 52),  # and all of those under it.
        ("earlier", "i8", 52),  # The cards of the talon that are dealt before each.
        ("first", "i8", 53),  # The talon's first cards, by how many.
        ("loose", "i8"),  # The cards of the talon that can be taken at any time.
        ("pending", "i8", (8 * 52, 6)),  # Room to list choices: a favour leaves under 8 pending.
    ]
)
"""What every table of a position has in common. Only the last two fields ever change."""


@inner
def read_layout(exchange: Record, layout: Record) -> None:
    hidden = bases = floor = talon = home = place = 0
    for column in range(exchange.piles):
        last = pile = 0
        for depth in range(min(exchange.pile_size[column], exchange.face_down[column] + 1)):
            card = card_at(exchange, place + depth)
            layout.under[card], layout.buried[card] = last, pile
            last = 1 << card
            floor |= 0 if pile else last
            pile |= last
        hidden, bases = hidden | pile ^ last, bases | last
        place += exchange.pile_size[column]
    layout.first[0] = 0
    for index in range(exchange.talon_size):
        card = card_at(exchange, place + index)
        layout.earlier[card] = talon
        layout.first[index + 1] = talon = talon | 1 << card
    for built in range(place + exchange.talon_size, exchange.cards):
        home |= 1 << card_at(exchange, built)
    layout.cards, layout.kings = (1 << exchange.cards) - 1, ACES << exchange.cards - 4
    layout.columns, layout.draw, layout.floor = exchange.piles, exchange.draw, floor
    layout.loose = layout.stops = 0
    for size in range(exchange.talon_size // exchange.draw + 1):
        layout.stops |= 1 << size * exchange.draw
    bases &= ~(layout.kings & floor)
    write(layout.start, Table(home, talon, hidden, bases, exchange.dealt))


@inlined
def loosen(layout: Record, ordered: int) -> None:
    """Makes all but the first cards of the talon loose, which makes no game harder to win."""
    talon = read(layout.start).talon
    layout.loose = talon & ~layout.first[min(ordered, count_bits(talon))]


@inlined
def read(row: Record) -> Table:
    return Table(row[0], row[1], row[2], row[3], row[4])


@inlined
def write(row: Record, table: Table) -> None:
    row[0], row[1], row[2], row[3], row[4] = table


@inlined
def unmoved(table: Table) -> int:
    """The cards that still lie where they were dealt. No step adds to them."""
    return table.talon | table.hidden | table.bases


@inlined
def face_up(layout: Record, table: Table) -> int:
    """The face-up cards of the columns."""
    return int(layout.cards & ~(table.home | table.talon | table.hidden))


@inlined
def bare(layout: Record, table: Table) -> int:
    """The twins of which at least one is at the end of a column."""
    shown = face_up(layout, table)
    return with_twins(count_twins(shown) - (count_twins(shown & ~table.bases & ~layout.kings) << 4))


@inlined
def empty_columns(layout: Record, table: Table) -> int:
    return int(layout.columns - count_bits(table.bases | face_up(layout, table) & layout.kings))


@inlined
def fitting(layout: Record, table: Table) -> int:
    """The cards that some column would take."""
    return int(bare(layout, table) >> 4 | (layout.kings if empty_columns(layout, table) else 0))


@inlined
def wanted(layout: Record, home: int) -> int:
    """The cards that the foundations take next."""
    return int((next_in_suit(home) | ACES) & ~home & layout.cards)


@inlined
def can_come_back(table: Table, card: int) -> bool:
    return not next_in_suit(1 << card) & table.home


@inlined
def waste_sizes(layout: Record, dealt: int) -> int:
    """A bit for each size that dealing can give the waste, until the stock runs short."""
    return int(layout.stops | layout.stops << dealt)


@inlined
def within_reach(layout: Record, table: Table, cards: int) -> int:
    """Those of some cards that dealing alone can bring to the top of the waste."""
    if layout.draw == 1:
        return cards & table.talon
    ordered = table.talon & ~layout.loose
    stops = waste_sizes(layout, table.dealt) | 1 << count_bits(ordered)
    reach, cards = cards & table.talon & layout.loose, cards & ordered
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        reach |= (stops >> count_bits(ordered & layout.earlier[card]) + 1 & 1) << card
    return int(reach)


@inlined
def redeals_between(layout: Record, before: Table, after: Table) -> int:
    """1 if a step takes a card that this pass through the stock will not show, and otherwise 0."""
    if before.talon == after.talon:
        return 0
    ahead = after.dealt + 1 - before.dealt
    is_last = after.dealt == count_bits(after.talon)
    return int(ahead < 0 or not (is_last or layout.stops >> ahead & 1 != 0))


@inlined
def spare(table: Table) -> int:
    """The cards that no column needs once they can go home: whatever might lie on them could go
    home instead. The other colour is at most two ranks behind, and their own at most three."""
    lowest = lowest_bit(~table.home) & ~3
    behind = with_twins(~table.home & 15 << lowest)
    return (256 << lowest) - 1 | (0 if behind == 15 << lowest else behind << 8)


@inlined
def go_down(layout: Record, table: Table, card: int) -> Table:
    home, talon, hidden, bases, dealt = table
    bit = 1 << card
    if talon & ~layout.loose & bit:
        dealt = count_bits(talon & layout.earlier[card])
    elif bases & bit:
        turned = layout.under[card]
        hidden ^= turned
        bases ^= bit | turned & ~(layout.kings & layout.floor)
    return Table(home & ~bit, talon & ~bit, hidden, bases, dealt)


@inlined
def go_home(layout: Record, table: Table, card: int) -> Table:
    """Any lower cards of its suit that are still in the talon go first."""
    home, talon, hidden, bases, dealt = go_down(layout, table, card)
    suit = suit_up_to(card)
    return Table(home | suit, talon & ~suit, hidden, bases, dealt)
