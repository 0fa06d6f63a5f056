"""How far a share measured on some deals can be from the share of all of them."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def interval(wins: int, tries: int, unknown: int = 0) -> tuple[float, float]:
    """Wilson's 95% interval. Unknown tries are losses at its low end and wins at its high end."""
    return _low_end(wins, tries), 1 - _low_end(tries - wins - unknown, tries)


def _low_end(wins: int, tries: int) -> float:
    if not wins:
        return 0.0  # Exactly, which rounding would miss.
    spread = _Z * sqrt(wins * (tries - wins) / tries + _Z**2 / 4)
    return (wins + _Z**2 / 2 - spread) / (tries + _Z**2)
