"""How promising a position looks to the beam search: a weighted sum, and lower is better. It proves nothing."""

import numpy as np

from solver.engines.search.pruning.cell_bitset import bit_of, cards_to_cover
from solver.engines.search.pruning.goals import goals_missing
from solver.game.position import ALARM5_CARDS
from solver.jit.bits import count_bits, rotate
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Record
from solver.kernel.integers import ShapeSet
from solver.kernel.shapes import BANDIDO_GOAL, EDGES, LADDER_GOAL, MAX_CARDS, NEEDS, ROW, TOUCHING
from solver.kernel.state import ALARM5, AT_MAP, MAP, Setting, State, hand_shapes
from solver.kernel.table import Table, is_open, open_range, slot_over, slot_shapes

HOPELESS = 1 << 30


class Weights(Record):
    """The points that a position gets for each of these. passes.py has the values."""

    tunnel: int  # each open one
    cell: int  # each open one
    wall: int  # that touches an open cell
    dead_cell: int  # no card fits there, and only a map can help
    tight_cell: int  # few shapes fit there
    cover: int  # each card that the open cells need at least
    beside: int  # two open cells side by side
    diagonal: int
    two_apart: int  # in a line
    knight: int  # a knight's move apart
    lonely: int  # an open cell with no other that near
    joinable: int  # an open cell that a card can cover together with another
    no_dead_end: int  # an open cell that no card with one mouth fits
    choice: int  # each shape that fits somewhere, while a goal card is in the pile: the table has to last
    mouth_held: int
    card_held: int
    dead_end_held: int
    map_left: int  # in a hand or in the pile
    map_held: int
    map_played: int  # and its removal still to come
    placed: int
    ladder: int  # still to place
    bandido: int
    goal_depth: int  # for each card above the deepest goal card in the pile, but for those that can be dug away now
    goal_buried: int  # for each card that is lacking under it to finish with
    last_tunnel: int  # only one is open, with a goal card still in the pile
    in_the_way: int  # for each doubling of the cards above that goal card that fit, and so end a dig
    cannot_dig: int  # each shape that fits somewhere, while cards are lacking under a goal card
    goal_last: int  # a goal card is the last of the pile, so no win is possible without an exchange. Then also:
    card_fits: int  # each open cell, for each card of the next hand that fits it: the way to being stuck
    stuck: int  # no card in the next hand fits, while a goal card is in the pile
    shortage: int  # each tunnel that the cards down to the goal card would close, beyond those that there are
    surplus: int  # each one that they would leave open
    exchange: int  # each one so far
    # What digging.py loses by giving up a card:
    keep: int
    keep_mouth: int
    keep_map: int
    whim: int
    noise: int
    # In proportion to the share of the beam that has as many open tunnels. Without it a whole beam can drift to tables
    # that are nearly closed, and all its lines then end before the goal card comes.
    crowd: int
    margin: int  # a move is not played if its rough score leaves it this far behind


_FEW_SHAPES = 8
# These keep their terms near zero, so that `margin` means the same with them and without.
_USUAL_CHOICE = 30
_DEAD_ENDS = sum(1 << (1 << edge) for edge in range(EDGES))
_DOUBLINGS = (16 * np.log2(1 + np.arange(MAX_CARDS + 1))).astype(np.int64)  # in sixteenths
_CARDS_TO_FINISH = (0, 3, 8, 8)  # by goal bits


@kernel
def table_score(weights: Weights, setting: Setting, table: Table, state: State, shapes: ShapeSet) -> int:
    """`shapes` holds those of all the cards that are left."""
    total = open_cells = anywhere = 0
    must_exchange = state.pile_size > 0 and setting.goal[state.pile[0]] & goals_missing(setting, table) != 0
    start, end = open_range(table)
    for index in range(start, end):
        cell = int(table.open_cells[index])
        contents, fitting, joining = table.grid[cell], 0, 0
        for way in range(4):
            first, vertical = slot_over(cell, way)
            here = slot_shapes(table, first, vertical) & shapes
            fitting |= here
            joining |= here * is_open(table.grid[2 * first + (ROW if vertical else 1) - cell])
        if not fitting:
            if not state.left[MAP] and state.decision != AT_MAP:
                return HOPELESS
            total += weights.dead_cell
        total += weights.tight_cell * (count_bits(fitting) <= _FEW_SHAPES) + weights.joinable * (joining != 0)
        total += weights.wall * (count_bits(contents & TOUCHING) - count_bits(contents & NEEDS))
        total += weights.no_dead_end * (fitting & _DEAD_ENDS == 0)
        for held in range(state.held[state.turn] if must_exchange else 0):
            total += weights.card_fits * (setting.shapes[state.hands[state.turn, held]] & fitting != 0)
        open_cells |= bit_of(cell)
        anywhere |= fitting
    if goals_missing(setting, table):
        total += _digging_score(weights, setting, table, state, anywhere)
    return total + weights.goal_last * must_exchange + rough_score(weights, table.tunnels[table.size], open_cells)


@inlined
def rough_score(weights: Weights, tunnels: int, cells: int) -> int:
    """The part of the table's score that can be told from its folded open cells, before the card is laid."""
    total: int = weights.tunnel * tunnels + weights.cell * count_bits(cells) + weights.cover * cards_to_cover(cells)
    total += weights.beside * _pairs(cells, 1, ROW) + weights.diagonal * _pairs(cells, ROW - 1, ROW + 1)
    total += weights.two_apart * _pairs(cells, 2, 2 * ROW)
    total += weights.knight * (_pairs(cells, ROW - 2, ROW + 2) + _pairs(cells, 2 * ROW - 1, 2 * ROW + 1))
    across, down = rotate(cells, 1) | rotate(cells, -1), rotate(cells, ROW) | rotate(cells, -ROW)
    near = across | down | rotate(across, ROW) | rotate(across, -ROW)
    near |= rotate(cells, 2) | rotate(cells, -2) | rotate(cells, 2 * ROW) | rotate(cells, -2 * ROW)
    return int(total + weights.lonely * count_bits(cells & ~near))


@kernel
def _pairs(cells: int, way: int, other_way: int) -> int:
    return count_bits(cells & rotate(cells, way)) + count_bits(cells & rotate(cells, other_way))


@kernel
def cards_score(weights: Weights, setting: Setting, table: Table, state: State) -> int:
    """The hands and the goal cards. It is mostly the same wherever the last card was laid."""
    total: int = weights.placed * state.placed + weights.map_played * (state.decision == AT_MAP)
    total += weights.map_left * state.left[MAP] + weights.exchange * state.exchanges
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            card = state.hands[seat, index]
            total += weights.card_held + weights.mouth_held * setting.mouths[card]
            total += weights.dead_end_held * (setting.mouths[card] == 1)
            total += weights.map_held * (setting.kind[card] == MAP)
    missing = goals_missing(setting, table)
    total += weights.ladder * (missing & LADDER_GOAL != 0) + weights.bandido * (missing & BANDIDO_GOAL != 0)
    return int(total + weights.goal_depth * (state.pile_size - _deepest_goal(setting, state, missing)))


@kernel
def _deepest_goal(setting: Setting, state: State, missing: int) -> int:
    """Its height in the pile, or the pile's size if there is none."""
    height = 0 if missing else int(state.pile_size)
    while height < state.pile_size and not setting.goal[state.pile[height]] & missing:
        height += 1
    return height


@inlined
def _digging_score(weights: Weights, setting: Setting, table: Table, state: State, fitting: ShapeSet) -> int:
    """What lies between the players and the deepest goal card, on a table that these shapes fit."""
    lowest, tunnels = _deepest_goal(setting, state, goals_missing(setting, table)), int(table.tunnels[table.size])
    if lowest == state.pile_size:
        return 0
    total: int = weights.choice * (count_bits(fitting) - _USUAL_CHOICE) + weights.last_tunnel * (tunnels == 1)
    total += weights.stuck * (hand_shapes(setting, state, state.turn) & fitting == 0)
    in_the_way = dug_away = burning = 0
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            in_the_way += setting.shapes[state.hands[seat, index]] & fitting != 0
            tunnels += setting.mouths[state.hands[seat, index]] - 2
    for height in range(state.pile_size - 1, lowest - 1, -1):
        card = state.pile[height]
        dug_away += not in_the_way
        in_the_way += (setting.shapes[card] & fitting != 0) & (burning <= 0)
        tunnels += (setting.mouths[card] - 2) * (burning <= 0)
        burning = ALARM5_CARDS if setting.kind[card] == ALARM5 else burning - 1
    total += (weights.in_the_way * _DOUBLINGS[in_the_way] >> 4) - weights.goal_depth * dug_away
    total += weights.shortage * max(0, -tunnels) + weights.surplus * max(0, tunnels)
    lacking = max(0, _CARDS_TO_FINISH[setting.goal[state.pile[lowest]]] + setting.players - lowest)
    return int(total + weights.goal_buried * lacking + weights.cannot_dig * count_bits(fitting) * (lacking > 0))
