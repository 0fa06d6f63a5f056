import pytest

from boulevard.deals.odds import interval


@pytest.mark.parametrize(("wins", "tries"), [(1, 2), (1, 29), (81, 263), (472, 20_000)])
def test_each_end_lies_196_of_its_own_standard_errors_from_the_share(wins, tries):
    scores = [
        (wins / tries - end) / (end * (1 - end) / tries) ** 0.5 for end in interval(wins, tries)
    ]
    assert scores == pytest.approx([1.96, -1.96], abs=1e-4)


def test_no_wins_or_no_losses_still_leave_doubt():
    assert interval(0, 20) == (0, pytest.approx(0.1611, abs=1e-4))
    assert interval(20, 20) == (pytest.approx(0.8389, abs=1e-4), 1)


def test_unknowns_count_both_ways():
    assert interval(30, 100, unknown=20) == (interval(30, 100)[0], interval(50, 100)[1])
    assert interval(0, 5, unknown=5) == (0, 1)
