"""The shipped lists: their sizes, and a sample regraded on tries that the miner never made."""

import hashlib
import random
from datetime import date, timedelta

import pytest

import boulevard
from boulevard.deals.daily import DAILY, daily_deal
from boulevard.deals.levels import GRADED, deals_of
from boulevard.solver.families import players_of

LISTS = (*GRADED, DAILY)
SIZES = {"easy": 2000, "medium": 2000, "hard": 1000, "puzzle": 2000, DAILY: 3653}
CASUAL = {"easy": (0.8, 1), "medium": (0.2, 0.8), "hard": (0, 0.1), "puzzle": (0, 0)}
CAREFUL = {"easy": (0, 1), "medium": (0.7, 1), "hard": (0.5, 1), "puzzle": (0, 0.05)}
FRESH = 5000


def sample(name, size):
    return random.Random(name).sample(deals_of("boulevard", name), size)


def test_the_lists_are_long_enough_and_share_no_deal():
    lists = {name: deals_of("boulevard", name) for name in LISTS}
    assert all(len(lists[name]) >= size for name, size in SIZES.items())
    every = [deal for deals in lists.values() for deal in deals]
    assert len(set(every)) == len(every)


@pytest.mark.parametrize("name", LISTS)
def test_a_sample_is_winnable_and_means_what_its_level_says(name):
    players, level = players_of("boulevard"), "medium" if name == DAILY else name
    for deal in sample(name, 50):
        assert boulevard.solve(boulevard.deal(deal)).verdict == "winnable"
        low, high = CASUAL[level]
        assert low <= players.casual_wins(deal, range(FRESH, FRESH + 2000)) / 2000 <= high
    tries = [players.careful_wins(deal, FRESH + n) for deal in sample(name, 12) for n in range(5)]
    low, high = CAREFUL[level]
    assert low <= sum(tries) / len(tries) <= high


def test_ten_years_of_days_each_have_their_own_deal_which_never_changes():
    days = (date(2027, 1, 1) + timedelta(days) for days in range(3653))
    deals = [daily_deal("boulevard", day) for day in days]
    assert len(set(deals)) == len(deals_of("boulevard", DAILY)) == 3653
    assert hashlib.sha256(repr(deals).encode()).hexdigest()[:16] == "DIGEST"
