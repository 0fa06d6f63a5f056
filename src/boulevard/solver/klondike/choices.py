"""The choices that a search has to try at a table.

A *favour* is a step that can always wait until another step needs it: a card coming back from a
foundation, or a loose one coming down from the talon. A choice is one other step, after just the
favours that it needs, highest first.
"""

from boulevard.solver.compiled import Record, count_bits, inlined, inner, lowest_bit
from boulevard.solver.klondike.cards import next_in_suit, with_twins
from boulevard.solver.klondike.table import (
    Table,
    bare,
    can_come_back,
    empty_columns,
    face_up,
    fitting,
    go_down,
    go_home,
    read,
    spare,
    wanted,
    within_reach,
    write,
)

_OWED = 5


@inlined
def forced(layout: Record, table: Table) -> int:
    """The cards to send home without a thought: spare ones, and those that can come right back."""
    ends = face_up(layout, table) & bare(layout, table)
    # Taking any but a loose card from the talon changes which others can be reached.
    safe = spare(table) & (ends | table.talon & layout.loose)
    return int(wanted(layout, table.home) & (safe | ends & ~table.bases))


@inlined
def settled(layout: Record, table: Table) -> Table:
    """The table once no step is forced."""
    while True:
        cards = forced(layout, table)
        if not cards:
            return table
        table = go_home(layout, table, lowest_bit(cards))


@inlined
def _homeward(layout: Record, table: Table) -> int:
    """The cards whose going home is a choice, once they are bare."""
    loose, ready = table.talon & layout.loose, wanted(layout, table.home)
    while ready & loose:  # Loose cards go home only to make way for another.
        ready = ready & ~loose | next_in_suit(ready & loose)
    return ready & face_up(layout, table) | within_reach(layout, table, ready)


@inlined
def _downward(layout: Record, table: Table) -> int:
    """The cards whose going down is a choice, once they fit."""
    takers = with_twins(face_up(layout, table) | table.home | table.talon & layout.loose)
    cards = table.bases | within_reach(layout, table, (takers >> 4 | layout.kings) & ~layout.loose)
    # A card that can go home now can come down from there.
    cards &= ~(wanted(layout, table.home) & (table.talon | bare(layout, table)))
    waiting = layout.kings & (table.bases | table.talon | table.home)
    if count_bits(waiting) <= empty_columns(layout, table):
        cards &= ~(layout.floor & table.bases)  # Only a King has a use for an empty column.
    return int(cards)


@inlined
def _favours(layout: Record, table: Table, homeward: int, downward: int) -> int:
    """Every card that a choice may need as a favour, and some that none does."""
    covered = ~bare(layout, table)
    offered = table.home & ~spare(table) | table.talon & layout.loose
    favours = 0
    more = with_twins(homeward & ~table.talon | downward << 4) & covered & offered
    while more:
        favours |= more
        back = more & table.home
        needed = with_twins(more << 4) & covered | with_twins(back << 4) | next_in_suit(back)
        more = needed & offered & ~favours
    return favours


@inner
def list_choices(layout: Record, start: Table, rows: Record) -> int:
    """Writes the table after each choice to `rows`. Returns how many, or -1 if they do not fit."""
    homeward, downward = _homeward(layout, start), _downward(layout, start)
    favours = _favours(layout, start, homeward, downward)
    pending = layout.pending
    write(pending[0], start)
    pending[0, _OWED] = count = 0
    waiting = 1
    while waiting:
        waiting -= 1
        # The favours that no later step has yet needed are still owed a use.
        table, owed = read(pending[waiting]), pending[waiting, _OWED]
        if count + 52 > len(rows):
            return -1
        fits, ends = fitting(layout, table), bare(layout, table)
        cards = homeward & (ends | table.talon)
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            after = go_home(layout, table, card)
            # A favour may have put a lower card of its suit on a column.
            if (after.home ^ table.home) & ~table.talon != (1 << card) & ~table.talon:
                continue
            if not owed & ~(with_twins(1 << card) & ends & ~bare(layout, after)):
                write(rows[count], after)
                count += 1
        cards = favours & fits & (owed & -owed) - 1 | downward & fits
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            bit = 1 << card
            if table.home & bit and not can_come_back(table, card):
                continue
            after = go_down(layout, table, card)
            # The card that a step turns up is no use to that step.
            left_bare = bare(
                layout, Table(after.home, after.talon, table.hidden, table.bases & ~bit, 0)
            )
            unused = owed & ~(with_twins(bit << 4) & ~left_bare)
            if downward & bit:
                if not unused:
                    write(rows[count], after)
                    count += 1
                continue
            unused &= ~next_in_suit(bit & table.home)
            if unused < 256 << (card & ~3):  # Or else it is too high for any later step to need.
                write(pending[waiting], after)
                pending[waiting, _OWED] = unused | bit
                waiting += 1
    return count
