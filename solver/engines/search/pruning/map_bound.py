"""The bound while a map may still be played: guess which of the cards on the table will be removed.

The cards that stay must be closed by cards that stay, and a map removes three, so whatever the guess leaves short of
three is placed for nothing. And where a card that stays runs into one that goes, the hole is filled after the map:

    cards still to place  >=  cards to cover the open cells of those that stay  +  the shortfall
    cards after the map   >=  cards to cover the holes

If the shortfall does not take in every map, one has to stay, and its many mouths mostly cost one card more.

The guess that comes true in a win passes these tests at every position on the way, so a position with no guess left has
no win with a map. Guesses live on a stack, a stretch for each position of the search.
"""

from typing import TypeAlias

import numpy as np

from solver.engines.search.pruning.cell_bitset import (
    beyond,
    cards_to_cover,
    covered_by,
    fold_open_cells,
    holes_under,
    open_after,
)
from solver.game.tunnels import MAP_REMOVES
from solver.kernel.bits import count_bits, lowest_bit
from solver.kernel.compiler import Record, Records, inlined, kernel, record
from solver.kernel.removals import NOBODY, find_joints
from solver.kernel.shapes import placement, shape_in
from solver.kernel.table import Table, joints_of, open_range, show, slot_over, slot_shapes

Guess: TypeAlias = Record
GUESS = record(
    removed=np.int64,  # a bit for each card of `table.laid`
    # Folded cells. Each bit of the last two stands for a real cell, so a bit in doubt is left out.
    staying=np.int64,
    going=np.int64,
    open=np.int64,  # those that the staying cards run into and do not cover
    holes=np.int64,  # the open ones that a card covers now
    map_costs=np.int64,  # the extra card if a map is among those that stay: 0, 1 or _UNKNOWN
)

# The cards left, the most of them after the first map, the maps, and whether a map has just been placed.
Limits: TypeAlias = tuple[int, int, int, bool]
_UNKNOWN = -1

# Beyond these sizes the bound costs more than it saves, and it is not used.
MAX_GUESSES = 2048
MAX_LEFT = 14
MAX_TABLE = 24


@inlined
def _passes(removed: int, open_cells: int, holes: int, map_costs: int, size: int, limits: Limits) -> bool:
    left, after_map, most_maps, pending = limits
    gone = count_bits(removed)
    maps = _maps_to_remove(gone)
    if maps > most_maps or (pending and gone < min(MAP_REMOVES, size - 1)):
        return False
    shortfall = MAP_REMOVES * maps - gone
    extra = shortfall + (map_costs == 1 and maps - pending > shortfall)
    if gone == size - 1:
        # A map that clears the table may remove fewer than three. Each map up to it goes too, so gains two at most.
        extra = min(extra, max(1 - pending, gone + 1 - MAP_REMOVES * pending >> 1))
    return cards_to_cover(open_cells) + extra <= left and _cards_after_map(gone, holes) <= after_map


@inlined
def _maps_to_remove(gone: int) -> int:
    return 1 if gone <= MAP_REMOVES else (gone + MAP_REMOVES - 1) // MAP_REMOVES


@inlined
def _cards_after_map(gone: int, holes: int) -> int:
    """The other maps follow the first, and a card follows the last, because a removal always opens a tunnel."""
    return max(cards_to_cover(holes), _maps_to_remove(gone))


@inlined
def _write(guess: Guess, removed: int, staying: int, going: int, open_cells: int, holes: int, map_costs: int) -> None:
    guess.removed, guess.staying, guess.going = removed, staying, going
    guess.open, guess.holes, guess.map_costs = open_cells, holes, map_costs


@kernel
def first_guesses(table: Table, guesses: Records, start: int, limits: Limits) -> int:
    """Write the guesses that pass for this table, and return where they end; or -1 if there are too many to try."""
    left, _, maps, _ = limits
    if left > MAX_LEFT or table.size > MAX_TABLE:
        return -1
    guesses[start].removed, end = 0, start + 1
    for card in range(1, table.size):
        for index in range(start, end):
            if count_bits(guesses[index].removed) < MAP_REMOVES * maps:
                if end - start == MAX_GUESSES:
                    return -1
                guesses[end].removed = guesses[index].removed | 1 << card
                end += 1
    find_joints(table)
    kept = start
    for index in range(start, end):
        removed = guesses[index].removed
        staying = going = free = holes = 0
        for card in range(table.size):
            place = int(table.laid[card])
            if removed >> card & 1:
                going |= covered_by(place)
                continue
            staying |= covered_by(place)
            mouths = shape_in(place)
            while mouths:
                other = table.joined[card, lowest_bit(mouths)]
                if other == NOBODY:
                    free |= beyond(place, mouths & -mouths)
                elif removed >> other & 1:
                    holes |= beyond(place, mouths & -mouths)
                mouths &= mouths - 1
        if _passes(removed, free | holes, holes, _UNKNOWN, table.size, limits):
            _write(guesses[kept], removed, staying, going, free | holes, holes, _UNKNOWN)
            kept += 1
    return kept


@kernel
def guesses_after(
    guesses: Records, start: int, end: int, place: int, joints: int, size: int, may_go: bool, limits: Limits
) -> int:
    """Write from `end` on the guesses that pass once `place` has made the table `size` cards: it stays, or it goes."""
    covers, free = covered_by(place), beyond(place, shape_in(place) & ~joints)
    met = beyond(place, joints)
    out = end
    for index in range(start, end):
        guess = guesses[index]
        into_going = met & ~guess.staying
        open_cells, holes = guess.open & ~covers | free | into_going, guess.holes | into_going
        if _passes(guess.removed, open_cells, holes, _UNKNOWN, size, limits):
            _write(guesses[out], guess.removed, guess.staying | covers, guess.going, open_cells, holes, _UNKNOWN)
            out += 1
        removed, holes = guess.removed | 1 << size - 1, guess.holes | holes_under(place, joints, guess.going)
        going = may_go or count_bits(guess.removed) >= MAP_REMOVES  # a later map may still remove it
        if going and _passes(removed, guess.open, holes, guess.map_costs, size, limits):
            _write(guesses[out], removed, guess.staying, guess.going | covers, guess.open, holes, guess.map_costs)
            out += 1
    return out


@kernel
def price_maps(guesses: Records, start: int, end: int, table: Table, spare: Table, shapes: int, limits: Limits) -> int:
    """Work out `map_costs` where it may matter now or one card on, and drop the guesses that then fail."""
    kept = start
    for index in range(start, end):
        guess, gone = guesses[index], count_bits(guesses[index].removed)
        maps, cards = _maps_to_remove(gone), cards_to_cover(guess.open)
        shortfall = MAP_REMOVES * maps - gone
        if guess.map_costs == _UNKNOWN and shortfall <= maps and cards + shortfall == limits[0]:
            _show_staying(spare, table, guess.removed)
            guess.map_costs = not _map_is_free(spare, shapes, cards)
        guesses[kept] = guess
        kept += _passes(guess.removed, guess.open, guess.holes, guess.map_costs, table.size, limits)
    return kept


@inlined
def _show_staying(spare: Table, table: Table, removed: int) -> None:
    size, staying = 0, spare.before_map[0]
    for card in range(table.size):
        staying[size] = table.laid[card]
        size += not removed >> card & 1
    show(spare, staying, size)


@inlined
def _map_is_free(table: Table, shapes: int, cards: int) -> bool:
    """Whether a map may be one of `cards` cards that close the table, when the open cells alone need that many.

    Each of those cards then covers a cell that is open now, so the map can be tried first.
    """
    open_cells = fold_open_cells(table)
    start, end = open_range(table)
    for index in range(start, end):
        for way in range(4):
            cell, vertical = slot_over(table.open_cells[index], way)
            fitting = slot_shapes(table, cell, vertical) & shapes
            while fitting:
                place = placement(cell, vertical, lowest_bit(fitting), 0)
                fitting ^= 1 << shape_in(place)
                if cards_to_cover(open_after(open_cells, place, joints_of(table, place))) < cards:
                    return True
    return False


@inlined
def fewest_after_map(guesses: Records, start: int, end: int) -> int:
    """At least so many cards follow the first map."""
    fewest = MAX_LEFT
    for index in range(start, end):
        fewest = min(fewest, _cards_after_map(count_bits(guesses[index].removed), guesses[index].holes))
    return fewest


@inlined
def is_guessed(guesses: Records, start: int, end: int, removal: int) -> bool:
    cards = (1 << (removal & 255) | 1 << (removal >> 8 & 255) | 1 << (removal >> 16 & 255)) & ~1
    while start < end and cards & ~guesses[start].removed:
        start += 1
    return start < end
