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
    next_turn,
    place_taken,
)


@inner
def answer_move(
    exchange: Record, board: Record, table: Table, turn: int, move: int
) -> tuple[Table, int]:
    """Adds the next move since the board was set out, and gives the table and turn after it."""
    if move == DEAL:
        answer_deal(exchange)
        return table, next_turn(table.front, table.back, turn)
    before, table = table, after(board, table, turn, move)
    pile = -1 if move >> 7 == WASTE else (move >> 7) - RESERVE
    if move >> 7 == SLOT:
        pile = board.reserves
        while board.slot[pile] != move >> 1:
            pile += 1
        refill = place_taken(before, table)
        board.slot[pile] = board.talon[refill] if refill >= 0 else UNSEEN
    answer_play(exchange, pile, move & 1)
    return table, turn
