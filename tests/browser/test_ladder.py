"""A foundation's ladder, the list of cards seen, and harmless plays."""

from itertools import product

from playwright.sync_api import expect

import boulevard
from boulevard.engine.shortcuts import (
    Run,
    deal_to_next_choice,
    with_forced_deals,
    with_harmless_moves,
)
from boulevard.text import say
from tests.browser.axe import expect_axe_clean
from tests.browser.boxes import is_within, overlap
from tests.browser.table import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, ZOOMED_PHONE, spoken
from tests.lines import Line, fits_both, line_to, plain_plays, plays, source_of


def test_a_foundation_shows_its_height_and_its_ladder_by_key_and_ear(table):
    line = line_to(lambda position: any(len(pile) == 13 for pile in position.built))
    piles = line.position.piles
    name = min(line.position.rules.foundations, key=lambda each: len(piles[each].cards))
    needs = line.position.still_needs(name)
    table.open_at(line)
    expect(table.pile(name)).to_contain_text(f"{13 - len(needs)}/13")
    expect(table.complete).to_have_count(1)
    table.pile(name).press("Enter")
    expect(table.rungs).to_contain_text(spoken(needs))
    expect(table.announcements).to_contain_text(f"{spoken(needs)[-1]}: one is")
    expect_axe_clean(table)
    table.press("Escape")
    expect(table.ladder).to_be_hidden()
    table.expect_shown(line)


def test_the_ladder_of_a_choice_keeps_off_its_answers(table):
    def torn(position):
        return [move for move in plays(position) if fits_both(position, source_of(move))]

    line = line_to(torn)
    move = torn(line.position)[0]
    table.open_at(line, open=True)  # So that the list of cards leaves a phone the least room.
    table.tap(source_of(move))
    expect(table.ladder).to_be_visible()
    for size in (PHONE_ON_ITS_SIDE, DESKTOP, PHONE):
        table.resize(size)
        table.next_frames()
        pairs = product(table.boxes(table.ladder), table.boxes(table.targets.or_(table.bubble)))
        assert [pair for pair in pairs if overlap(*pair)] == []
    table.tap(line.position.route(move).targets[0])
    table.expect_moves(len(line.moves) + 1)
    expect(table.ladder).to_be_hidden()


def test_a_tap_on_a_pile_that_the_ladder_covers_in_part_is_for_the_pile(phone):
    phone.open_at(Line(2))
    phone.tap("ac")
    expect(phone.ladder).to_be_visible()
    [stock], [slot] = phone.boxes(phone.pile("stock")), phone.boxes(phone.pile("t7"))
    [panel] = phone.boxes(phone.ladder)
    assert is_within(stock, panel | {"left": 0, "right": PHONE.width})
    assert slot["top"] + slot["height"] / 6 < panel["top"] < slot["bottom"] - 8
    phone.tap("stock")
    expect(phone.ladder).to_be_hidden()
    phone.expect_moves(0)
    phone.tap("ac")
    expect(phone.ladder).to_be_visible()
    phone.page.touchscreen.tap(phone.centre("t7")[0], slot["bottom"] - 4)
    expect(phone.bubble).to_be_visible()


def test_a_puzzles_list_keeps_its_place_and_its_reserves_in_sight_and_filters_by_suit(phone):
    phone.visit("/boulevard?deal=7&open=1")
    expect(phone.listed_cards).to_have_count(77 + 18)
    phone.next_frames()
    place = phone.card_lists.evaluate("list => { list.scrollTop = 999; return list.scrollTop }")
    phone.next_frames()
    phone.tap("stock", "stock")
    phone.next_frames()
    assert phone.card_lists.evaluate("list => list.scrollTop") == place > 0
    for tile in phone.listed_cards.all()[:18:17]:
        expect(tile).to_be_in_viewport(ratio=1)
    phone.click(say("lists.only", suit="hearts"))
    stock = phone.card_lists.get_by_role("list").last.get_by_role("listitem")
    hearts = [card for card in boulevard.deal(7).deck[27:] if card[1] == "H"]
    expect(stock).to_have_text(spoken(hearts))


def test_thirty_open_cards_fit_a_phone_and_the_tableau_closes_up(phone):
    line = line_to(lambda it: it.foundation == 74 and len(it.talon) > 16 and any(it.tableau[3:]))
    phone.open_at(line, open=True)
    phone.expect_shown(line, every_card=True)
    phone.expect_at_rest()
    [panel] = phone.boxes(phone.card_lists)
    tiles = phone.boxes(phone.listed_cards)
    assert len(tiles) == 30 - sum(map(len, line.position.tableau[3:]))
    assert [tile for tile in tiles if not is_within(tile, panel)] == []
    assert phone.card_lists.evaluate("list => list.scrollHeight <= list.clientHeight")
    full = [name for name, pile in line.position.piles.items() if pile.kind == "slot" and pile.ids]
    assert len({phone.centre(name)[1] for name in full}) == 1
    expect(phone.piles.filter(visible=True)).to_have_count(8 + 3 + 2 + len(full))


def test_a_zoomed_phone_keeps_its_room_for_the_cards_until_the_list_is_asked_for(sit_down):
    phone = sit_down(ZOOMED_PHONE, touch=True)
    phone.visit("/boulevard?deal=1&open=1")
    expect(phone.card_lists).to_be_hidden()
    phone.command("every-card")
    expect(phone.card_lists).to_be_visible()


def test_only_a_harmless_play_is_ticked_and_called_harmless(table):
    line = line_to(lambda it: it.harmless_moves and set(plays(it)) - set(it.harmless_moves))
    harmless = {source_of(move) for move in line.position.harmless_moves}
    table.open_at(line)
    assert table.names(table.ticked) == harmless < table.names(table.marked)
    assert table.names(table.page.get_by_label(say("spoken.harmless"))) == harmless


def test_deal_on_plays_up_to_a_choice_and_resumes_after_it_and_each_is_one_undo(table):
    def runs(position):
        first = deal_to_next_choice(position)
        for move in plain_plays(first.position)[:1]:
            played = with_harmless_moves(Run((move,), first.position.play(move)))
            second = with_forced_deals(played)
            if len(first.moves) - first.moves.count("d") > 3 and second != played:
                return first.moves, second.moves
        return None

    line = line_to(lambda position: position.legal_moves == ("d",) and runs(position))
    first, second = runs(line.position)
    table.open_at(line)
    table.change_setting("autoplay", True)
    table.command("deal-on")
    table.expect_shown(line.then(*first))
    steps = list(line.then(*first).steps())[len(line.moves) :]
    cards = [at.deck[at.route(move).card] for at, move in steps if move != "d"]
    expect(table.announcements).to_contain_text(", ".join(spoken(cards)))
    table.tap(source_of(second[0]))
    table.expect_shown(line.then(*first, *second))
    table.press("u", "u")
    table.expect_saved(line)
    table.expect_at_rest()
