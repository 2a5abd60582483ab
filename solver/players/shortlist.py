"""The few moves that are worth the network's time, picked by scores that cost a small part of a valuation.

A placement's score is a sum of learned weights, one for each of its cues. The other moves go by rules of thumb.
"""

import numpy as np

from solver.game.tunnels import MAP_REMOVES
from solver.jit.bits import count_bits, lowest_bit, mix
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.integers import MoveCode, Removal
from solver.kernel.moves import EXCHANGE, PLACE, REMOVE, VERB, card_in, list_moves
from solver.kernel.removals import find_joints, find_loose, tunnels_reopened
from solver.kernel.shapes import (
    BEYOND,
    COVERED,
    EDGES,
    FACING,
    PLACEMENT,
    STEP,
    first_cell,
    goal_in,
    is_vertical,
    shape_in,
)
from solver.kernel.state import AT_MAP, CARD_BITS, MAX_NAMES, Setting, State
from solver.kernel.table import MAX_LAID, Table, is_open, open_range, shapes_over, tunnels_opened
from solver.players.features import FEW, KINDS, SHAPES, Survey
from solver.players.patterns import FRONT, FRONTS, Layout
from solver.players.vectors import Floats

LONGEST = 512
REMOVALS_A_PLACEMENT = 3  # a map's choice is rare and matters much, so its list is longer
_FIRST, _LAST = 1000.0, -1000.0  # scores that no sum of weights reaches
_TIGHT, _TIGHT_RELIEF, _DEAD_RELIEF = 2, 1, 3  # in tunnels: the worth of room at a cell that so few cards fit, or none

_PHASES, _MOST_TUNNELS, _STAGES = 3, 12, int(FEW.max()) + 1
_layout = Layout()
_AT_FIT = _layout.group(SHAPES, SHAPES)  # the edges that touch a card, and the shape
_AT_BEYOND = _layout.group(FRONTS, 8, 3, 2)  # beyond an edge: the front, open neighbours; which edge, mouth or wall
_AT_SHAPE = _layout.group(SHAPES, _PHASES)  # the card; whether goal cards are wanted, and whether they are all held
_AT_TUNNELS = _layout.group(EDGES + 1, _MOST_TUNNELS, _PHASES)  # its mouths, and the tunnels that stay open
_AT_KIND = _layout.group(KINDS, _STAGES, 3)  # its kind, the size of the pile, and roughly the tunnels
CUES = _layout.size
MOST_CUES = EDGES + 4


class Shortlist(Record):
    count: int
    moves: Numbers = field(np.int64, LONGEST)  # the best first
    scores: Floats = field(np.float32, LONGEST)
    # The placement that was scored last, and its slot, which the next one often shares:
    cues: Numbers = field(np.int16, MOST_CUES)
    slot: int
    touching: int
    beyond: Numbers = field(np.int16, EDGES)
    relief: Numbers = field(np.int8, MAX_LAID)  # by card on the table


@kernel
def draw_up(
    short: Shortlist,
    weights: Floats,
    survey: Survey,
    setting: Setting,
    table: Table,
    state: State,
    moves: Numbers,
    length: int,
) -> None:
    """List the best moves of a position in play, using `moves` as room. Call `take_stock` first."""
    if state.decision == AT_MAP:
        list_likely_removals(short, survey.once, table, moves, min(LONGEST, REMOVALS_A_PLACEMENT * length))
        return
    short.count, short.slot = 0, -1
    for index in range(list_moves(setting, table, state, moves, 0)):
        move = int(moves[index])
        if move & VERB == PLACE:
            _offer(short, move, score_placement(short, weights, survey, setting, table, state, move), length)
        elif move & VERB != EXCHANGE:
            _offer(short, move, _FIRST / 2, length)
        elif is_in_order(move):
            _offer(short, move, _score_exchange(setting, move), length)


@kernel
def _offer(short: Shortlist, move: MoveCode, score: float, length: int) -> None:
    """Put a move in its place on the list, unless it is there already or falls off the end."""
    rounded, place = np.float32(score), short.count
    while place and short.scores[place - 1] < rounded:
        place -= 1
    if place == length or (place and short.moves[place - 1] == move):
        return
    short.count = min(length, short.count + 1)
    for index in range(short.count - 1, place, -1):
        short.moves[index], short.scores[index] = short.moves[index - 1], short.scores[index - 1]
    short.moves[place], short.scores[place] = move, rounded


@kernel
def score_placement(
    short: Shortlist, weights: Floats, survey: Survey, setting: Setting, table: Table, state: State, move: MoveCode
) -> float:
    opened, card, shape = tunnels_opened(table, move), card_in(move), shape_in(move)
    tunnels, wanted = table.tunnels[table.size] + opened, setting.goals & ~(table.goals[table.size] | goal_in(move))
    if (move & PLACEMENT) >> EDGES != short.slot:
        _look_beyond(short, table, move)
    phase = 0 if not wanted else 2 if wanted & ~survey.goals_held else 1
    cues = short.cues
    for edge in range(EDGES):
        cues[edge] = short.beyond[edge] + (shape >> edge & 1)
    cues[EDGES] = _AT_FIT + short.touching * SHAPES + shape
    cues[EDGES + 1] = _AT_SHAPE + lowest_bit(setting.shapes[card]) * _PHASES + phase
    cues[EDGES + 2] = (
        _AT_TUNNELS + (count_bits(shape) * _MOST_TUNNELS + min(tunnels, _MOST_TUNNELS - 1)) * _PHASES + phase
    )
    cues[EDGES + 3] = _AT_KIND + (setting.kind[card] * _STAGES + FEW[state.pile_size]) * 3 + min(tunnels // 4, 2)
    if not tunnels:
        return _LAST if wanted else _FIRST
    score = float(-opened)
    for index in range(MOST_CUES):
        score += weights[cues[index]]
    return score


@inlined
def _look_beyond(short: Shortlist, table: Table, move: MoveCode) -> None:
    """For each edge of the slot: the front of the cell beyond it, and which cells next to that one are open."""
    short.slot, short.touching, vertical = (move & PLACEMENT) >> EDGES, 0, is_vertical(move)
    for edge in range(EDGES):
        cell, way = first_cell(move) + BEYOND[vertical, edge], FACING[vertical, edge] ^ 2
        if table.grid[cell] >= COVERED:
            short.touching |= 1 << edge
            sight = FRONTS * 8 - 1  # no empty cell has this: three cards around it, and three open cells
        else:
            sight = 8 * FRONT[way, table.grid[cell]]
            for turn in range(3):
                contents = table.grid[cell + STEP[way + turn - 1 & 3]]
                sight += is_open(contents) << turn
        short.beyond[edge] = _AT_BEYOND + 2 * (3 * sight + edge % 3)


@inlined
def is_in_order(exchange: MoveCode) -> bool:
    """Of all the orders of the same cards, just one is. The order seldom matters."""
    cards = exchange & ~VERB
    while cards >> CARD_BITS and cards & MAX_NAMES <= cards >> CARD_BITS & MAX_NAMES:
        cards >>= CARD_BITS
    return not cards >> CARD_BITS


@inlined
def _score_exchange(setting: Setting, exchange: MoveCode) -> float:
    """The more cards the better, but for dead ends and goal cards."""
    cards, score = exchange & ~VERB, 0.0
    while cards:
        score += -10 if setting.goal[cards & MAX_NAMES] else 0 if setting.mouths[cards & MAX_NAMES] == 1 else 1
        cards >>= CARD_BITS
    return score


@kernel
def list_likely_removals(short: Shortlist, unseen: int, table: Table, moves: Numbers, length: int) -> None:
    """A beam search that takes off one card after another, so its time does not grow with the cube of the table."""
    find_joints(table)
    _find_relief(short, unseen, table)
    short.count, short.moves[0] = 1, REMOVE
    for _ in range(min(MAP_REMOVES, table.size - 1)):
        parents, short.count = short.count, 0
        for index in range(parents):
            moves[index] = short.moves[index] & ~VERB
        for index in range(parents):
            find_loose(table, moves[index], 0)
            for card in range(table.size):
                if table.loose[0, card]:
                    removal = _with_card(moves[index], card)
                    _offer(short, REMOVE | removal, _score_removal(short, table, removal), length)


@inlined
def _with_card(removal: Removal, card: int) -> Removal:
    """The cards are kept in rising order, so that a removal has one spelling."""
    shift = 0
    while 0 < removal >> shift & 255 < card:
        shift += 8
    return removal & (1 << shift) - 1 | card << shift | removal >> shift << shift + 8


@inlined
def _find_relief(short: Shortlist, unseen: int, table: Table) -> None:
    """For each card, what it is worth that its removal makes room at open cells where little or nothing fits."""
    for card in range(table.size):
        short.relief[card] = 0
    start, end = open_range(table)
    for index in range(start, end):
        cell = table.open_cells[index]
        fitting = count_bits(shapes_over(table, cell) & unseen)
        for side in range(4 if fitting <= _TIGHT else 0):
            if table.grid[cell + STEP[side]] >= COVERED:
                short.relief[table.owner[cell + STEP[side]]] += _TIGHT_RELIEF if fitting else _DEAD_RELIEF


@inlined
def _score_removal(short: Shortlist, table: Table, removal: Removal) -> float:
    relief = goals = 0
    for shift in range(0, 8 * MAP_REMOVES, 8):
        card = removal >> shift & 255
        if card:
            relief, goals = max(relief, short.relief[card]), goals | goal_in(table.laid[card])
    # The hash breaks ties without favouring old cards, and keeps the copies of a removal next to each other.
    return relief - tunnels_reopened(table, removal) + (_LAST / 10 if goals else 0) + (mix(removal) & 0xFFFF) / 0x20000
