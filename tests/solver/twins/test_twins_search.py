"""Boulevard's search, where small games end too soon to reach."""

import pytest

import boulevard
from boulevard.solver.limits import after_steps
from boulevard.solver.solving import decide


@pytest.mark.parametrize(
    ("deal", "verdict"), [(523069, "unwinnable"), (371189, "winnable"), (57963, "unwinnable")]
)
def test_deals_that_take_seconds_by_delay_alone_are_decided_with_little_work(deal, verdict):
    assert decide(boulevard.deal(deal), after_steps(100))[0] == verdict
