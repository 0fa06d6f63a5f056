"""The careful player's rules of thumb: which moves it considers, and which it likes at a glance.

It knows the stock, and so which cards are face down, but never looks at where they lie.
"""

from boulevard.solver.compiled import Record, count_bits, inlined, inner
from boulevard.solver.klondike.cards import next_in_suit
from boulevard.solver.klondike.players.card_sets import (
    BLACK,
    KINGS,
    first_of,
    fitting_on,
    places_for,
    previous_in_suit,
    spare_given,
    wanted_by,
)
from boulevard.solver.klondike.players.table import (
    GAP,
    HOME,
    NO_MOVE,
    is_as_good_as_won,
    list_moves,
    place_in_talon,
    play,
    reach_without,
    talon_of,
)


@inner
def harmless_move(table: Record, from_talon: int) -> int:
    """One that cannot lose, or NO_MOVE. In draw three, taking any card from the talon might."""
    free = table.tops | from_talon * (table.draw == 1)
    cards = free & wanted_by(table.home) & spare_given(table.home)
    return 64 * first_of(cards) + HOME if cards else NO_MOVE


@inner
def list_useful_moves(table: Record, is_bold: bool) -> None:
    """Lists a harmless move alone if there is one.

    Useful moves never go in a circle. *Bold* ones, to and from the foundations at will, can.
    """
    wanted, table.listed = wanted_by(table.home), 0
    harmless = harmless_move(table, table.reach)
    if harmless != NO_MOVE:
        table.moves[0], table.listed = harmless, 1
        return
    # A card comes back only to take a cover, and no card goes home that could take one.
    needed = places_for(table.covers)
    last_home = table.home & ~previous_in_suit(table.home)
    back = last_home & places_for(table.covers & ~fitting_on(table.tops))
    if is_bold:
        needed, back = 0, last_home & ~spare_given(table.home)
    going_home = wanted & (table.reach | table.tops & ~needed)
    list_moves(table, going_home, table.reach | table.covers | table.feet | back, table.tops)
    # A run is split only to free a card for the foundations, and never by covering another.
    blocked = wanted & table.shown & ~table.tops
    places = table.tops & ~wanted
    riders = fitting_on(blocked) & fitting_on(places) & table.shown & ~table.covers & ~table.feet
    if riders:
        list_moves(table, 0, riders, places)


@inlined
def keys_of(table: Record) -> tuple[int, int]:
    """The cards that start a way to move a cover: by going to a column, and by going home."""
    talon, across, home = talon_of(table), table.covers, table.covers & table.tops
    for _ in range(4):
        across |= places_for(across) & talon
        home |= previous_in_suit(home) & (talon | table.tops)
    return across, home


@inlined
def _worth_of_leaving(table: Record, weights: Record, move: int, keys: int) -> int:
    card, place = move >> 6 & 63, move & 63
    bit = 1 << card
    if table.covers & bit:
        return int(weights.turns_up + weights.each_card_buried * (table.under[card] & 7))
    if table.feet & bit:
        is_awaited = count_bits(KINGS & (table.covers | table.reach)) > table.gaps
        return int(weights.empties_column + weights.makes_room_for_king * is_awaited)
    if table.home & bit:
        return int(weights.comes_back)
    if table.shown & bit:
        is_useful = places_for(keys) >> table.under[card] & 1
        return int(weights.uncovers_useful * is_useful + weights.splits_run * (place != HOME))
    worth: int = weights.leaves_talon + weights.talon_goes_home * (place == HOME)
    if table.draw > 1:
        taken = place_in_talon(table, card)
        reach = reach_without(table, taken, taken)
        if place == HOME:
            plays = wanted_by(table.home | bit) | fitting_on(table.tops)
        else:
            plays = wanted_by(table.home) | fitting_on((table.tops | bit) & ~(1 << place))
        plays |= KINGS if table.gaps > (place == GAP) else 0
        worth += weights.each_place_into_talon * taken
        worth += weights.each_play_in_reach * count_bits(reach & plays)
        worth += weights.each_key_in_reach * count_bits(reach & keys)
        worth += weights.each_key_playable * count_bits(reach & keys & plays)
    return worth


@inlined
def _worth_across(table: Record, weights: Record, move: int, keys: int) -> int:
    card, place = move >> 6, move & 63
    takes = 0 if table.shown >> card & 1 else fitting_on(1 << card) & ~fitting_on(table.tops)
    wanted = wanted_by(table.home)
    return int(
        weights.rank_across * (card >> 2)
        + weights.fills_gap * (place == GAP)
        + weights.takes_cover * (takes & table.covers != 0)
        + weights.leads_to_cover * (takes & keys != 0)
        + weights.takes_foot * (takes & table.feet != 0)
        + weights.takes_from_talon * (takes & table.reach != 0)
        + weights.twin_hidden * (table.hidden >> (card ^ 1) & 1)
        + weights.twin_is_cover * (table.covers >> (card ^ 1) & 1)
        + weights.blocks_wanted * (wanted >> place & 1)
        + weights.could_go_home * (wanted >> card & 1)
    )


@inlined
def _worth_home(table: Record, weights: Record, card: int, across: int, home: int) -> int:
    takes, other_colour = fitting_on(1 << card), ~BLACK if BLACK >> card & 1 else BLACK
    next_up = next_in_suit(1 << card)
    return int(
        weights.goes_home
        + weights.each_rank_ahead * ((card >> 2) - (count_bits(table.home & other_colour) >> 1))
        + weights.brings_cover_home * (home & next_up != 0)
        + weights.next_is_free * ((table.tops | table.reach) & next_up != 0)
        + weights.next_is_hidden * (table.hidden & next_up != 0)
        + weights.each_hidden_it_takes * count_bits(takes & table.hidden)
        + weights.each_in_talon_it_takes * count_bits(takes & talon_of(table))
        + weights.twin_on_top * (table.tops >> (card ^ 1) & 1)
        + weights.needed_for_cover * (takes & across != 0)
    )


@inner
def favourite(table: Record, weights: Record) -> int:
    """The listed move that looks best, or NO_MOVE."""
    if table.listed <= 1:
        return int(table.moves[0]) if table.listed else NO_MOVE
    across, home = keys_of(table)
    best, most = NO_MOVE, -(2**62)
    for n in range(table.listed):
        move = table.moves[n & 63] & 4095
        worth = _worth_of_leaving(table, weights, move, across | home)
        if move & 63 == HOME:
            worth += _worth_home(table, weights, move >> 6, across, home)
        else:
            worth += _worth_across(table, weights, move, across)
        if worth > most:
            best, most = move, worth
    return best


@inner
def wins_by_habit(table: Record, weights: Record) -> bool:
    while not is_as_good_as_won(table):
        list_useful_moves(table, False)
        if not table.listed:
            return False
        play(table, favourite(table, weights))
    return True
