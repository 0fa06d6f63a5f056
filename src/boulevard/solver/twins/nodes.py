"""The nodes of a search for which twin of each face goes to which set.

A face is *straight* if its first card goes to set A and its second to set B, and *crossed* if
the other way about. A node is two words with a bit a face: those that may still be straight, and
those that may still be crossed. A face that may be either is *open*.
"""

from boulevard.solver.compiled import Record, inner
from boulevard.solver.twins.playouts import lay_out

MOST_NODES = 56
NODES = [
    ("nodes", "i8", (MOST_NODES, 2)),  # Those yet to be searched: a stack.
    ("depth", "i8"),
    ("sweeps", "i8"),
]
"""The fields that a search's record starts with."""


@inner
def begin_at_root(search: Record, game: Record, layout: Record) -> None:
    lay_out(game, layout)
    straight = crossed = 0
    for face in range(52):
        straight |= int(game.built[0, face] <= 0) << face
        crossed |= int(game.built[1, face] <= 0) << face
    search.nodes[0, 0], search.nodes[0, 1] = straight, crossed
    search.depth, search.sweeps = 1, 0


@inner
def allow_ways(game: Record, straight: int, crossed: int) -> None:
    """Gives every lane the ways of a node."""
    for face in range(52):
        game.may[2 * face] = -(straight >> face & 1)
        game.may[2 * face + 1] = -(crossed >> face & 1)


@inner
def push_way(search: Record, straight: int, crossed: int, way: int) -> None:
    """Adds the node in which a face goes this way."""
    face, is_crossed = way >> 1, way & 1
    search.nodes[search.depth, 0] = straight & ~(is_crossed << face)
    search.nodes[search.depth, 1] = crossed & ~((1 - is_crossed) << face)
    search.depth += 1
