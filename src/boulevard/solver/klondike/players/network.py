"""A small neural network that turns a table's features into the chance of winning from it.

Each unit adds up one weight from each feature's row, and is damped below 0. The first half
count for a win and the others against, and their total is the logarithm of the odds.
`python -m benchmarks.klondike_fitting` fits the weights, by self-play.
"""

from pathlib import Path

import numpy as np

from boulevard.solver.compiled import Record, inlined, inner
from boulevard.solver.klondike.players.features import ROWS

UNITS = 16
LEAK = 8
"""A unit below 0 is divided by this. Were it cut off, it could die while being fitted."""
SCALE = 128
"""A weight of 1. They are whole numbers, so that every machine gets the same sums."""
CERTAIN = 1 << 14
"""A chance of 1."""

NETWORK = np.dtype([("weights", "<i8", (ROWS, UNITS // 8))])
"""Eight weights to a word, so that a few additions do for a whole row."""

_ZERO = 128  # What is added to a weight to make a byte of it.
_EVERY_OTHER_BYTE = 0x00FF00FF00FF00FF
_FAR, _COARSE = 6 * SCALE, 8
_CHANCES = np.round(CERTAIN / (1 + np.exp(np.arange(_FAR, -_FAR, -_COARSE) / SCALE))).astype("i2")


def weights_file(draw: int) -> Path:
    return Path(__file__).with_name(f"network-{draw}.txt")


def network_of(weights: np.ndarray) -> Record:
    rows = np.zeros((ROWS, UNITS), np.uint8)
    rows[: len(weights)] = weights + _ZERO
    return rows.reshape(-1).view(NETWORK)[0]


_BY_DRAW = np.array([network_of(np.loadtxt(weights_file(draw), int)) for draw in (1, 3)])


@inlined
def network_for(draw: int) -> Record:
    return _BY_DRAW[1 if draw > 1 else 0]


@inlined
def _bent(unit: int) -> int:
    return max(unit, unit // LEAK)


@inner
def log_odds(network: Record, features: Record) -> int:
    total, zero = 0, _ZERO * features.count
    for word in range(UNITS // 8):
        even = odd = 0
        for n in range(features.count):
            weights = network.weights[features.rows[n], word]
            even += weights & _EVERY_OTHER_BYTE
            odd += weights >> 8 & _EVERY_OTHER_BYTE
        for shift in range(0, 64, 16):
            pair = _bent((even >> shift & 0xFFFF) - zero) + _bent((odd >> shift & 0xFFFF) - zero)
            total += pair if word < UNITS // 16 else -pair
    return total


@inlined
def chance_from(odds: int) -> int:
    return int(_CHANCES[(min(max(odds, -_FAR), _FAR - 1) + _FAR) // _COARSE])
