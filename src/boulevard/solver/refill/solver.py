"""The program that decides a position of a refilled game, by ever wider beams."""

from boulevard.solver.compiled import Record, inner
from boulevard.solver.layout import LAYOUT, read_layout
from boulevard.solver.protocol import FOUND, IMPOSSIBLE, OUT_OF_MEMORY, SEARCHING
from boulevard.solver.refill import beam as beams
from boulevard.solver.refill.answering import answer_line
from boulevard.solver.refill.locks import LOCKS, add_order, clear
from boulevard.solver.refill.scoring import WEIGHTS
from boulevard.solver.refill.table import BOARD, set_out
from boulevard.solver.refill.weights import SOLVER

RECORDS = LAYOUT, BOARD, LOCKS, beams.BEAM

_TABLES_A_STEP = 2500
_NARROWEST, _WIDENING = 4, 4
# Where narrow beams fail the ranking misleads, and a wide one would fill with tables much alike.
_WIDEST_CALM, _CALM_NOISE, _WILD_NOISE = 16, 0.01, 5.0


@inner
def begin(exchange: Record, layout: Record, board: Record, locks: Record, beam: Record) -> None:
    read_layout(exchange, layout)
    board.reserves = exchange.reserves
    table, _ = set_out(board, layout, board.reserves)
    clear(locks, True)
    for place in range(32):
        locks.face[0, place] = board.reserve[place]
    add_order(locks, board, table)
    for redeals in range(2):
        for feature in range(WEIGHTS):
            beam.weights[redeals, feature] = SOLVER[min(board.reserves, 1), redeals, feature]
    _begin_beam(exchange, layout, board, locks, beam, _NARROWEST)


@inner
def step(exchange: Record, layout: Record, board: Record, locks: Record, beam: Record) -> int:
    if not locks.orders:
        return IMPOSSIBLE
    outcome = beams.carry_on(beam, board, locks, _TABLES_A_STEP)
    if outcome == FOUND:
        table, turn = set_out(board, layout, board.reserves)
        beams.write_line(beam, board, table, turn)
        answer_line(exchange, board, table, turn, beam)
    elif outcome == IMPOSSIBLE and beam.dropped:
        fits = _begin_beam(exchange, layout, board, locks, beam, beam.width * _WIDENING)
        return SEARCHING if fits else OUT_OF_MEMORY
    return outcome


@inner
def _begin_beam(
    exchange: Record, layout: Record, board: Record, locks: Record, beam: Record, width: int
) -> bool:
    if not beams.make_room(beam, width, exchange.room):
        return False
    beam.seed, beam.turns_left = width, -1
    beam.noise = _CALM_NOISE if width <= _WIDEST_CALM else _WILD_NOISE
    table, turn = set_out(board, layout, board.reserves)
    beams.begin(beam, board, locks, table, turn)
    return True
