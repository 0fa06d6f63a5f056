"""Between the players' table and a program's exchange: a position in, and a move out."""

from boulevard.solver.compiled import Record, inlined, inner
from boulevard.solver.exchange import (
    FOUNDATION,
    NO_MARK,
    SUIT_MARKS,
    TABLEAU,
    WASTE,
    answer_deal,
    answer_move,
    suit_at,
)
from boulevard.solver.klondike.cards import card_at
from boulevard.solver.klondike.players.table import GAP, HOME, reach_without, top_of_waste


@inner
def read_table(exchange: Record, table: Record) -> None:
    table.home = table.hidden = table.shown = table.tops = table.covers = table.feet = 0
    table.gaps = start = 0
    for column in range(exchange.piles):
        size, down = exchange.pile_size[column], exchange.face_down[column]
        under = 8 * column + down
        for depth in range(size):
            card = card_at(exchange, start + depth)
            if depth < down:
                table.buried[8 * column + depth] = card
                table.hidden |= 1 << card
            else:
                table.under[card], under = under, card
                table.shown |= 1 << card
                table.tops |= (depth == size - 1) << card
                table.covers |= (0 < depth == down) << card
                table.feet |= (depth == 0) << card
        table.gaps += size == 0
        start += size
    table.draw, table.size, table.dealt = exchange.draw, exchange.talon_size, exchange.dealt
    for place in range(start, exchange.cards):
        if place - start < table.size:
            table.talon[place - start] = card_at(exchange, place)
        else:
            table.home |= 1 << card_at(exchange, place)
    table.reach = reach_without(table, table.size, table.dealt)


@inlined
def _place_of(exchange: Record, card: int) -> int:
    place = 0
    while card_at(exchange, place) != card:
        place += 1
    return place


@inner
def _column_with(exchange: Record, card: int) -> int:
    """Counted from 1. For GAP, it is the first empty one."""
    place = 0 if card == GAP else _place_of(exchange, card)
    for column in range(exchange.piles):
        size = exchange.pile_size[column]
        if size == 0 if card == GAP else place < size:
            break
        place -= size
    return column + 1


@inner
def answer_first_step(exchange: Record, table: Record, move: int, gap: int) -> None:
    """The move, or a click on the stock if its card is not yet on show.

    A King goes to column `gap`, counted from 1, or with NO_MARK to the first empty one.
    """
    card, place = move >> 6 & 63, move & 63
    if table.shown >> card & 1:
        source, mark = TABLEAU, _column_with(exchange, card)
    elif table.home >> card & 1:
        source, mark = FOUNDATION, SUIT_MARKS[suit_at(exchange, _place_of(exchange, card))]
    elif top_of_waste(table) >> card & 1:
        source, mark = WASTE, NO_MARK
    else:
        answer_deal(exchange)
        return
    if place == HOME:
        answer_move(exchange, source, mark, FOUNDATION, NO_MARK)
    else:
        column = gap if place == GAP and gap else _column_with(exchange, place)
        answer_move(exchange, source, mark, TABLEAU, column)
