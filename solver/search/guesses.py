"""The bound while a map may still be played: guess which of the cards on the table will be removed.

The cards that stay must be closed by cards that stay, and a map removes three, so whatever the guess leaves short of
three is placed for nothing:

    cards still to place  >=  cards to cover the open cells of those that stay  +  the shortfall

The guess that comes true in a win passes this test at every position on the way, so a position with no guess left has
no win with a map. Guesses live on a stack, a stretch for each position of the search.
"""

import numpy as np

from solver.game.tunnels import MAP_REMOVES
from solver.search.bits import count_bits, lowest_bit
from solver.search.compiling import Records, inlined, kernel, record
from solver.search.folding import beyond, cards_to_cover, covered_by
from solver.search.removals import NOBODY, find_joints
from solver.search.shapes import shape_in
from solver.search.table import Table

GUESS = record(
    removed=np.int64,  # a bit for each card of `table.laid`
    covered=np.int64,  # the folded cells of the cards that stay
    open=np.int64,  # folded cells that those run into and do not cover
)
# Beyond these sizes the bound costs more than it saves, and it is not used.
MAX_GUESSES = 2048
MAX_LEFT = 14
MAX_TABLE = 24


@inlined
def _cost(open_cells: int, removed: int, size: int) -> int:
    gone = count_bits(removed)
    shortfall = -gone % MAP_REMOVES if gone else MAP_REMOVES
    if gone == size - 1:  # a map that clears the table may remove fewer than three, but then it goes itself
        shortfall = min(shortfall, 1)
    return cards_to_cover(open_cells) + shortfall


@kernel
def first_guesses(table: Table, guesses: Records, start: int, maps: int, left: int) -> int:
    """Write the guesses that pass for this table, and return where they end; or -1 if there are too many to try."""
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
        covered = open_cells = 0
        staying = ~removed & (1 << table.size) - 1
        while staying:
            card = lowest_bit(staying)
            staying ^= 1 << card
            place, edges = int(table.laid[card]), 0
            for edge in range(6):
                other = table.joined[card, edge]
                edges |= (other == NOBODY or removed >> other & 1 != 0) << edge
            covered |= covered_by(place)
            open_cells |= beyond(place, edges & shape_in(place))
        guesses[kept].removed, guesses[kept].covered, guesses[kept].open = removed, covered, open_cells
        kept += _cost(open_cells, removed, table.size) <= left
    return kept


@inlined
def guesses_after(
    guesses: Records, start: int, end: int, place: int, joints: int, size: int, maps: int, left: int, just_one: bool
) -> int:
    """Write from `end` on the guesses that pass once `place` has made the table `size` cards: it stays, or it goes."""
    covers, free, met = covered_by(place), beyond(place, shape_in(place) & ~joints), beyond(place, joints)
    out = end
    for index in range(start, end):
        removed, covered, open_cells = guesses[index].removed, guesses[index].covered, guesses[index].open
        room = MAP_REMOVES * maps - count_bits(removed)
        opened = open_cells & ~covers | free | met & ~covered
        if room >= 0 and _cost(opened, removed, size) <= left:
            guesses[out].removed, guesses[out].covered, guesses[out].open = removed, covered | covers, opened
            out += 1
        if room > 0 and _cost(open_cells, removed | 1 << size - 1, size) <= left:
            guesses[out].removed, guesses[out].covered = removed | 1 << size - 1, covered
            guesses[out].open = open_cells
            out += 1
        if just_one and out > end:
            break
    return out


@inlined
def is_guessed(guesses: Records, start: int, end: int, removal: int) -> bool:
    cards = (1 << (removal & 255) | 1 << (removal >> 8 & 255) | 1 << (removal >> 16 & 255)) & ~1
    while start < end and cards & ~guesses[start].removed:
        start += 1
    return start < end
