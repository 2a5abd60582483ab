"""How promising a position looks to the beam search: a weighted sum, and lower is better. It proves nothing."""

from solver.engines.search.pruning.cell_bitset import bit_of, cards_to_cover
from solver.engines.search.pruning.goals import goals_missing
from solver.kernel.interface import (
    AT_MAP,
    BANDIDO,
    BANDIDO_GOAL,
    LADDER,
    LADDER_GOAL,
    MAP,
    NEEDS,
    ROW,
    TOUCHING,
    Record,
    Setting,
    ShapeSet,
    State,
    Table,
    count_bits,
    inlined,
    kernel,
    open_range,
    rotate,
    shapes_over,
)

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
    choice: int  # each shape that fits somewhere, while a goal card is in the pile: the table has to last
    mouth_held: int
    mouth_piled: int  # while a goal card is missing: it pays to bury the cards that close well, for the end
    card_held: int
    dead_end_held: int
    map_left: int  # in a hand or in the pile
    map_held: int
    map_played: int  # and its removal still to come
    placed: int
    ladder: int  # still to place
    bandido: int
    goal_depth: int  # for each card above the deepest goal card in the pile
    goal_buried: int  # for each card that is lacking under it to finish with
    last_tunnel: int  # only one is open, with a goal card still in the pile
    noise: int
    margin: int  # a move is not played if its rough score leaves it this far behind


_FEW_SHAPES = 8
# These keep their terms near zero, so that `margin` means the same with them and without.
_USUAL_CHOICE = 30
_USUAL_MOUTHS = 3
_CARDS_TO_FINISH = (0, 3, 8, 8)  # by goal bits


@kernel
def table_score(weights: Weights, setting: Setting, table: Table, state: State, shapes: ShapeSet) -> int:
    """`shapes` holds those of all the cards that are left."""
    total = open_cells = anywhere = 0
    start, end = open_range(table)
    for index in range(start, end):
        cell = int(table.open_cells[index])
        contents, fitting = table.grid[cell], shapes_over(table, cell) & shapes
        if not fitting:
            if not state.left[MAP] and state.decision != AT_MAP:
                return HOPELESS
            total += weights.dead_cell
        total += weights.tight_cell * (count_bits(fitting) <= _FEW_SHAPES)
        total += weights.wall * (count_bits(contents & TOUCHING) - count_bits(contents & NEEDS))
        open_cells |= bit_of(cell)
        anywhere |= fitting
    if goals_missing(setting, table) and _goals_in_pile(setting, state):
        total += weights.choice * (count_bits(anywhere) - _USUAL_CHOICE)
    return total + rough_score(weights, table.tunnels[table.size], open_cells)


@inlined
def rough_score(weights: Weights, tunnels: int, open_cells: int) -> int:
    """The part of the table's score that can be told from its folded open cells, before the card is laid."""
    beside = count_bits(open_cells & rotate(open_cells, 1)) + count_bits(open_cells & rotate(open_cells, ROW))
    diagonal = count_bits(open_cells & rotate(open_cells, ROW - 1)) + count_bits(
        open_cells & rotate(open_cells, ROW + 1)
    )
    total: int = weights.tunnel * tunnels + weights.cell * count_bits(open_cells) + weights.beside * beside
    return int(total + weights.diagonal * diagonal + weights.cover * cards_to_cover(open_cells))


@kernel
def cards_score(weights: Weights, setting: Setting, table: Table, state: State) -> int:
    """The hands and the goal cards. It is mostly the same wherever the last card was laid."""
    total: int = weights.placed * state.placed + weights.map_played * (state.decision == AT_MAP)
    total += weights.map_left * state.left[MAP]
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            card = state.hands[seat, index]
            total += weights.card_held + weights.mouth_held * setting.mouths[card]
            total += weights.dead_end_held * (setting.mouths[card] == 1)
            total += weights.map_held * (setting.kind[card] == MAP)
    missing = goals_missing(setting, table)
    if not missing:
        return int(total)
    for height in range(state.pile_size):
        total += weights.mouth_piled * (setting.mouths[state.pile[height]] - _USUAL_MOUTHS)
    total += weights.ladder * (missing & LADDER_GOAL != 0) + weights.bandido * (missing & BANDIDO_GOAL != 0)
    height, deepest, goals_in_pile = 0, True, _goals_in_pile(setting, state)
    while goals_in_pile:
        goal = setting.goal[state.pile[height]]
        goals_in_pile -= goal != 0
        if goal & missing:
            total += weights.goal_buried * max(0, _CARDS_TO_FINISH[goal] + setting.players - height)
            total += deepest * weights.goal_depth * (state.pile_size - height)
            deepest = False
        height += 1
    return int(total if deepest else total + weights.last_tunnel * (table.tunnels[table.size] == 1))


@inlined
def _goals_in_pile(setting: Setting, state: State) -> int:
    count: int = state.left[LADDER] + state.left[BANDIDO]
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            count -= setting.goal[state.hands[seat, index]] != 0
    return count
