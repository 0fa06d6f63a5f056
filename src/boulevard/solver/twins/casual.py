"""The simulated casual player: any play at random, and the stock only when there is none."""

from boulevard.solver.compiled import Record, count_bits, inner, lowest_bit
from boulevard.solver.twins.table import can_deal, deal, legal_plays, play, roll


@inner
def play_casually(table: Record, redeals: int) -> None:
    """Plays to the end of the game, or of the pass that leaves this many redeals."""
    while True:
        plays = legal_plays(table)
        if plays:
            if plays & (plays - 1):
                for _ in range(roll(table, count_bits(plays))):
                    plays &= plays - 1
            play(table, lowest_bit(plays))
        elif table.stock < table.end or (table.redeals > redeals and can_deal(table)):
            deal(table)
        else:
            return
