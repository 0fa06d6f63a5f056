"""The daily deal: the same medium deal for everyone on a calendar date."""

from datetime import date

from boulevard.deals.levels import deals_of

DAILY = "daily"
_FIRST_DAY = date(2027, 1, 1)


def daily_deal(game: str, day: date) -> int:
    """The list wraps round, so neither its order nor its length may ever change."""
    deals = deals_of(game, DAILY)
    return deals[(day - _FIRST_DAY).days % len(deals)]
