"""Price: Bandido's card has to stay on the table. Where it cannot do a closing card's work, it costs one card more.

The rule applies while that card is missing: to the table of a direct win, and to the cards that stay in a guess
(map_bound.py).

Argument. Let open_cells.py find c open cells of which no card covers two, and suppose that c cards close the table,
that card among them. Then each of the c covers an open cell. So that card may be laid first (as in the kernel's
table_first.py), and the other c - 1 close the table that results. If it has no placement that leaves open cells which c
- 1 cards can cover, it takes c + 1.

    . . . .      . x x .      a and b are open, and one card may cover both, so c is 1. Bandido's card
    . a b .  ->  . B B x      covers both too, but opens the cells x, which need cards again.
    . # # .      . # # .      So with his card it takes at least two.

A guess's price depends only on the cards that stay. Few different sets of those occur, so it is remembered.
"""

from solver.engines.search.pruning.bounds import Bounds
from solver.engines.search.pruning.cell_bitset import cards_to_cover, fold_open_cells, open_after
from solver.engines.search.pruning.map_bound import (
    UNPRICED,
    Guesses,
    limits_of,
    maps_to_remove,
    passes,
    remember_price,
    show_staying,
)
from solver.game.tunnels import MAP_REMOVES
from solver.jit.bits import count_bits, lowest_bit
from solver.jit.compiler import kernel
from solver.kernel.integers import ShapeSet
from solver.kernel.shapes import placement, shape_in
from solver.kernel.table import Table, joints_of, open_range, slot_over, slot_shapes


@kernel
def can_be_one_of(table: Table, shapes: ShapeSet, cards: int) -> bool:
    """Whether a card with these shapes may be among `cards` that close the table, if its open cells need that many."""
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


@kernel
def price_guesses(guesses: Guesses, now: Bounds, table: Table, shapes: ShapeSet) -> None:
    """Find the price where it may matter now or one card on, and drop the guesses that then fail."""
    kept = now.first_guess
    for index in range(now.first_guess, now.last_guess):
        guess, gone = guesses.stack[index], count_bits(guesses.stack[index].removed)
        cards, shortfall = cards_to_cover(guess.open), MAP_REMOVES * maps_to_remove(gone) - gone
        if guess.price == UNPRICED and cards + shortfall == now.left:
            show_staying(guesses.spare, table, guess.removed)
            guess.price = not can_be_one_of(guesses.spare, shapes, cards)
            remember_price(guesses, guess, cards)
        guesses.stack[kept] = guess
        kept += passes(gone, guess.open, guess.vacated, guess.price, table.size, limits_of(now))
    now.last_guess = kept
    now.maps *= kept > now.first_guess
