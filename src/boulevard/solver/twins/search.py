"""The exact search for games without refill: which twin of each face goes to which set.

A face is *straight* if its first card goes to set A and its second to set B, and *crossed* if
the other way about. A node of the search is two words with a bit a face: those that may still be
straight, and those that may still be crossed. docs/solver.md says why this is sound.
"""

import numpy as np

from boulevard.solver.compiled import Record, inner, lowest_bit
from boulevard.solver.protocol import FOUND, IMPOSSIBLE, SEARCHING
from boulevard.solver.twins.playouts import NO_CARD, add_up_delays, lay_out, play_out

_SLACK = 2000.0  # Lets a face count that delays play much one way and not at all the other.
SHORT_SEARCH = 1000
"""Sweeps after which a search favours the faces that keep giving trouble. The simulated players
stop by then, so what follows can change without regrading any deal."""

SEARCH = np.dtype(
    [
        ("nodes", "i8", (56, 2)),  # Those yet to be searched: a stack.
        ("depth", "i8"),
        ("sweeps", "i8"),
        ("trouble", "i8", 52),  # How many probes of each face have ruled out a way, from 1.
        ("probed", "u1", 32),
        ("delays", "i8", 64),
        ("delay", "i8", (52, 2)),
    ],
    align=True,
)


@inner
def begin(search: Record, game: Record, layout: Record) -> None:
    lay_out(game, layout)
    straight = crossed = 0
    for face in range(52):
        first, second = game.twins[0, face], game.twins[1, face]
        if first == NO_CARD:
            continue
        rung = game.rung[0, first]
        goes_to_a = rung & 15 >= game.height[rung >> 4]
        straight |= int(goes_to_a) << face
        crossed |= int(second != NO_CARD or not goes_to_a) << face
    search.nodes[0, 0], search.nodes[0, 1] = straight, crossed
    search.depth, search.sweeps = 1, 0
    search.trouble[:] = 1


@inner
def _allow(game: Record, face: int, straight: int, crossed: int) -> None:
    first, second = game.twins[0, face], game.twins[1, face]
    game.may[0, first] = game.may[1, second] = straight
    game.may[1, first] = game.may[0, second] = crossed


@inner
def _probe(
    search: Record, game: Record, straight: int, crossed: int, faces: int
) -> tuple[int, int]:
    """Tries up to 32 of `faces` both ways, a lane each. Returns how many, and the lanes won."""
    for face in range(52):
        _allow(game, face, -(straight >> face & 1), -(crossed >> face & 1))
    count = 0
    while faces and count < 32:
        face = search.probed[count] = lowest_bit(faces)
        _allow(game, face, ~(2 << 2 * count), ~(1 << 2 * count))
        faces &= faces - 1
        count += 1
    search.sweeps += 1
    return count, play_out(game)


@inner
def _note_delays(search: Record, game: Record, count: int) -> None:
    add_up_delays(game, search.delays)
    least = search.delays[0]
    for delay in search.delays:
        least = min(least, delay)
    for lane in range(2 * count):
        search.delay[search.probed[lane >> 1], lane & 1] = search.delays[lane] - least


@inner
def narrow(search: Record, game: Record, straight: int, crossed: int) -> tuple[bool, int, int]:
    """Rules out every way that loses by itself, until none does. False if a face has none left."""
    untried, unchanged = straight & crossed, 0
    while True:
        count, won = _probe(search, game, straight, crossed, untried)
        if count == 0:
            return won != 0, straight, crossed
        before = straight & crossed
        for index in range(count):
            face, ways = search.probed[index], won >> 2 * index & 3
            search.trouble[face] += ways != 3
            if ways == 0:
                return False, straight, crossed
            untried &= ~(1 << face)
            unchanged |= 1 << face
            straight &= ~((~ways & 1) << face)
            crossed &= ~((~ways >> 1 & 1) << face)
        if straight & crossed == before:
            _note_delays(search, game, count)
        else:
            unchanged = 0
        if not untried:
            untried = straight & crossed & ~unchanged
            if not untried and straight & crossed:
                return True, straight, crossed


@inner
def _hardest(search: Record, faces: int) -> int:
    """The face that delays play most whichever way it goes, so both branches end soonest."""
    most, hardest = -1.0, 0
    while faces:
        face = lowest_bit(faces)
        faces &= faces - 1
        delay = (search.delay[face, 0] + _SLACK) * (search.delay[face, 1] + _SLACK)
        if search.sweeps > SHORT_SEARCH:
            delay *= search.trouble[face]
        if delay > most:
            most, hardest = delay, face
    return hardest


@inner
def push_way(search: Record, straight: int, crossed: int, face: int, is_crossed: int) -> None:
    """Adds the node in which `face` goes one way."""
    search.nodes[search.depth, 0] = straight & ~(is_crossed << face)
    search.nodes[search.depth, 1] = crossed & ~((1 - is_crossed) << face)
    search.depth += 1


@inner
def carry_on(search: Record, game: Record, sweeps: int) -> int:
    """Searches for about that many more sweeps. After FOUND, `game` holds the winning plays."""
    stop = search.sweeps + sweeps
    while search.depth:
        if search.sweeps >= stop:
            return SEARCHING
        search.depth -= 1
        node = search.nodes[search.depth]
        alive, straight, crossed = narrow(search, game, node[0], node[1])
        if not alive:
            continue
        if not straight & crossed:
            return FOUND
        face = _hardest(search, straight & crossed)
        sooner = int(search.delay[face, 1] < search.delay[face, 0])
        push_way(search, straight, crossed, face, 1 - sooner)
        push_way(search, straight, crossed, face, sooner)
    return IMPOSSIBLE
