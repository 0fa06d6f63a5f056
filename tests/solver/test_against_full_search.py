"""The solver's pruning, held against a search that prunes nothing."""

import random
from collections import Counter

import pytest

from boulevard import solve
from boulevard.rules.by_twos import ByTwos
from tests.rules.by_hand import after
from tests.solver.small_games import judged_positions


@pytest.mark.parametrize(
    "rules",
    [
        ByTwos("one-pass", reserves=2, reserve_size=3, slots=9, passes=1, suits="C"),
        ByTwos("two-passes", reserves=3, reserve_size=3, slots=3, passes=2, suits="D"),
        ByTwos("three-passes", reserves=2, reserve_size=4, slots=2, passes=3, suits="C"),
        ByTwos("stock-only", reserves=0, slots=0, passes=3, suits="H"),
        ByTwos("no-stock", reserves=3, reserve_size=6, slots=8, passes=1, suits="S"),
        ByTwos("two-suits-one-pass", reserves=2, reserve_size=3, slots=14, passes=1, suits="CH"),
        ByTwos("two-suits-two-passes", reserves=1, reserve_size=6, slots=4, passes=2, suits="DS"),
        ByTwos("two-suits-three-passes", reserves=3, reserve_size=5, slots=3, passes=3, suits="CD"),
    ],
    ids=lambda rules: rules.name,
)
def test_every_verdict_is_the_true_one(rules):
    chance, seen = random.Random(rules.name), Counter()
    while min(seen[True], seen[False]) < 300:
        for position, winnable in judged_positions(rules, chance).items():
            answer = solve(position)
            assert answer.verdict == ("winnable" if winnable else "unwinnable"), position.piles
            assert (after(position, " ".join(answer.moves)).status == "won") == winnable
            seen[winnable] += 1
