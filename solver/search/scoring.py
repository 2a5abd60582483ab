"""How promising a position looks to the beam search: a weighted sum, and lower is better. It proves nothing."""

from typing import TypeAlias

import numpy as np

from solver.search.bits import count_bits
from solver.search.compiling import Record, inlined, record
from solver.search.shapes import BANDIDO_GOAL, LADDER_GOAL, NEEDS, ROW, TOUCHING
from solver.search.state import AT_MAP, MAP, Setting, State
from solver.search.table import Table, is_open, open_range, shapes_over
from solver.search.timing import goals_missing

HOPELESS = 1 << 30

Weights: TypeAlias = Record
WEIGHTS = record(
    **dict.fromkeys(
        (
            "tunnel",  # each open one
            "cell",  # each open one
            "wall",  # that touches an open cell
            "dead_cell",  # no card fits there, and only a map can help
            "beside",  # two open cells side by side
            "diagonal",
            "facing",  # two open cells with one between
            "mouth_held",
            "card_held",
            "map_held",
            "map_played",  # and its removal still to come
            "placed",
            "ladder",  # still to place
            "bandido",
            "goal_depth",  # for each card above the deepest goal card in the pile
            "goal_buried",  # for each card that is lacking under it to finish with
            "last_tunnel",  # only one is open, with a goal card still in the pile
            "noise",
            "margin",  # a move is not played if its tunnels alone leave it this far behind
        ),
        np.int64,
    )
)
_CARDS_TO_FINISH = (0, 3, 8, 8)  # by goal bits


@inlined
def score(weights: Weights, setting: Setting, table: Table, state: State, shapes: int) -> int:
    """`shapes` holds those of all the cards that are left."""
    total = weights.tunnel * table.tunnels[table.size] + weights.placed * state.placed
    start, end = open_range(table)
    for index in range(start, end):
        cell = int(table.open_cells[index])
        contents = table.grid[cell]
        total += weights.cell + weights.wall * (count_bits(contents & TOUCHING) - count_bits(contents & NEEDS))
        if not shapes_over(table, cell) & shapes:
            if not state.left[MAP] and state.decision != AT_MAP:
                return HOPELESS
            total += weights.dead_cell
        total += weights.beside * _open_among(table, cell + 1, cell + ROW)
        total += weights.diagonal * _open_among(table, cell + ROW - 1, cell + ROW + 1)
        total += weights.facing * _open_among(table, cell + 2, cell + 2 * ROW)
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            card = state.hands[seat, index]
            total += weights.card_held + weights.mouth_held * setting.mouths[card]
            total += weights.map_held * (setting.kind[card] == MAP)
    total += weights.map_played * (state.decision == AT_MAP)
    return int(total + _goal_score(weights, setting, table, state))


@inlined
def _open_among(table: Table, cell: int, other: int) -> int:
    return is_open(table.grid[cell]) + is_open(table.grid[other])


@inlined
def _goal_score(weights: Weights, setting: Setting, table: Table, state: State) -> int:
    missing = goals_missing(setting, table)
    if not missing:
        return 0
    total: int = weights.ladder * (missing & LADDER_GOAL != 0) + weights.bandido * (missing & BANDIDO_GOAL != 0)
    deepest = True
    for height in range(state.pile_size):
        goal = setting.goal[state.pile[height]] & missing
        if goal:
            total += weights.goal_buried * max(0, _CARDS_TO_FINISH[goal] + setting.players - height)
            if deepest:
                total += weights.goal_depth * (state.pile_size - height)
                total += weights.last_tunnel * (table.tunnels[table.size] == 1)
            deepest = False
    return total
