"""Simulated annealing for a rescue of a table that needs too many cards back for the complete search.

A state is any joined table. A card of it is *kept* if it lies as on the final table, and such cards join it to the
start card. Its cost is the cards that are not kept, plus a cost for each open tunnel and missing goal card. A step
lifts a few cards, with all that they cut off, and covers open cells again, greedily but with noise.
"""

import math

import numpy as np

from solver.jit.bits import GAMMA, add, count_bits, mix, shift_right
from solver.jit.compiler import entry, inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.removals import find_joints
from solver.kernel.shapes import (
    BEYOND,
    COVERED,
    EDGES,
    NEEDS,
    ROW,
    STEP,
    first_cell,
    goal_in,
    is_vertical,
    second_cell,
    shape_in,
)
from solver.kernel.table import MAX_LAID, lay, open_range, tunnels_opened
from solver.kernel.table_first import WAYS, Stock, choices, placed, restock
from solver.review.rescue.board import Board, count_joined, show_reached, start_from_table

# Costs are in cards taken back.
GOAL_TUNNELS = 6  # a missing goal card costs as much as so many open tunnels
LAID_COST = 0.02  # of two rescues, the one that lays fewer cards is easier to follow
# Lifting:
FROM_OPEN_CELL = 0.3  # the chance that a trail starts at an open cell, ...
FROM_LAID_CARD = 0.6  # ... and if not, at a card that is not kept
LONGER_TRAIL = 0.75  # the chance of each further cell
ANOTHER_TRAIL = 0.5
MOST_LIFTED = 12  # a step that lifts more is dropped at once
# Covering, where a card's gain is in tunnels closed:
GAIN_NOISE = 4.0
HOME_GAIN = 6.0  # at most so much is added for a card of the final table

_MOST_OPEN = 10 * MAX_LAID


class Walk(Record):
    random: int
    temperature: float
    tunnel_cost: float
    closed_steps: int  # those of the last call that ended on a closed table
    home: Numbers = field(np.int32, ROW * ROW)  # the final table's cards, by their first cell
    # The state that the walk is in has the board's cards.
    kept: int
    faults: int  # open tunnels, and what the missing goal cards count for
    open_count: int
    open_cells: Numbers = field(np.int32, _MOST_OPEN)
    # The best rescue so far. There is none while `best_size` is 0.
    best: Numbers = field(np.int32, MAX_LAID)
    best_size: int
    best_kept: int
    # For the step that is being tried:
    stock: Stock
    to_cover: Numbers = field(np.int32, _MOST_OPEN)


@entry(Board, Walk, int)
def walk_on(board: Board, walk: Walk, steps: int) -> None:
    """With `faults` below 0, the walk starts from the table as it lies."""
    table, walk.closed_steps = board.table, 0
    for _ in range(steps):
        is_first, walk.stock = walk.faults < 0, board.spare
        if is_first or _ruin(board, walk):
            if not is_first:
                _regrow(board, walk)
            faults = table.tunnels[table.size] + GOAL_TUNNELS * count_bits(board.goals & ~table.goals[table.size])
            # The step is taken if it keeps enough cards.
            rise = walk.tunnel_cost * (faults - walk.faults) + LAID_COST * (table.size - board.size)
            enough = (
                0 if is_first else walk.kept + (rise + walk.temperature * math.log(_uniform(walk))) / (1 + LAID_COST)
            )
            kept = _count_kept(board, walk, math.ceil(enough))
            if kept >= enough:
                _accept(board, walk, kept, faults)
        walk.closed_steps += walk.faults == 0


@inlined
def _count_kept(board: Board, walk: Walk, enough: int) -> int:
    """With the start card. If they are not `enough`, the count may be too high."""
    table, at_home = board.table, 0
    for card in range(table.size):
        board.lifted[card] = walk.home[first_cell(table.laid[card])] != table.laid[card]
        at_home += not board.lifted[card]
    if at_home < enough:
        return at_home
    find_joints(table)
    return count_joined(board, table.joined, table.size)


@inlined
def _accept(board: Board, walk: Walk, kept: int, faults: int) -> None:
    start_from_table(board)
    start, end = open_range(board.table)
    board.spare, walk.kept, walk.faults, walk.open_count = walk.stock, kept, faults, end - start
    for index in range(start, end):
        walk.open_cells[index - start] = board.table.open_cells[index]
    if not faults and (kept > walk.best_kept or (kept == walk.best_kept and board.size < walk.best_size)):
        walk.best_size, walk.best_kept = board.size, kept
        for card in range(board.size):
            walk.best[card] = board.cards[card]


@inlined
def _ruin(board: Board, walk: Walk) -> bool:
    """Lift the cards along a few short random trails, and all that they cut off, unless those are too many."""
    cards, strays = board.cards, 0
    for card in range(board.size):
        board.lifted[card], board.scratch[strays] = 0, card
        strays += walk.home[first_cell(cards[card])] != cards[card]
    more = True
    while more:
        if walk.open_count and _uniform(walk) < FROM_OPEN_CELL:
            cell = walk.open_cells[_below(walk, walk.open_count)]
        else:
            is_stray = strays != 0 and _uniform(walk) < FROM_LAID_CARD
            place = cards[board.scratch[_below(walk, strays)] if is_stray else _below(walk, board.size)]
            cell = second_cell(place) if _below(walk, 2) else first_cell(place)
        while more:
            for card in range(1, board.size):
                board.lifted[card] |= (first_cell(cards[card]) == cell) | (second_cell(cards[card]) == cell)
            cell += STEP[_below(walk, len(STEP))]
            more = _uniform(walk) < LONGER_TRAIL
        more = _uniform(walk) < ANOTHER_TRAIL
    if board.size - count_joined(board, board.joined, board.size) > MOST_LIFTED:
        return False
    show_reached(board, walk.stock)
    return True


@inlined
def _regrow(board: Board, walk: Walk) -> None:
    """Visit each open cell once, in a random order, and lay the card with the highest gain if it has any."""
    table, to_cover = board.table, walk.to_cover
    start, end = open_range(table)
    for index in range(start, end):
        to_cover[index - start] = table.open_cells[index]
    count = end - start
    while count:
        pick, count = _below(walk, count), count - 1
        cell, to_cover[pick] = to_cover[pick], to_cover[count]
        best, best_gain = 0, 0.0
        for way in range(WAYS):
            shapes = choices(walk.stock, table, cell, way)
            while shapes:
                place = placed(cell, way, shapes)
                shapes ^= 1 << shape_in(place)
                gain = GAIN_NOISE * (_uniform(walk) - 0.5) - tunnels_opened(table, place)
                gain += GOAL_TUNNELS * (goal_in(place) & board.goals & ~table.goals[table.size] != 0)
                if place == walk.home[first_cell(place)]:
                    gain += HOME_GAIN * _uniform(walk)
                if gain > best_gain:
                    best, best_gain = place, gain
        if best:
            for edge in range(EDGES):
                to_cover[count] = first_cell(best) + BEYOND[is_vertical(best), edge]
                count += best >> edge & 1 and not table.grid[to_cover[count]] & (COVERED | NEEDS)
            lay(table, best)
            restock(walk.stock, best, -1)


@kernel
def _uniform(walk: Walk) -> float:
    """Above 0 and below 1."""
    walk.random = add(walk.random, GAMMA)
    return (shift_right(mix(walk.random), 12) + 0.5) / (1 << 52)


@kernel
def _below(walk: Walk, limit: int) -> int:
    return int(_uniform(walk) * limit)
