"""The linear evaluation: how bad a position is after a move, in roughly the tunnels that will stay open.

It is a sum of weights, which tools/training/ordinary.py finds by playing, and it proves nothing. It values a move
before its draw, and it knows which cards are left but not their order.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from solver.jit.bits import count_bits, lowest_bit
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, blank, field
from solver.kernel.integers import CardNumber, CellIndex, MoveCode, ShapeSet
from solver.kernel.moves import DISCARD, EXCHANGE, PLACE, REMOVE, VERB, card_in, list_moves, mover
from solver.kernel.removals import take_off
from solver.kernel.shapes import COVERED, NEEDS, PLACEMENT, ROW, STEP, placement
from solver.kernel.state import AT_MAP, CARD_BITS, DYNAMITE, MAP, MAX_NAMES, Setting, State
from solver.kernel.table import Table, joints_of, lay, open_range, slot_over, slot_shapes
from solver.kernel.turns import take_back
from solver.players.features import SHAPES, finishing_shapes
from solver.players.knowledge import Dice, roll
from solver.players.ordinary import features as f
from solver.players.patterns import ENTRANCE, SEVERAL
from solver.players.shortlist import Shortlist, list_likely_removals

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
TUNNEL = 1000  # the unit of all values
WIN, LOSS = -6 * TUNNEL, 16 * TUNNEL  # of a closed table, with the goal cards and without
_KEEPSAKE = 50  # what it costs to exchange a dead end or a goal card, and gains to exchange any other
_REMOVAL_BEAM, _REMOVALS = 40, 16  # of a map's hundreds of choices, only the likeliest are valued
_TIES = 8  # values this close are told apart by the dice
NOTED = 4096


class Evaluator(Record):
    weights: Numbers = field(np.int32, f.FEATURES)
    dice: Dice
    hidden: bool  # whether the mover sees only their own hand
    # The cards that are left:
    left: ShapeSet
    twice: ShapeSet
    dead_ends: int
    removals: Shortlist
    choices: int  # the moves that `choose` has valued
    # The features of the position valued last, for learning:
    count: int
    noted: Numbers = field(np.int16, NOTED)


def new_evaluator() -> Evaluator:
    evaluator = blank(Evaluator)
    evaluator["weights"] = _weights()
    return evaluator


@cache
def _weights() -> Numbers:
    groups = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return np.array([weight for name in f.GROUPS for weight in groups[name]])


@kernel
def choose(evaluator: Evaluator, setting: Setting, table: Table, state: State, moves: Numbers) -> MoveCode:
    """The ordinary player's move. The two halves of `moves` then begin with its `choices` and with their values."""
    take_stock(evaluator, setting, state)
    evaluator.choices, best = list_worthwhile(evaluator, setting, table, state, moves), 0
    values = moves[len(moves) // 2 :]
    for index in range(evaluator.choices):
        values[index] = value_after(evaluator, setting, table, state, moves[index]) + roll(evaluator.dice, _TIES)
        if values[index] < values[best]:
            best = index
    return int(moves[best])


@kernel
def list_worthwhile(evaluator: Evaluator, setting: Setting, table: Table, state: State, moves: Numbers) -> int:
    """The legal moves from `moves[0]` on, but for a map's poor choices. Call `take_stock` first."""
    if state.decision != AT_MAP:
        return list_moves(setting, table, state, moves, 0)
    list_likely_removals(evaluator.removals, evaluator.left, table, moves, _REMOVAL_BEAM)
    count = min(evaluator.removals.count, _REMOVALS)
    for index in range(count):
        moves[index] = evaluator.removals.moves[index]
    return count


@kernel
def take_stock(evaluator: Evaluator, setting: Setting, state: State) -> None:
    """Count the cards that are left. Call it for a position before `value_after`."""
    evaluator.left = evaluator.twice = evaluator.dead_ends = 0
    _count_in(evaluator, setting, int(state.alarm))
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            _count_in(evaluator, setting, int(state.hands[seat, index]))
    for height in range(state.pile_size):
        _count_in(evaluator, setting, int(state.pile[height]))


@inlined
def _count_in(evaluator: Evaluator, setting: Setting, card: CardNumber) -> None:
    evaluator.twice |= evaluator.left & setting.shapes[card]
    evaluator.left |= setting.shapes[card]
    evaluator.dead_ends += setting.mouths[card] == 1


@kernel
def value_after(evaluator: Evaluator, setting: Setting, table: Table, state: State, move: MoveCode) -> int:
    """Lower is better. The table and the state are left as they are."""
    verb = move & VERB
    if verb == PLACE:
        lay(table, move & PLACEMENT)
    elif verb == REMOVE:
        take_off(table, move, state.maps_played)
    evaluator.count = 0
    if table.tunnels[table.size]:
        value = _open_table(evaluator, setting, table, state, card_in(move) if verb in (PLACE, DISCARD) else 0, verb)
    else:
        value = LOSS if setting.goals & ~table.goals[table.size] else WIN
    take_back(table, state, move)
    exchanged = move & ~VERB if verb == EXCHANGE else 0
    while exchanged:
        card = exchanged & MAX_NAMES
        value += _KEEPSAKE if setting.mouths[card] == 1 or setting.goal[card] else -_KEEPSAKE
        exchanged >>= CARD_BITS
    return value


@inlined
def _weigh(evaluator: Evaluator, feature: int) -> int:
    evaluator.noted[evaluator.count & NOTED - 1] = feature
    evaluator.count += 1
    return int(evaluator.weights[feature])


@inlined
def _open_table(
    evaluator: Evaluator, setting: Setting, table: Table, state: State, spent: CardNumber, verb: int
) -> int:
    """`spent` is the card that the move takes from a hand, or the alarm that it places, or 0."""
    turns, tunnels = f.TURNS[state.pile_size // setting.players], f.TUNNELS[table.tunnels[table.size]]
    value = goals_held = finish = 0
    missing, finishing = setting.goals & ~table.goals[table.size], finishing_shapes(table)
    following = state.turn if setting.kind[spent] == DYNAMITE else (state.turn + 1) % setting.players
    at_hand, leaving, giver = 0, 0 if state.alarm else spent, mover(setting, state)
    for seat in range(setting.players):
        for index in range(0 if evaluator.hidden and seat != giver else state.held[seat]):
            card = int(state.hands[seat, index])
            if card == leaving and seat == giver:
                leaving = 0
                continue
            goals_held |= setting.goal[card]
            at_hand |= setting.shapes[card]
            if setting.shapes[card] & finishing and not missing & ~setting.goal[card]:
                finish = max(finish, 3 if seat == following else 2)
            value += _weigh(evaluator, f.AT_HELD + SHAPES * turns + lowest_bit(setting.shapes[card]))
            if setting.kind[card]:
                value += _weigh(evaluator, f.AT_KIND + f.KINDS * turns + setting.kind[card])
    if verb == PLACE and setting.kind[spent] == MAP:
        value += _weigh(evaluator, f.AT_KIND + f.KINDS * turns)
    goals = 3 * count_bits(missing & ~goals_held) + count_bits(missing & goals_held)
    value += _weigh(evaluator, f.AT_GOALS + f.TUNNEL_STEPS * goals + tunnels)
    pile = f.PILE[max(0, state.pile_size - (verb == PLACE))]
    value += _weigh(evaluator, f.AT_PILE + f.TUNNEL_STEPS * pile + tunnels)
    dead_ends = f.DEAD_ENDS[evaluator.dead_ends - (setting.mouths[spent] == 1)]
    value += _weigh(evaluator, f.AT_DEAD_ENDS + f.TUNNEL_STEPS * dead_ends + tunnels)
    left = evaluator.left & (evaluator.twice | ~setting.shapes[spent])
    value += _weigh(evaluator, f.AT_FINISH + max(finish, int(left & finishing != 0 and not missing)))
    start, end = open_range(table)
    for index in range(start, end):
        cell = int(table.open_cells[index])
        value += (
            _around(evaluator, table, cell)
            + _choice(evaluator, table, cell, left, at_hand)
            + _pairs(evaluator, table, cell)
        )
    return value


@inlined
def _around(evaluator: Evaluator, table: Table, cell: CellIndex) -> int:
    pattern = 0
    for side in range(4):
        beside = table.grid[cell + STEP[side]]
        needs = beside & NEEDS
        empty = f.JUNCTION if needs & needs - 1 else f.OPEN if needs else f.HEMMED if beside else f.FREE
        pattern = 6 * pattern + (empty if beside < COVERED else f.MOUTH if table.grid[cell] >> side & 1 else f.WALL)
    return _weigh(evaluator, f.AT_AROUND + f.AROUND[pattern])


@inlined
def _choice(evaluator: Evaluator, table: Table, cell: CellIndex, left: ShapeSet, at_hand: ShapeSet) -> int:
    fitting = two = one = level = 0
    for way in range(4):
        first, vertical = slot_over(cell, way)
        shapes, joints = slot_shapes(table, first, vertical), joints_of(table, placement(first, vertical, 0, 0))
        fitting |= shapes
        two |= shapes & f.CLOSING[joints, 0]
        one |= shapes & f.CLOSING[joints, 1]
        level |= shapes & f.CLOSING[joints, 2]
    kind = 5 * (ENTRANCE[table.grid[cell] & NEEDS] == SEVERAL) + f.HOW_MANY[count_bits(fitting & left)]
    best_left = (two & left == 0) + (one & left == 0) + (level & left == 0)
    best_at_hand = (two & at_hand == 0) + (one & at_hand == 0) + (level & at_hand == 0)
    return _weigh(evaluator, f.AT_CHOICE + 16 * kind + 4 * best_left + best_at_hand)


@inlined
def _pairs(evaluator: Evaluator, table: Table, cell: CellIndex) -> int:
    value, partner, ours = 0, f.NO_PARTNER, ENTRANCE[table.grid[cell] & NEEDS]
    start, end = open_range(table)
    for index in range(start, end):
        other = table.open_cells[index]
        way = f.WAY_OF[other - cell + f.FARTHEST] if abs(other - cell) <= f.FARTHEST else -1
        if way >= 0:
            x, y = f.WAYS[way, 0], f.WAYS[way, 1]
            clear = (_clear(table, cell, 1, x) and _clear(table, cell + x, ROW, y)) or (
                _clear(table, cell, ROW, y) and _clear(table, cell + y * ROW, 1, x)
            )
            pair = 2 * f.PAIRS[way, ours, ENTRANCE[table.grid[other] & NEEDS]] + clear
            value += _weigh(evaluator, f.AT_PAIR + pair)
            if evaluator.weights[f.AT_PARTNER + pair] < evaluator.weights[f.AT_PARTNER + partner]:
                partner = pair
    return value + _weigh(evaluator, f.AT_PARTNER + partner)


@inlined
def _clear(table: Table, cell: CellIndex, step: int, count: int) -> bool:
    """Whether no card lies on the next `count` cells, which run backwards if that is negative."""
    contents = 0
    for distance in range(1, abs(count) + 1):
        contents |= table.grid[cell + distance * (step if count > 0 else -step)]
    return contents < COVERED
