"""The compiled half of repair.py: from one layer of the beam to the next."""

from typing import TypeAlias

import numpy as np

from solver.analysis.repair_evaluation import JUDGE, Judge, list_worthwhile, roll, survey, value_after
from solver.kernel.bits import GAMMA, mix
from solver.kernel.compiler import Numbers, Record, Records, entry, inlined, kernel, record
from solver.kernel.hashes import state_key
from solver.kernel.moves import PASS, PLACE, VERB
from solver.kernel.shapes import PLACEMENT, ROW, first_cell, second_cell
from solver.kernel.state import SETTING, STATE, Setting
from solver.kernel.table import MAX_LAID, TABLE, Table, is_open, open_range, show, tunnels_opened
from solver.kernel.turns import play, take_back

PLAN_SLOTS = 4093
_NEARBY = 2  # steps
_CELL_SLOTS = 1 << 14  # two open cells that share one only make a guess worse
_GUESS_SLOTS = 1 << 16

PassOfBeam: TypeAlias = Record
PASS_OF_BEAM = record(
    **dict.fromkeys(("loyalty", "noise", "haste", "foresight", "layer", "judged"), np.int64),
    plan=(np.int32, PLAN_SLOTS),  # the placements of the known win, each in the slot of its remainder
    neighbourhood=(np.int64, _CELL_SLOTS),  # by open cell: a hash of the open cells nearby
    guesses=(np.int64, (_GUESS_SLOTS, 2)),  # a hash of a move and its neighbourhood, and what it changed of the value
)
NODE = record(state=STATE, size=np.int64, laid=(np.int32, MAX_LAID))
CANDIDATE = record(move=np.int64, parent=np.int32, value=np.int32)


@entry(PASS_OF_BEAM, JUDGE, SETTING, TABLE, [NODE], int, int, int, [np.int64], [CANDIDATE])
def guess_moves(
    beam: PassOfBeam,
    judge: Judge,
    setting: Setting,
    table: Table,
    nodes: Records,
    start: int,
    stop: int,
    worst: int,
    moves: Numbers,
    out: Records,
) -> int:
    """Write those moves of some nodes to `out` that seem better than `worst`, while there is room. Returns how many.

    The positions of a layer differ in few places, and a card changes the value about equally wherever its own
    neighbourhood is the same. So it is judged once for all of them.
    """
    end = 0
    for parent in range(start, stop):
        state = nodes[parent].state
        bonus = _visit(beam, judge, setting, table, nodes[parent])
        _hash_neighbourhoods(beam, table)
        standing = value_after(judge, setting, table, state, PASS)
        for index in range(min(list_worthwhile(judge, setting, table, state, moves), len(out) - end)):
            move = int(moves[index])
            key = _move_key(beam, table, move)
            guess = beam.guesses[key & _GUESS_SLOTS - 1]
            if not key or guess[0] != key:
                guess[0], guess[1] = key, value_after(judge, setting, table, state, move) - standing
                beam.judged += 1
            value = standing + guess[1] - bonus - _bonus(beam, move)
            if value < worst:
                out[end].move, out[end].parent, out[end].value = move, parent, value
                end += 1
    return end


@entry(PASS_OF_BEAM, JUDGE, SETTING, TABLE, [NODE], [CANDIDATE], [NODE], [np.int64])
def make_moves(
    beam: PassOfBeam,
    judge: Judge,
    setting: Setting,
    table: Table,
    nodes: Records,
    chosen: Records,
    children: Records,
    keys: Numbers,
) -> None:
    """Play the chosen moves, and put their true values in place of the guesses."""
    bonus = 0
    for index in range(len(chosen)):
        node, move = nodes[chosen[index].parent], chosen[index].move
        if not index or chosen[index].parent != chosen[index - 1].parent:
            bonus = _visit(beam, judge, setting, table, node)
        value = value_after(judge, setting, table, node.state, move)
        chosen[index].value = value - bonus - _bonus(beam, move) + roll(judge, beam.noise)
        child = children[index]
        child.state = node.state
        play(setting, table, child.state, move)
        child.size = table.size
        for card in range(table.size):
            child.laid[card] = table.laid[card]
        keys[index] = state_key(setting, child.state) ^ table.key[table.size]
        take_back(table, node.state, move)


@kernel
def _visit(beam: PassOfBeam, judge: Judge, setting: Setting, table: Table, node: Record) -> int:
    """Set the table and the judge up for a node, and return the bonus that it has earned so far."""
    show(table, node.laid, node.size)
    survey(judge, setting, node.state, beam.foresight)
    bonus: int = beam.haste * node.state.placed
    for index in range(node.size if beam.loyalty else 0):
        bonus += _loyalty(beam, int(node.laid[index]))
    return bonus


@inlined
def _loyalty(beam: PassOfBeam, place: int) -> int:
    return int(beam.loyalty * (beam.plan[place % PLAN_SLOTS] == place))


@inlined
def _bonus(beam: PassOfBeam, move: int) -> int:
    return int(beam.haste + _loyalty(beam, move & PLACEMENT)) if move & VERB == PLACE else 0


@inlined
def _hash_neighbourhoods(beam: PassOfBeam, table: Table) -> None:
    start, end = open_range(table)
    for index in range(start, end):
        cell, key = table.open_cells[index], 0
        for other in table.open_cells[start:end]:
            rows = (other - cell + ROW // 2) // ROW
            if abs(rows) + abs(other - cell - rows * ROW) <= _NEARBY:
                key ^= mix(other << 9 | table.grid[other])
        beam.neighbourhood[cell & _CELL_SLOTS - 1] = key


@inlined
def _move_key(beam: PassOfBeam, table: Table, move: int) -> int:
    """0 for a move that must be judged afresh: it places no card, or it leaves so few tunnels that each one counts."""
    if move & VERB != PLACE or table.tunnels[table.size] + tunnels_opened(table, move) <= 1:
        return 0
    cell = first_cell(move) if is_open(table.grid[first_cell(move)]) else second_cell(move)
    return int(mix(move ^ beam.layer << 36 ^ GAMMA) ^ beam.neighbourhood[cell & _CELL_SLOTS - 1])
