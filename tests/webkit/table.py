"""The table as a player meets it in WebKit."""

import time

from tests.lines import fits_both, source_of

_DOUBLE_CLICK_S = 0.5


def pile(name):
    return f"[data-pile={name}]"


class Table:
    def __init__(self, webkit):
        self.webkit, self._last_tapped = webkit, None

    def open_at(self, line):
        """Deals the line's game, and makes its moves by hand."""
        self.webkit.visit(f"/{line.game}?deal={line.deal}")
        self.expect_moves(0)
        for count, (position, move) in enumerate(line.steps(), 1):
            source = source_of(move)
            self.tap(source)
            if fits_both(position, source):
                self.tap(position.route(move).targets[0])
            self.expect_moves(count)

    def tap(self, name):
        if name == self._last_tapped != "stock":
            time.sleep(_DOUBLE_CLICK_S)  # Or the two would count as one.
        self._last_tapped = name
        self.webkit.click(pile(name))

    def command(self, command, within="#tools"):
        self.webkit.click(f"{within} [data-command={command}]")

    def from_menu(self, command):
        self.command("menu")
        self.command(command, "dialog:modal")

    def expect_moves(self, count):
        self.webkit.find(f"[data-status][data-moves='{count}']")
