"""What each fact about a move is worth to the careful player, in draw one and in draw three.

`python -m benchmarks.klondike_players tune` searches for better ones.
"""

import numpy as np

from boulevard.solver.compiled import Record, inlined

WORTH = {
    # Where the card comes from.
    "turns_up": (233, 273),
    "each_card_buried": (51, 59),
    "empties_column": (-35, -52),
    "makes_room_for_king": (205, 245),
    "splits_run": (-7, -2),
    "comes_back": (-73, -49),
    "leaves_talon": (-19, -61),
    "each_place_into_talon": (-1, 0),
    "each_play_in_reach": (-1, 56),
    "each_key_in_reach": (11, -28),
    "each_key_playable": (3, 43),
    # Going to a column.
    "rank_across": (-4, 5),
    "fills_gap": (53, -7),
    "takes_cover": (148, 165),
    "leads_to_cover": (185, 133),
    "takes_foot": (80, 35),
    "takes_from_talon": (29, 34),
    "twin_hidden": (-133, -75),
    "twin_is_cover": (-30, -19),
    "blocks_wanted": (-63, 23),
    "could_go_home": (-21, 25),
    # Going home.
    "goes_home": (-9, 2),
    "talon_goes_home": (-18, 58),
    "each_rank_ahead": (-49, -34),
    "brings_cover_home": (158, 189),
    "next_is_free": (119, 70),
    "next_is_hidden": (-1, -38),
    "each_hidden_it_takes": (2, 5),
    "each_in_talon_it_takes": (-4, -24),
    "twin_on_top": (10, -24),
    "needed_for_cover": (-92, -35),
    "uncovers_useful": (111, 32),
}

WEIGHTS = np.dtype([(name, "i8") for name in WORTH], align=True)
_BY_DRAW = np.array(list(zip(*WORTH.values(), strict=True)), WEIGHTS)


@inlined
def weights_for(draw: int) -> Record:
    return _BY_DRAW[1 if draw > 1 else 0]
