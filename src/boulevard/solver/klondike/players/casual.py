"""The casual player: any plainly useful move on show, at random, and else a turn of the stock."""

from boulevard.solver.compiled import Record, inner
from boulevard.solver.klondike.players.card_sets import KINGS, PACK, fitting_on, wanted_by
from boulevard.solver.klondike.players.table import list_moves, play
from boulevard.solver.luck import random_below


@inner
def wins_casually(table: Record, luck: int) -> bool:
    moves = idle_redeals = 0
    # The first redeal may end a pass that had a move in it; the second cannot.
    while idle_redeals < 2 and table.home != PACK:
        waste = 1 << table.talon[(table.dealt - 1) & 31] if table.dealt else 0
        across = waste | table.covers
        if across & KINGS and not table.gaps:
            across |= table.feet
        going_home = (waste | table.tops) & wanted_by(table.home)
        if going_home or across & (fitting_on(table.tops) | (KINGS if table.gaps else 0)):
            table.listed = 0
            list_moves(table, going_home, across, table.tops)
            moves, idle_redeals = moves + 1, 0
            play(table, table.moves[random_below(luck, moves, table.listed)])
        elif table.dealt < table.size:
            table.dealt = min(table.dealt + table.draw, table.size)
        else:
            table.dealt, idle_redeals = 0, idle_redeals + 1
    return bool(table.home == PACK)
