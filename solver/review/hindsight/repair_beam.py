"""The compiled half of repair.py: from one layer of the beam to the next."""

import numpy as np

from solver.kernel.interface import (
    GAMMA,
    MAX_LAID,
    PASS,
    PLACE,
    PLACEMENT,
    ROW,
    VERB,
    Array,
    MoveCode,
    Numbers,
    Record,
    Setting,
    State,
    Table,
    entry,
    field,
    first_cell,
    inlined,
    is_open,
    kernel,
    mix,
    open_range,
    play,
    second_cell,
    show,
    state_key,
    take_back,
    tunnels_opened,
)
from solver.players.knowledge import roll
from solver.players.ordinary.evaluation import Evaluator, list_worthwhile, take_stock, value_after

PLAN_SLOTS = 4093
_NEARBY = 2  # steps
_CELL_SLOTS = 1 << 14  # two open cells that share one only make a guess worse
_GUESS_SLOTS = 1 << 16


class BeamPass(Record):
    # As in `Taste`:
    loyalty: int
    noise: int
    haste: int
    foresight: int
    layer: int
    valued: int  # how many moves were valued rather than guessed
    plan: Numbers = field(np.int32, PLAN_SLOTS)  # the placements of the known win, each in the slot of its remainder
    neighbourhood: Numbers = field(np.int64, _CELL_SLOTS)  # by open cell: a hash of the open cells nearby
    # A hash of a move and its neighbourhood, and what the move changed of the value:
    guesses: Numbers = field(np.int64, (_GUESS_SLOTS, 2))


class Node(Record):
    state: State
    size: int
    laid: Numbers = field(np.int32, MAX_LAID)


class Candidate(Record):
    move: MoveCode
    parent: int = field(np.int32)
    value: int = field(np.int32)


@entry(BeamPass, Evaluator, Setting, Table, [Node], int, int, int, [np.int64], [Candidate])
def guess_moves(
    beam: BeamPass,
    evaluator: Evaluator,
    setting: Setting,
    table: Table,
    nodes: Array[Node],
    start: int,
    stop: int,
    worst: int,
    moves: Numbers,
    out: Array[Candidate],
) -> int:
    """Write those moves of some nodes to `out` that seem better than `worst`, while there is room. Returns how many.

    The positions of a layer differ in few places, and a card changes the value about equally wherever its own
    neighbourhood is the same. So it is valued once for all of them.
    """
    end = 0
    for parent in range(start, stop):
        state = nodes[parent].state
        bonus = _visit(beam, evaluator, setting, table, nodes[parent])
        _hash_neighbourhoods(beam, table)
        standing = value_after(evaluator, setting, table, state, PASS)
        for index in range(min(list_worthwhile(evaluator, setting, table, state, moves), len(out) - end)):
            move = int(moves[index])
            key = _move_key(beam, table, move)
            guess = beam.guesses[key & _GUESS_SLOTS - 1]
            if not key or guess[0] != key:
                guess[0], guess[1] = key, value_after(evaluator, setting, table, state, move) - standing
                beam.valued += 1
            value = standing + guess[1] - bonus - _bonus(beam, move)
            if value < worst:
                out[end].move, out[end].parent, out[end].value = move, parent, value
                end += 1
    return end


@entry(BeamPass, Evaluator, Setting, Table, [Node], [Candidate], [Node], [np.int64])
def make_moves(
    beam: BeamPass,
    evaluator: Evaluator,
    setting: Setting,
    table: Table,
    nodes: Array[Node],
    chosen: Array[Candidate],
    children: Array[Node],
    keys: Numbers,
) -> None:
    """Play the chosen moves, and put their true values in place of the guesses."""
    bonus = 0
    for index in range(len(chosen)):
        node, move = nodes[chosen[index].parent], chosen[index].move
        if not index or chosen[index].parent != chosen[index - 1].parent:
            bonus = _visit(beam, evaluator, setting, table, node)
        value = value_after(evaluator, setting, table, node.state, move)
        chosen[index].value = value - bonus - _bonus(beam, move) + roll(evaluator.dice, beam.noise)
        child = children[index]
        child.state = node.state
        play(setting, table, child.state, move)
        child.size = table.size
        for card in range(table.size):
            child.laid[card] = table.laid[card]
        keys[index] = state_key(setting, child.state) ^ table.key[table.size]
        take_back(table, node.state, move)


@kernel
def _visit(beam: BeamPass, evaluator: Evaluator, setting: Setting, table: Table, node: Node) -> int:
    """Set the table and the evaluator up for a node, and return the bonus that it has earned so far."""
    show(table, node.laid, node.size)
    take_stock(evaluator, setting, node.state, beam.foresight)
    bonus: int = beam.haste * node.state.placed
    for index in range(node.size if beam.loyalty else 0):
        bonus += _loyalty(beam, int(node.laid[index]))
    return bonus


@inlined
def _loyalty(beam: BeamPass, place: int) -> int:
    return int(beam.loyalty * (beam.plan[place % PLAN_SLOTS] == place))


@inlined
def _bonus(beam: BeamPass, move: MoveCode) -> int:
    return int(beam.haste + _loyalty(beam, move & PLACEMENT)) if move & VERB == PLACE else 0


@inlined
def _hash_neighbourhoods(beam: BeamPass, table: Table) -> None:
    start, end = open_range(table)
    for index in range(start, end):
        cell, key = table.open_cells[index], 0
        for other in table.open_cells[start:end]:
            rows = (other - cell + ROW // 2) // ROW
            if abs(rows) + abs(other - cell - rows * ROW) <= _NEARBY:
                key ^= mix(other << 9 | table.grid[other])
        beam.neighbourhood[cell & _CELL_SLOTS - 1] = key


@inlined
def _move_key(beam: BeamPass, table: Table, move: MoveCode) -> int:
    """0 for a move that must be valued afresh: it places no card, or it leaves so few tunnels that each one counts."""
    if move & VERB != PLACE or table.tunnels[table.size] + tunnels_opened(table, move) <= 1:
        return 0
    cell = first_cell(move) if is_open(table.grid[first_cell(move)]) else second_cell(move)
    return int(mix(move ^ beam.layer << 36 ^ GAMMA) ^ beam.neighbourhood[cell & _CELL_SLOTS - 1])
