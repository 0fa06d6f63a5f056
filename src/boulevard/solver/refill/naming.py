"""The compiled code's moves in the game's notation."""

from boulevard.rules.by_twos import LADDERS, ByTwosPosition
from boulevard.rules.position import DEAL
from boulevard.solver.layout import FACES
from boulevard.solver.refill import table


def name_of(move: int, position: ByTwosPosition) -> str:
    if move == table.DEAL:
        return DEAL
    source, face, ladder = move >> 7, move >> 1 & 63, [*LADDERS][move & 1]
    if source == table.WASTE:
        return f"w-{ladder}"
    if source >= table.RESERVE:
        return f"r{source - table.RESERVE + 1}-{ladder}"
    slots = position.tableau[position.rules.reserves :]
    faces = [FACES[position.deck[slot[0]]] if slot else None for slot in slots]
    return f"t{faces.index(face) + 1}-{ladder}"
