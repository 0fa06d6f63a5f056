"""Keys work on any layout."""

import pytest

from tests.lines import Line, line_to, plain_plays

CONTROL, SHIFT = 2, 8


def strike(table, key, code, modifiers=0):
    """The key at the place `code`, on a layout where it types `key`."""
    devtools = table.page.context.new_cdp_session(table.page)
    for kind in "rawKeyDown", "keyUp":
        event = {"type": kind, "key": key, "code": code, "modifiers": modifiers}
        devtools.send("Input.dispatchKeyEvent", event)


@pytest.mark.parametrize(
    ("deal", "undo", "pause"),
    [
        (("в", "KeyD"), ("я", "KeyZ"), ("й", "KeyQ")),
        (("δ", "KeyD"), ("ζ", "KeyZ"), (";", "KeyQ")),
        (("d", "KeyD"), ("z", "KeyW"), ("q", "KeyA")),
        (("d", "KeyH"), ("z", "Slash"), ("q", "KeyX")),
    ],
    ids=["Russian", "Greek", "AZERTY", "Dvorak"],
)
def test_letters_and_control_z_work(table, deal, undo, pause):
    table.open_at(Line(1))
    strike(table, *deal)
    table.expect_saved(Line(1, ("d",)))
    strike(table, *undo, CONTROL)
    table.expect_saved(Line(1))
    strike(table, undo[0].upper(), undo[1], CONTROL | SHIFT)
    table.expect_saved(Line(1, ("d",)))
    strike(table, *pause)
    assert table.sheet.get_attribute("id") == "paused"


def test_a_latin_layouts_other_signs_are_not_taken_for_letters(table):
    table.open_at(Line(1))
    strike(table, ",", "KeyM")  # AZERTY
    strike(table, "é", "KeyD")
    table.press("d")
    table.expect_saved(Line(1, ("d",)))


def test_digits_work_on_azerty_with_or_without_shift(table):
    line = line_to(lambda position: "t2-a" in plain_plays(position))
    table.open_at(line)
    for key, modifiers in ("é", 0), ("2", SHIFT):
        strike(table, key, "Digit2", modifiers)
        table.expect_saved(line.then("t2-a"))
        table.press("u")
        table.expect_saved(line)
