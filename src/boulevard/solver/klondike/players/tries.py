"""Whole games by the simulated players. `start` is where they begin, and is left as it is."""

from boulevard.solver.compiled import Record, compiled
from boulevard.solver.klondike.players.careful import choose
from boulevard.solver.klondike.players.casual import list_taps, wins_casually
from boulevard.solver.klondike.players.table import NO_MOVE, is_as_good_as_won, play, sit_down
from boulevard.solver.luck import luck_of


@compiled
def count_casual_wins(table: Record, start: Record, deal: int, first: int, tries: int) -> int:
    wins = 0
    for attempt in range(first, first + tries):
        sit_down(table, start)
        wins += wins_casually(table, luck_of(deal, attempt))
    return wins


@compiled
def list_casual_choices(table: Record, start: Record) -> None:
    sit_down(table, start)
    list_taps(table)


@compiled
def wins_carefully(
    table: Record,
    start: Record,
    trial: Record,
    mind: Record,
    weights: Record,
    deal: int,
    attempt: int,
) -> bool:
    """It knows the stock from the start, since looking through it first changes nothing."""
    sit_down(table, start)
    while not is_as_good_as_won(table):
        move = choose(table, trial, mind, weights, luck_of(deal, attempt))
        if move == NO_MOVE:
            return False
        play(table, move)
    return True


@compiled
def careful_choice(
    table: Record, start: Record, trial: Record, mind: Record, weights: Record, luck: int
) -> int:
    sit_down(table, start)
    return choose(table, trial, mind, weights, luck)
