"""Deal numbers, compiled: the shuffle of `rules.shuffle`, straight into a layout."""

from functools import cache

import numpy as np

from boulevard.rules.by_twos import ByTwos
from boulevard.rules.shuffle import GAMMA, MIX_1, MIX_2
from boulevard.solver.compiled import Record, compiled, inlined
from boulevard.solver.layout import layout_of


@cache
def unshuffled(rules: ByTwos) -> Record:
    """The opening layout of a game's unshuffled cards."""
    return layout_of(rules.start(rules.cards))


@inlined
def random_below(seed: int, draw: int, limit: int) -> int:
    """SplitMix64's output number `draw`, from 1, modulo `limit`."""
    z = np.uint64(seed) + np.uint64(draw) * np.uint64(GAMMA)
    z = (z ^ z >> np.uint64(30)) * np.uint64(MIX_1)
    z = (z ^ z >> np.uint64(27)) * np.uint64(MIX_2)
    return np.int64((z ^ z >> np.uint64(31)) % np.uint64(limit))  # type: ignore[return-value]


@compiled
def deal_into(layout: Record, fresh: Record, number: int) -> None:
    """Gives `layout`, which is a copy of `fresh` but for its faces, the faces of a deal."""
    for card in range(104):
        layout.face[card] = fresh.face[card]
    for draw in range(1, fresh.cards):
        i = np.uint64(fresh.cards - draw)
        j = np.uint64(random_below(number, draw, fresh.cards - draw + 1))
        layout.face[i], layout.face[j] = layout.face[j], layout.face[i]
