"""The proof of a win: a search's line, made move by move through the rules."""

from typing import Generic, TypeVar

from boulevard.rules.position import Position

P = TypeVar("P", bound=Position)


class Witness(Generic[P]):
    def __init__(self, position: P) -> None:
        self.position = position
        self._moves: list[str] = []

    def play(self, move: str) -> None:
        self.position = self.position.play(move)
        self._moves.append(move)

    def winning_line(self) -> tuple[str, ...]:
        if not self.position.is_won:
            raise AssertionError("The solver's line does not win")
        return tuple(self._moves)
