"""What each feature of `scoring` is worth, fitted by an evolution strategy on random deals.

A line gives a feature's weights without reserves, then with them. Those are for the last pass,
for an earlier one and, for the careful player, for the first.
"""

import numpy as np

from boulevard.solver.compiled import Record


def _by_reserves(lines: list[tuple[list[float], list[float]]]) -> Record:
    """Indexed by whether the game has reserves, then by pass, then by feature."""
    return np.array(lines).transpose(1, 2, 0).copy()


SOLVER = _by_reserves(
    [
        ([-0.06, -0.05], [-0.05, -0.02]),  # UNEVEN
        ([-0.36, -0.33], [-0.23, -0.53]),  # SLOT_WAIT
        ([-0.14, 0.28], [-0.1, -0.14]),  # SLOT_READY
        ([0.35, 0.59], [0.05, 0.2]),  # SLOT_NEARLY
        ([0.02, 0.03], [-0.14, -0.1]),  # WASTE_WAIT
        ([0, 0], [-0.85, -1.97]),  # RESERVED
        ([0, 0], [-0.02, -0.17]),  # TOP_WAIT
        ([0, 0], [-0.05, -0.09]),  # BURIED_WAIT
        ([0, 0], [-0.18, 0.05]),  # BURIED_NEED
        ([0.32, 0.56], [0.3, 0.58]),  # THIS_PASS
        ([0, 0.41], [0, 0.11]),  # NEXT_PASS
        ([-0.04, -0.013], [-0.005, 0.016]),  # JAM
        ([-0.27, 0.15], [-0.08, -0.1]),  # WORST_JAM
        ([0.97, 1.27], [0.68, 1.16]),  # SLACK
        ([0, 0], [-1e10, -1e10]),  # LOCKED
    ]
)
CAREFUL = _by_reserves(
    [
        ([-0.01, 0.04, 0.03], [-0.01, 0, -0.22]),  # UNEVEN
        ([-0.44, -0.3, -0.84], [-0.4, -0.31, -0.27]),  # SLOT_WAIT
        ([0.08, 0.78, 0.63], [-0.22, 0.35, -0.04]),  # SLOT_READY
        ([-0.2, 0.78, 0.32], [-0.02, 0.62, 0.29]),  # SLOT_NEARLY
        ([-0.09, 0, 0.07], [-0.06, 0.1, -0.04]),  # WASTE_WAIT
        ([0, 0, 0], [-0.51, -5.29, -3.33]),  # RESERVED
        ([0, 0, 0], [-0.19, -0.08, 0.15]),  # TOP_WAIT
        ([0, 0, 0], [-0.17, -0.32, -0.44]),  # BURIED_WAIT
        ([0, 0, 0], [0, -0.42, -0.11]),  # BURIED_NEED
        ([0.5, 0.79, 0], [0.93, 1.28, 0]),  # THIS_PASS
        ([0, 0.82, 0.41], [0, -0.1, 0.19]),  # NEXT_PASS
        ([-0.044, 0.001, -0.043], [-0.029, 0.021, 0.017]),  # JAM
        ([-0.61, 0.38, 0.01], [-0.15, 0.3, -0.02]),  # WORST_JAM
        ([1.74, 1.34, 1.73], [1.49, 1.85, 1.63]),  # SLACK
        ([0, 0, 0], [-23.73, -31.92, 0]),  # LOCKED
    ]
)
