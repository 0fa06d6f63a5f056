"""Draws a position in the terminal from its piles alone, so it draws any game."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from boulevard.rules.cards import show_card
from boulevard.rules.position import Pile, Position
from boulevard.text import say

_LABEL_WIDTH, _PILE_WIDTH = 12, 7
_SQUARED_UP = ("foundation", "waste")
"""Kinds of pile that show only their top card. The others fan out whatever is face up."""


def print_table(position: Position, heading: str | None) -> None:
    lines = [Text(heading, "bold"), Text()] if heading else []
    kinds: dict[str, list[Pile]] = {}
    for pile in position.piles.values():
        if pile.kind != "stock":
            kinds.setdefault(pile.kind, []).append(pile)
    for kind, piles in kinds.items():
        lines += [*_rows(kind, piles), Text()]
    lines += map(Text, _summary(position))
    Console(soft_wrap=True).print(Text("\n").join(lines), end="\n\n")


def _rows(kind: str, piles: list[Pile]) -> Iterator[Text]:
    yield _row(Text(say(f"cli.table.kinds.{kind}"), "bold"), (Text(pile.name) for pile in piles))
    for cards in zip_longest(*map(_showing, piles), fillvalue=Text()):
        yield _row(Text(), cards)
    if any(pile.wants for pile in piles):
        yield _note("wants", (_card(pile.wants) if pile.wants else Text() for pile in piles))
    if any(pile.face_down for pile in piles):
        yield _note("face_down", (Text(str(pile.face_down)) for pile in piles))
    if kind in _SQUARED_UP:
        yield _note("cards", (Text(str(len(pile.cards))) for pile in piles))


def _showing(pile: Pile) -> list[Text]:
    face_up = pile.cards[pile.face_down :]
    shown = face_up[-1:] if pile.kind in _SQUARED_UP else face_up
    return [Text.assemble("[", _card(card), "]") for card in shown] or [Text("[  ]", "dim")]


def _card(card: str) -> Text:
    return Text(show_card(card), "bold red" if card[1] in "DH" else "bold")


def _note(name: str, cells: Iterable[Text]) -> Text:
    return _row(Text("  " + say(f"cli.table.{name}"), "dim"), cells)


def _row(label: Text, cells: Iterable[Text]) -> Text:
    label.align("left", _LABEL_WIDTH)
    padded = (Text(" " * (_PILE_WIDTH - cell.cell_len)) + cell for cell in cells)
    return Text.assemble(label, *padded)


def _summary(position: Position) -> Iterator[str]:
    number, passes = position.stock_pass, position.rules.passes
    wording = "cli.table.stock" if passes else "cli.table.endless"
    yield say(wording, number=number, passes=passes, left=position.stock_left)
    if position.score is not None:
        yield say("cli.table.score", score=position.score)
    home, cards = position.foundation, len(position.deck)
    yield say(f"cli.table.status.{position.status}", home=home, cards=cards)
    if position.legal_moves:
        yield say("cli.table.legal", moves=" ".join(position.legal_moves))
