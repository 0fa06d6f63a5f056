"""The compiled code's moves in the game's notation, which tells one slot from another."""

from boulevard.solver.compiled import Record, inner
from boulevard.solver.exchange import answer_deal
from boulevard.solver.layout import answer_play
from boulevard.solver.refill.table import (
    DEAL,
    RESERVE,
    SLOT,
    UNSEEN,
    WASTE,
    Table,
    after,
    first_of,
    next_turn,
)


@inner
def answer_line(exchange: Record, board: Record, table: Table, turn: int, search: Record) -> None:
    """Answers with a search's `moves` moves, from the table that the board was set out with."""
    for index in range(search.moves):
        move = search.line[index]
        if move == DEAL:
            answer_deal(exchange)
            turn = next_turn(table.front, table.back, turn)
            continue
        before, table = table, after(board, table, turn, move)
        pile = -1 if move >> 7 == WASTE else (move >> 7) - RESERVE
        if move >> 7 == SLOT:
            pile = board.reserves
            while board.slot[pile] != move >> 1:
                pile += 1
            refill = first_of(before.front ^ table.front, before.back ^ table.back)
            board.slot[pile] = board.talon[refill] if refill >= 0 else UNSEEN
        answer_play(exchange, pile, move & 1)
