"""Map bound: a win with a map pays for closing the cards that stay, and for every card that is placed only to go.

Which of the cards on the table will go is not known, so every choice is kept as a guess, and tested as if it were true.

Argument. At the end the cards that stay are the whole table. So each cell that they run into and do not cover is
covered by a new card that stays, and cell_bitset.py bounds how many those are. There is at least one map, and each
removes three cards. What the guess lacks of that number is its shortfall, and must be new cards that go. Where a card
that stays runs into one that goes there is a vacated cell, which can only be filled after the first map. So

    cards still to place   >=   cards to cover the open cells of those that stay  +  the shortfall
    cards after the map    >=   cards to cover the vacated cells

    . . p . .      Guess: a goes, and S stays. S runs into p, into q, and into the vacated cell under a's right half.
    a a S S q      Those need three cards, and the shortfall is two. So this guess takes five more cards.

The guess that comes true in a win passes both tests at every position on the way. So a position with no guess left has
no win with a map, and a removal that is part of no guess need not be tried.

One case is cheaper: a map that clears the table down to the start card may remove fewer than three. That can only be
if the guess has all g cards of the table go. Say it is the nth map from now. Up to it at most 3n - 1 cards go, among
them the g cards and the n maps, so n >= (g + 1) / 2, and those maps are new cards that go. If the first map has just
been placed, it is among the g, and n - 1 >= (g - 2) / 2.
"""

from typing import TypeAlias

import numpy as np

from solver.engines.search.pruning.bounds import Bounds
from solver.engines.search.pruning.cell_bitset import Cells, beyond, cards_to_cover, covered_by, vacated_under
from solver.game.tunnels import MAP_REMOVES
from solver.jit.bits import count_bits, mix
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Array, Numbers, Record, field
from solver.kernel.integers import Key, Placement
from solver.kernel.shapes import PLACEMENT, shape_in
from solver.kernel.table import MAX_MAPS, Table, show

MAX_LEFT = 14  # with more cards to go nearly every guess passes, and the bound is not used
MAX_GUESSES = 8192  # of one position
MAX_TABLE = 63  # a guess has a bit for each card
UNPRICED = -1
_PRICES = 1 << 14


class Guess(Record):
    removed: int  # a bit for each card of `table.laid` that goes
    key: Key  # of the cards that stay
    staying: Cells
    going: Cells
    open: Cells  # those that the staying cards run into and do not cover
    vacated: Cells  # the open ones that a card covers now
    price: int  # of Bandido's card, while that is due (price.py): 0, 1 or UNPRICED


class Guesses(Record):
    """A stack with a stretch for each position of the line that has guesses of its own."""

    stack: Array[Guess] = field(Guess.dtype, (MAX_LEFT + MAX_MAPS + 4) * MAX_GUESSES)
    prices: Numbers = field(np.int64, _PRICES)  # a guess's key, with its price in the lowest bit
    spare: Table  # to show the cards that stay in a guess


# What a guess is tested against: the cards left, the most of them that can follow the first map, the most maps that
# can remove cards, whether the first of them has just been placed, and whether Bandido's card is due.
Limits: TypeAlias = tuple[int, int, int, bool, bool]


@inlined
def limits_of(now: Bounds) -> Limits:
    return now.left, now.left - now.map_at, now.maps, now.map_at == 0, now.bandido_due


@inlined
def passes(gone: int, open_cells: Cells, vacated: Cells, price: int, size: int, limits: Limits) -> bool:
    """The two tests, for a guess in which `gone` of the table's `size` cards go."""
    left, after_map, most_maps, pending, bandido_due = limits
    maps = maps_to_remove(gone)
    if maps > most_maps or (pending and gone < min(MAP_REMOVES, size - 1)):
        return False
    shortfall = MAP_REMOVES * maps - gone
    extra = shortfall + (price == 1 and bandido_due)
    if gone == size - 1:  # a map may clear the table. Rounding down is safe.
        extra = min(extra, max(1 - pending, (gone + 1 - MAP_REMOVES * pending) // 2))
    return cards_to_cover(open_cells) + extra <= left and _cards_after_map(gone, vacated) <= after_map


@inlined
def maps_to_remove(gone: int) -> int:
    """The fewest. One more adds three to the shortfall, so it never passes where these fail."""
    return 1 if gone <= MAP_REMOVES else (gone + MAP_REMOVES - 1) // MAP_REMOVES


@inlined
def _cards_after_map(gone: int, vacated: Cells) -> int:
    """The other maps follow the first, and a card follows the last, because a removal always opens a tunnel."""
    return max(cards_to_cover(vacated), maps_to_remove(gone))


@inlined
def staying_key(place: Placement) -> Key:
    return mix(place & PLACEMENT)


@inlined
def remember_price(guesses: Guesses, guess: Guess, cards: int) -> None:
    """The price is on top of so many `cards`."""
    key = _price_key(guess.key, cards)
    guesses.prices[key & _PRICES - 1] = key << 1 | guess.price


@inlined
def _known_price(guesses: Guesses, key: Key) -> int:
    entry = guesses.prices[key & _PRICES - 1]
    return entry & 1 if entry >> 1 == key else UNPRICED


@inlined
def _price_key(staying: Key, cards: int) -> Key:
    return staying >> 1 ^ cards


# A card that joins the table: its placement, its edges that meet a mouth, and the size of the table with it.
NewCard: TypeAlias = tuple[Placement, int, int]


@kernel
def guesses_after(guesses: Guesses, start: int, end: int, card: NewCard, limits: Limits, enough: int) -> int:
    """Split each guess in two: the card stays, or it goes. Those that pass are written from `end` on, until there are
    `enough`. Returns where they end.
    """
    place, joints, size = card
    _, _, _, _, bandido_due = limits
    covers, free, met = covered_by(place), beyond(place, shape_in(place) & ~joints), beyond(place, joints)
    out = end
    for index in range(start, end):
        guess, gone = guesses.stack[index], count_bits(guesses.stack[index].removed)
        into_going = met & ~guess.staying
        open_cells, vacated = guess.open & ~covers | free | into_going, guess.vacated | into_going
        if passes(gone, open_cells, vacated, UNPRICED, size, limits):
            key = guess.key ^ staying_key(place)
            price = _known_price(guesses, _price_key(key, cards_to_cover(open_cells))) if bandido_due else UNPRICED
            if price < 1 or passes(gone, open_cells, vacated, price, size, limits):
                guesses.stack[out] = guess
                stays = guesses.stack[out]
                stays.key, stays.staying, stays.price = key, guess.staying | covers, price
                stays.open, stays.vacated = open_cells, vacated
                out += 1
        vacated = guess.vacated | vacated_under(place, joints, guess.going)
        if passes(gone + 1, guess.open, vacated, guess.price, size, limits):
            guesses.stack[out] = guess
            goes = guesses.stack[out]
            goes.removed, goes.going, goes.vacated = guess.removed | 1 << size - 1, guess.going | covers, vacated
            out += 1
        if out - end >= enough:
            break
    return out


@inlined
def fewest_after_map(guesses: Guesses, start: int, end: int) -> int:
    """At least so many cards follow the first map."""
    fewest = MAX_LEFT
    for index in range(start, end):
        fewest = min(fewest, _cards_after_map(count_bits(guesses.stack[index].removed), guesses.stack[index].vacated))
    return fewest


@kernel
def show_staying(spare: Table, table: Table, removed: int) -> None:
    size, staying = 0, spare.before_map[0]
    for card in range(table.size):
        staying[size] = table.laid[card]
        size += not removed >> card & 1
    show(spare, staying, size)
