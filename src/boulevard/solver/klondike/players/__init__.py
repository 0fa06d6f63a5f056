"""The two simulated Klondike players, as Python calls them. Importing this imports Numba."""

from boulevard.rules.klondike import Klondike, KlondikePosition
from boulevard.rules.position import DEAL
from boulevard.rules.shuffle import shuffled
from boulevard.solver.compiled import Record
from boulevard.solver.klondike.players import tries
from boulevard.solver.klondike.players.card_sets import NUMBERS
from boulevard.solver.klondike.players.careful import new_mind
from boulevard.solver.klondike.players.table import GAP, HOME, NO_MOVE, new_table, table_of
from boulevard.solver.klondike.players.weights import weights_for


class Players:
    """Tries at a game's deals. Tries are numbered from 0, and one always comes out the same."""

    def __init__(self, rules: Klondike) -> None:
        self._rules, self._table, self._thoughts = rules, new_table(), _new_thoughts(rules)
        self._deal: int | None = None

    def casual_wins(self, deal: int, attempts: range) -> int:
        start = self._dealt(deal)
        return tries.count_casual_wins(self._table, start, deal, attempts.start, len(attempts))

    def careful_wins(self, deal: int, attempt: int) -> bool:
        return tries.wins_carefully(self._table, self._dealt(deal), *self._thoughts, deal, attempt)

    def _dealt(self, deal: int) -> Record:
        if deal != self._deal:  # Dealing takes far longer than a casual game.
            self._start = table_of(self._rules.start(shuffled(self._rules.cards, deal)))
            self._deal = deal
        return self._start


def careful_move(position: KlondikePosition) -> str | None:
    """What the careful player would do, which does not depend on the cards it has not seen."""
    if position.harmless_moves:
        return position.harmless_moves[0]
    if not position.unseen.isdisjoint(position.talon):
        return DEAL
    thoughts = _new_thoughts(position.rules)
    move = tries.careful_choice(new_table(), table_of(position), *thoughts, 0)
    return None if move == NO_MOVE else _first_step(position, *divmod(move, 64))


def casual_choices(position: KlondikePosition) -> list[str]:
    """The moves that the casual player picks from, in the game's notation."""
    table = new_table()
    tries.list_casual_choices(table, table_of(position))
    taps = (divmod(tap, 4096) for tap in table["moves"][: table["listed"]].tolist())
    return [_first_step(position, move // 64, move % 64, column) for column, move in taps]


def _new_thoughts(rules: Klondike) -> tuple[Record, Record, Record]:
    return new_table(), new_mind(), weights_for(rules.draw)


def _first_step(position: KlondikePosition, card: int, place: int, gap: int | None = None) -> str:
    """The move in the game's notation, or a click on the stock if its card is not yet on show."""
    piles = position.piles
    pile_of = {NUMBERS[face]: name for name, pile in piles.items() for face in pile.cards}
    pile_of[HOME] = "f"
    if place == GAP:
        column = position.columns.index(()) if gap is None else gap
        pile_of[GAP] = [*position.rules.column_names][column]
    source = pile_of[card]
    if source == "stock" or (source == "w" and NUMBERS[piles["w"].cards[-1]] != card):
        return DEAL
    return f"{source}-{pile_of[place]}"
