"""How Klondike's columns build, and whether moving cards about on them can lead anywhere."""

from collections.abc import Iterator
from functools import lru_cache

from boulevard.rules.cards import RANKS, SUITS, Deck, new_deck


def rank_of(card: str) -> int:
    """From 1 for an Ace to 13 for a King."""
    return RANKS.index(card[0]) + 1


def is_red(card: str) -> bool:
    return card[1] in "DH"


BUILDS_ON = {
    card: tuple(
        other
        for other in new_deck(1)
        if rank_of(other) == rank_of(card) - 1 and is_red(other) != is_red(card)
    )
    for card in new_deck(1)
}
"""The two cards that may be put on each card; none on an Ace."""

_Column = tuple[bool, Deck]
"""Whether it has face-down cards, and its face-up run."""
_Layout = tuple[tuple[_Column, ...], tuple[int, ...]]


@lru_cache(maxsize=4096)  # Dealing from the stock changes none of the arguments but the reach.
def can_make_progress(
    runs: tuple[Deck, ...],
    covers: tuple[bool, ...],
    heights: tuple[int, ...],
    reach: frozenset[str],
    ranks: int,
) -> bool:
    """Whether some moves turn up a card, take one of `reach`, or add to the foundations' total."""
    kings = tuple(RANKS[ranks - 1] + suit for suit in SUITS)
    start: _Layout = (tuple(sorted(zip(covers, runs, strict=True))), heights)
    seen, waiting = {start}, [start]
    for columns, built in waiting:
        takes = [BUILDS_ON[run[-1]] if run else kings for _, run in columns]
        wanted = {
            RANKS[n] + suit: s
            for s, (suit, n) in enumerate(zip(SUITS, built, strict=True))
            if n < ranks
        }
        if not reach.isdisjoint(wanted) or any(not reach.isdisjoint(each) for each in takes):
            return True
        for after, built_after in _moves(columns, built, takes, wanted):
            if sum(built_after) > sum(heights) or (True, ()) in after:
                return True
            if (layout := (tuple(sorted(after)), built_after)) not in seen:
                seen.add(layout)
                waiting.append(layout)
    return False


def _moves(
    columns: tuple[_Column, ...], built: tuple[int, ...], takes: list[Deck], wanted: dict[str, int]
) -> Iterator[tuple[list[_Column], tuple[int, ...]]]:
    def changed(*changes: tuple[int, Deck]) -> list[_Column]:
        after = list(columns)
        for n, run in changes:
            after[n] = (columns[n][0], run)
        return after

    def raised(suit: int, by: int) -> tuple[int, ...]:
        return (*built[:suit], built[suit] + by, *built[suit + 1 :])

    places = {card: (n, at) for n, (_, run) in enumerate(columns) for at, card in enumerate(run)}
    for n, (_, run) in enumerate(columns):
        if run and run[-1] in wanted:
            yield changed((n, run[:-1])), raised(wanted[run[-1]], 1)
        for card in takes[n]:
            if card in places:
                source, at = places[card]
                its_run = columns[source][1]
                yield changed((source, its_run[:at]), (n, run + its_run[at:])), built
            elif built[suit := SUITS.index(card[1])] == rank_of(card):
                yield changed((n, (*run, card))), raised(suit, -1)
