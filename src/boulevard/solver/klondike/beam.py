"""A beam search for a win with fewer passes through the stock than the best so far.

It proves nothing when it fails. On its own it tends to use up a place that a later card needs, so
once some line is known to win, it is marked down for doing what that line did not dare.
"""

import numpy as np

from boulevard.solver.compiled import Record, inlined, inner, lowest_bit
from boulevard.solver.klondike.cards import with_twins
from boulevard.solver.klondike.choices import list_choices, settled
from boulevard.solver.klondike.line import HOME, NO_STEP, after_step, step_at, take_path
from boulevard.solver.klondike.scoring import columns_score, dealing_score
from boulevard.solver.klondike.table import Table, face_up, read, redeals_between, unmoved, write

_WIDEST = 96
_LAYERS = 54  # Each has fewer unmoved cards than the last.
_PARENT, _REDEALS, _RISK = 5, 6, 7
_LOWEST = -(1 << 30)

BEAM = np.dtype(
    [
        ("width", "i8"),  # The most tables in a layer,
        ("most_alike", "i8"),  # and the most of those with the same bases.
        ("caution", "i8"),  # What a risky step takes off the score.
        ("count", "i8"),  # Of the tables in the layer being filled.
        ("bar", "i8"),  # A score that is too low to get in.
        ("scores", "i8", _WIDEST),
        ("rivals", "i8", 52),  # The cards that want its place, and that the line moves first.
        ("takers", "i8", 52),  # Those that it could lie on, and that the line first sends home.
        ("choices", "i8", (512, 7)),
        ("tables", "i8", (_LAYERS, _WIDEST, 8)),
    ]
)


@inlined
def _learn_from(beam: Record, layout: Record, line: Record) -> None:
    for card in range(52):
        beam.rivals[card] = beam.takers[card] = 0
    table = read(layout.start)
    for at in range(line.count):
        step = step_at(line, at)
        if step != NO_STEP:
            before, table = table, after_step(layout, table, step)
            card = step % HOME
            bit = 1 << card
            if unmoved(before) & bit:
                alike = layout.kings if layout.kings & bit else with_twins(bit)
                beam.rivals[card] = alike & ~unmoved(before)
                beam.takers[card] = with_twins(bit) << 4 & before.home


@inlined
def _is_risky(beam: Record, layout: Record, before: Table, table: Table) -> bool:
    """Whether a card has gone down sooner than the line would have let it."""
    down = (before.talon | before.bases) & face_up(layout, table) & ~table.bases
    if not down:
        return False
    card = lowest_bit(down)
    return bool(beam.rivals[card] & unmoved(table) | beam.takers[card] & ~table.home)


@inlined
def _slot_for(beam: Record, layer: Record, table: Table, score: int) -> int:
    """Where a table goes in the layer being filled, or -1 if the layer is better without it."""
    worst = worst_alike = alike = 0
    lowest = lowest_alike = -_LOWEST
    for slot in range(beam.count):
        other, its = read(layer[slot]), beam.scores[slot]
        if other.bases == table.bases:
            if other.talon == table.talon:
                return slot if score > its else -1
            alike += 1
            if its < lowest_alike:
                worst_alike, lowest_alike = slot, its
        if its < lowest:
            worst, lowest = slot, its
    if alike >= beam.most_alike:  # Or else one way of clearing the columns crowds out the rest.
        return worst_alike if score > lowest_alike else -1
    if beam.count < beam.width:
        beam.count += 1
        return int(beam.count - 1)
    beam.bar = lowest
    return worst if score > lowest else -1


@inlined
def _extend(beam: Record, layout: Record, depth: int, parent: int, table: Table, most: int) -> None:
    """Offers the next layer each of a table's choices that takes at most `most` redeals."""
    row, layer = beam.tables[depth, parent], beam.tables[depth + 1]
    unchanged = columns_score(layout, table)
    for choice in range(list_choices(layout, table, beam.choices[0:])):
        after = read(beam.choices[choice])
        redeals = row[_REDEALS] + redeals_between(layout, table, after)
        if redeals > most or unmoved(after) == unmoved(table):
            continue
        score = unchanged if after.bases == table.bases else columns_score(layout, after)
        score += dealing_score(layout, after, redeals) - row[_RISK]
        if score <= beam.bar:
            continue
        risk = beam.caution * _is_risky(beam, layout, table, after)
        slot = _slot_for(beam, layer, after, score - risk)
        if slot >= 0:
            beam.scores[slot], new = score - risk, layer[slot]
            write(new, after)
            new[_PARENT], new[_REDEALS], new[_RISK] = parent, redeals, row[_RISK] + risk


@inner
def improve_line(beam: Record, layout: Record, line: Record) -> None:
    """Replaces the line if it finds a better one. No card may be loose."""
    _learn_from(beam, layout, line)
    root = beam.tables[0, 0]
    write(root, read(layout.start))
    root[_PARENT] = root[_REDEALS] = root[_RISK] = depth = length = last = 0
    beam.count, fewest = 1, line.redeals
    while beam.count:
        count, beam.count, beam.bar = beam.count, 0, _LOWEST
        for slot in range(count):
            row = beam.tables[depth, slot]
            if row[_REDEALS] < fewest:
                table = settled(layout, read(row))
                if table.home == layout.cards:
                    fewest, length, last = row[_REDEALS], depth + 1, slot
                else:
                    _extend(beam, layout, depth, slot, table, fewest - 1)
        depth += 1
    if not length:
        return
    for depth in range(length - 1, -1, -1):
        write(line.path[depth], read(beam.tables[depth, last]))
        last = beam.tables[depth, last, _PARENT]
    line.length = length
    take_path(layout, line)
