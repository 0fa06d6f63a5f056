"""A Klondike position in five numbers, and the single steps that change it.

Which twin a face-up card lies on is left out, since it never matters: when one twin is bare, the
run on the other can be moved across. So a step is a card going *home* to its foundation or *down*
onto some column, and a card in the stock or waste is taken directly if dealing can reach it.
"""

from typing import NamedTuple

import numpy as np

from boulevard.rules.klondike import KlondikePosition
from boulevard.solver.compiled import Record, count_bits, inlined, lowest_bit
from boulevard.solver.klondike.cards import (
    ACES,
    count_twins,
    next_in_suit,
    number_of,
    set_of,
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
        ("talon", "i8", 52),  # Its cards in order, each as a set.
        ("ordered", "i8"),  # How many of them, from the first, can be out of reach.
        ("loose", "i8"),  # The others, which can be taken at any time.
    ]
)
"""What stays the same throughout a search."""


def layout_of(position: KlondikePosition) -> Record:
    rules, layout = position.rules, np.zeros(1, LAYOUT)[0]
    under, buried, earlier = layout["under"], layout["buried"], layout["earlier"]
    kings = 15 << 4 * (rules.ranks - 1)
    hidden = bases = floor = talon = 0
    for column, face_down in zip(position.columns, position.face_down, strict=True):
        last = pile = 0
        for card in map(number_of, position.faces(column[: face_down + 1])):
            under[card], buried[card] = last, pile
            last = 1 << card
            floor |= 0 if pile else last
            pile |= last
        hidden, bases = hidden | pile ^ last, bases | last
    for index, card in enumerate(map(number_of, position.faces(position.talon))):
        layout["talon"][index], earlier[card] = 1 << card, talon
        talon |= 1 << card
    home = sum(set_of(position.faces(pile)) for pile in position.built)
    layout["start"] = Table(home, talon, hidden, bases & ~(kings & floor), position.dealt)
    layout["cards"], layout["kings"], layout["floor"] = (1 << 4 * rules.ranks) - 1, kings, floor
    layout["columns"], layout["draw"] = rules.columns, rules.draw
    layout["stops"] = sum(1 << size for size in range(0, 53, rules.draw))
    layout["ordered"] = len(position.talon)
    return loosened(layout, 0) if rules.draw == 1 else layout


def loosened(layout: Record, ordered: int) -> Record:
    """The game with all but the first cards of the talon loose. It is no harder to win."""
    easier = layout.copy()
    easier["ordered"], easier["loose"] = ordered, layout["talon"][ordered:].sum()
    return easier


@inlined
def read(row: Record) -> Table:
    return Table(row[0], row[1], row[2], row[3], row[4])


@inlined
def write(row: Record, table: Table) -> None:
    row[0], row[1], row[2], row[3], row[4] = table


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
def within_reach(layout: Record, table: Table) -> int:
    """The cards that dealing alone can bring to the top of the waste."""
    reach = last = place = 0
    stops = waste_sizes(layout, table.dealt)
    for index in range(layout.ordered):
        card = layout.talon[index] & table.talon
        place += card != 0
        reach |= card & -(stops >> place & 1)
        last = card if card else last
    return int(reach | last | table.talon & layout.loose)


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
    if talon & bit and (layout.draw == 1 or not layout.loose & bit):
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
