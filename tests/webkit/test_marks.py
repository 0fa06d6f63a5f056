"""The marks on the table are really painted. A class proves nothing: WebKit once clipped them."""

from PIL import ImageColor
from selenium.webdriver import Keys

from tests.lines import fits_both, line_to, plain_plays, plays, source_of
from tests.webkit.table import pile

GOLD, HINT, FOCUS = "#ffd257", "#6ff0ff", "#8fe3ff"
REACH = 14


def sides_in(colour, webkit, selector):
    """How many of an element's four sides have the colour just outside their middle."""
    picture, box, wanted = webkit.picture(), webkit.box(selector), ImageColor.getrgb(colour)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    sides = [
        [(box["left"] - step, y) for step in range(REACH)],
        [(box["right"] + step, y) for step in range(REACH)],
        [(x, box["top"] - step) for step in range(REACH)],
        [(x, box["bottom"] + step) for step in range(REACH)],
    ]

    def is_wanted(point):
        found = picture.getpixel(tuple(map(round, point)))
        return all(abs(one - other) <= 6 for one, other in zip(found, wanted, strict=True))

    return sum(any(map(is_wanted, side)) for side in sides)


def column_play(position):
    return next((move for move in plain_plays(position) if move.startswith("t")), None)


def test_a_playable_card_has_a_gold_edge(table, webkit):
    line = line_to(column_play)
    table.open_at(line)
    assert sides_in(GOLD, webkit, pile(source_of(column_play(line.position)))) == 4
    assert sides_in(GOLD, webkit, pile("stock")) == 0


def test_a_hint_marks_both_ends_of_its_move(table, webkit):
    table.open_at(line_to(column_play))
    table.command("hint")
    webkit.find(".advised")
    ends = [each.get_attribute("data-pile") for each in webkit.all(".advised")]
    webkit.until(lambda: [sides_in(HINT, webkit, pile(name)) for name in ends] == [4, 4])


def test_a_card_that_fits_both_sets_is_held_and_its_targets_are_lit(table, webkit):
    def twice(position):
        return [move for move in plays(position) if fits_both(position, source_of(move))][:2]

    line = line_to(twice)
    table.open_at(line)
    routes = [line.position.route(move) for move in twice(line.position)]
    assert [sides_in(GOLD, webkit, pile(route.targets[0])) for route in routes] == [0, 0]
    table.tap(routes[0].source)
    webkit.find(".held")
    assert [sides_in(GOLD, webkit, pile(route.targets[0])) for route in routes] == [4, 4]
    assert sides_in(GOLD, webkit, pile(routes[0].source)) == 4


def test_the_focused_pile_has_a_ring(table, webkit):
    table.open_at(line_to(column_play))
    assert sides_in(FOCUS, webkit, pile("t5")) == 0
    webkit.press(Keys.TAB)  # The ring is only for those who use keys.
    webkit.evaluate("arguments[0].focus()", webkit.find(pile("t5")))
    assert sides_in(FOCUS, webkit, pile("t5")) == 4
