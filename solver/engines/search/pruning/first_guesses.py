"""Listing map_bound.py's guesses for a table that has none to inherit.

The cards are decided one by one: each goes or stays. The cells that are open among those decided so far are open in
every guess that goes on from there, so once they need too many cards, the rest is skipped. The cards with an open
tunnel are decided first, because that makes the most cells known early.
"""

import numpy as np

from solver.engines.search.pruning.cell_bitset import Cells, beyond, cards_to_cover, covered_by
from solver.engines.search.pruning.map_bound import (
    MAX_GUESSES,
    MAX_LEFT,
    MAX_TABLE,
    UNPRICED,
    Guess,
    Guesses,
    Limits,
    passes,
    staying_key,
)
from solver.game.tunnels import MAP_REMOVES
from solver.jit.bits import lowest_bit
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.removals import NOBODY, find_joints
from solver.kernel.shapes import EDGES, shape_in
from solver.kernel.table import MAX_MAPS, Table

TOO_MANY = -1
_SMALL_TABLE = 24  # cards, and half as many with several maps
_MAX_LEFT_IF_LARGE = 9  # cards; with more to go, too many of a large table's guesses pass
_EFFORT = 100_000  # sets of cards


class Network(Record):
    """How the cards of a table are joined. A set of cards has a bit for each."""

    tried: int  # sets of cards, over all calls
    outer: int  # the cards with an open tunnel
    free: Numbers = field(np.int64, MAX_TABLE)  # by card: the cells that those tunnels run into
    joined: Numbers = field(np.int64, MAX_TABLE)  # by card: the cards that it meets
    met_at: Numbers = field(np.int64, (MAX_TABLE, MAX_TABLE))  # by two cards: the first one's cells where they meet
    order: Numbers = field(np.int64, MAX_TABLE)  # in which the cards are decided
    decided: Numbers = field(np.int64, MAX_TABLE + 1)  # by place in that order: the cards before it
    going: Numbers = field(np.int64, MAP_REMOVES * MAX_MAPS)  # the places of the cards that go


@kernel
def first_guesses(guesses: Guesses, network: Network, table: Table, start: int, limits: Limits) -> int:
    """Write the guesses that pass for this table, and return where they end; or TOO_MANY."""
    left, after_map, maps, _, _ = limits
    is_large = table.size > _SMALL_TABLE // min(maps, 2)
    if left > (_MAX_LEFT_IF_LARGE if is_large else MAX_LEFT) or table.size + left > MAX_TABLE:
        return TOO_MANY
    trace_network(network, table)
    _order_cards(network, table.size)
    end, give_up = start, network.tried + _EFFORT
    removed, gone, at, is_new = 0, 0, 1, True  # `at` is the place of the next card that may go
    while end - start < MAX_GUESSES and network.tried < give_up:
        network.tried += 1
        if is_new:  # try it with all the other cards staying
            free, vacated = _open_cells(network, removed, ~removed)
            if passes(gone, free | vacated, vacated, UNPRICED, table.size, limits):
                _write(guesses.stack[end], table, removed, free | vacated, vacated)
                end += 1
        is_new = at < table.size and gone < MAP_REMOVES * maps
        if is_new:
            free, vacated = _open_cells(network, removed, network.decided[at] & ~removed)
            is_new = cards_to_cover(free | vacated) <= left and cards_to_cover(vacated) <= after_map
        if is_new:
            network.going[gone] = at
            gone += 1
        elif gone:
            gone -= 1
            at = network.going[gone]
        else:
            return end
        removed ^= 1 << network.order[at]
        at += 1
    return TOO_MANY


@kernel
def trace_network(network: Network, table: Table) -> None:
    find_joints(table)
    network.outer = 0
    for card in range(table.size):
        place, free, joined = table.laid[card], 0, 0
        for edge in range(EDGES):
            other = table.joined[card, edge]
            if other == NOBODY:
                free |= beyond(place, shape_in(place) & 1 << edge)
            else:
                earlier = network.met_at[other, card] if joined >> other & 1 else 0
                network.met_at[other, card] = earlier | beyond(place, 1 << edge)
                joined |= 1 << other
        network.free[card], network.joined[card] = free, joined
        network.outer |= (free != 0) << card


@inlined
def _order_cards(network: Network, size: int) -> None:
    """The start card always stays, so it counts as decided from the outset."""
    decided = network.decided[1] = 1
    for at in range(1, size):
        card = network.order[at] = lowest_bit(network.outer & ~decided or ~decided)
        decided = network.decided[at + 1] = decided | 1 << card


@kernel
def _open_cells(network: Network, going: int, staying: int) -> tuple[Cells, Cells]:
    """Where the staying cards run into empty cells, and where into the going cards."""
    free = vacated = 0
    outer = network.outer & staying
    while outer:
        free |= network.free[lowest_bit(outer)]
        outer &= outer - 1
    while going:
        others = network.joined[lowest_bit(going)] & staying
        while others:
            vacated |= network.met_at[lowest_bit(going), lowest_bit(others)]
            others &= others - 1
        going &= going - 1
    return free, vacated


@inlined
def _write(guess: Guess, table: Table, removed: int, open_cells: Cells, vacated: Cells) -> None:
    guess.removed, guess.open, guess.vacated, guess.price = removed, open_cells, vacated, UNPRICED
    guess.key = guess.staying = guess.going = 0
    for card in range(table.size):
        if removed >> card & 1:
            guess.going |= covered_by(table.laid[card])
        else:
            guess.staying |= covered_by(table.laid[card])
            guess.key ^= staying_key(table.laid[card])
