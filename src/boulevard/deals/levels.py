"""The levels, and choosing a player's next deal."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from boulevard.rules.errors import Unreadable
from boulevard.text import quote, say

ANY = "any"
LEVELS = ("easy", ANY)

_ANY_UP_TO = 999_999_999  # Short enough to read out to a friend.


@cache
def deals_of(game: str, level: str) -> tuple[int, ...]:
    """The shipped deal numbers of a graded level."""
    if level not in LEVELS:
        raise Unreadable(say("unreadable.level", typed=quote(level), levels=", ".join(LEVELS)))
    listed = Path(__file__).with_name("lists") / f"{game}-{level}.txt"
    return tuple(map(int, listed.read_text().split()))


def next_deal(game: str, level: str, dealt: Sequence[int], player: str) -> int:
    """A deal of the level that is not in `dealt`, oldest first, until the level is used up.

    The same player with the same past gets the same deal, so it need not be saved to be kept.
    """
    chance = random.Random(f"{player} {game} {level} {len(dealt)}")
    if level == ANY:
        return chance.randint(1, _ANY_UP_TO)
    times = Counter(dealt)
    deals = [deal for deal in deals_of(game, level) if deal not in dealt[-1:]]
    fewest = min(times[deal] for deal in deals)
    return chance.choice([deal for deal in deals if times[deal] == fewest])
