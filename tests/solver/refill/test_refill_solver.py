"""The refilled games' solver, held against a search that prunes nothing."""

import random
from collections import Counter

import pytest

import boulevard
from boulevard.rules.by_twos import ByTwos
from boulevard.solver.limits import after_spells
from boulevard.solver.refill.deciding import decide
from tests.rules.by_hand import after
from tests.solver.small_games import judged_positions


def small(name, **options):
    return ByTwos(name, refill=True, **options)


@pytest.mark.parametrize(
    "rules",
    [
        small("one-pass", reserves=2, reserve_size=3, slots=4, passes=1, suits="C"),
        small("two-passes", reserves=3, reserve_size=3, slots=2, passes=2, suits="D"),
        small("three-passes", reserves=2, reserve_size=4, slots=1, passes=3, suits="C"),
        small("no-reserves", reserves=0, slots=2, passes=2, suits="H"),
        small("no-stock", reserves=3, reserve_size=6, slots=8, passes=1, suits="S"),
        small("two-suits", reserves=3, reserve_size=4, slots=4, passes=2, suits="DS"),
    ],
    ids=lambda rules: rules.name,
)
def test_every_verdict_is_the_true_one(rules):
    chance, seen = random.Random(rules.name), Counter()
    while min(seen[True], seen[False]) < 60:
        for position, winnable in judged_positions(rules, chance).items():
            verdict, moves = decide(position, after_spells(1000))
            assert verdict == ("winnable" if winnable else "unwinnable"), position.piles
            assert (after(position, " ".join(moves)).status == "won") == winnable
            seen[winnable] += 1


@pytest.mark.parametrize("game", ["even-and-odd", "boulevard-refill"])
def test_nearly_every_deal_is_decided_with_little_work(game):
    verdicts = [decide(boulevard.deal(deal, game), after_spells(100))[0] for deal in range(1, 41)]
    assert verdicts.count("unknown") <= 2


@pytest.mark.parametrize("game", ["even-and-odd", "boulevard-refill"])
def test_no_position_on_a_winning_line_is_called_unwinnable(game):
    checked = 0
    for deal in range(1, 9):
        position = boulevard.deal(deal, game)
        for index, move in enumerate(decide(position, after_spells(100))[1]):
            position = position.play(move)
            if index % 12 == 0:
                assert decide(position, after_spells(20))[0] != "unwinnable"
                checked += 1
    assert checked > 50


def test_a_search_that_is_stopped_says_unknown():
    assert decide(boulevard.deal(1, "even-and-odd"), after_spells(0)) == ("unknown", ())
