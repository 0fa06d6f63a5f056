"""What each feature of `scoring` is worth, fitted by an evolution strategy on random deals.

A line gives a feature's weights without reserves, then with them. Those are for the last pass,
for a middle one, and for the first.
"""

import numpy as np

# Indexed by whether the game has reserves, then by pass, then by feature.
CAREFUL = (
    np.array(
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
    .transpose(1, 2, 0)
    .copy()
)
