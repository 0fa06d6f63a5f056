"""What every game offers, so that nothing outside `rules` needs to know one game from another."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple, Protocol, Self

from boulevard.rules.cards import Deck
from boulevard.rules.errors import IllegalMove, Unreadable
from boulevard.text import quote, say

Status = Literal["playing", "won", "lost"]
Kind = Literal["stock", "waste", "reserve", "slot", "foundation"]

DEAL = "d"
"""The move that is one click on the stock."""


class Pile(NamedTuple):
    """A pile as it lies on the table, bottom card first."""

    name: str
    kind: Kind
    cards: Deck
    ids: tuple[int, ...]
    """Each card's index in the deck."""
    face_down: int = 0
    """How many cards, from the bottom, are hidden."""
    wants: str | None = None
    """The card that a foundation takes next."""


class Route(NamedTuple):
    """How a legal move looks on the table."""

    source: str
    card: int | None
    """The id of the card that is picked up; None for a click on the stock."""
    targets: tuple[str, ...]
    """The piles that it may be dropped on. It comes to rest on the first."""


class Rules(Protocol):
    """One game's fixed facts."""

    @property
    def name(self) -> str: ...

    @property
    def cards(self) -> Deck:
        """The game's cards, unshuffled."""

    @property
    def moves(self) -> frozenset[str]:
        """Every move that the game's notation can spell."""

    @property
    def passes(self) -> int:
        """How often the stock may be dealt through."""

    def start(self, deck: Deck) -> "Position":
        """The position that `deck` deals."""


class Position(ABC):
    """Where every card lies. Immutable and hashable: a move gives a new position."""

    __slots__ = ()

    rules: Rules
    deck: Deck
    stock_pass: int
    """Which pass through the stock this is, from 1."""

    @property
    @abstractmethod
    def piles(self) -> dict[str, Pile]:
        """Every pile, by name."""

    @property
    @abstractmethod
    def legal_moves(self) -> tuple[str, ...]:
        """Every move that the rules allow here."""

    @property
    @abstractmethod
    def harmless_moves(self) -> tuple[str, ...]:
        """Legal moves to a foundation that cannot spoil a win, judged by face-up cards alone."""

    @property
    @abstractmethod
    def foundation(self) -> int:
        """How many cards are on the foundations."""

    @property
    @abstractmethod
    def stock_left(self) -> int:
        """How many cards this pass has yet to deal."""

    @property
    @abstractmethod
    def unseen(self) -> frozenset[int]:
        """The ids of the cards that have never been face up."""

    @abstractmethod
    def route(self, move: str) -> Route:
        """Which card a legal `move` takes, and where."""

    @abstractmethod
    def why_stuck(self, source: str) -> str:
        """Why a click on the pile `source` does nothing, given that no move starts there."""

    @abstractmethod
    def _why_illegal(self, move: str) -> str | None:
        """Why the rules refuse a well-formed `move`, or None if they allow it."""

    @abstractmethod
    def _after(self, move: str) -> Self:
        """The position that a legal `move` gives."""

    @property
    def status(self) -> Status:
        """Whether the game is won, lost for want of a move, or still playing."""
        if self.foundation == len(self.deck):
            return "won"
        return "playing" if self.legal_moves else "lost"

    def __repr__(self) -> str:
        return f"<{self.rules.name}: {self.status}, {self.foundation} on the foundations>"

    def play(self, move: str) -> Self:
        """The position after one move, such as "d" or "t3-b".

        Raises Unreadable if this game has no such move, and IllegalMove if it cannot be made now.
        """
        name = move.lower()
        if name not in self.rules.moves:
            raise Unreadable(say("unreadable.move", typed=quote(move)))
        if reason := self._why_illegal(name):
            raise IllegalMove(reason)
        return self._after(name)
