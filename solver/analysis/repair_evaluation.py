"""The judge: how bad a position is after a move, in roughly the tunnels that will stay open. It proves nothing.

It is a sum of weights, which learning.py finds by playing. It judges a move before its draw, and it knows which cards
are in the pile but not their order, unless `foresee` tells it.
"""

import json
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from solver.analysis import repair_features as f
from solver.kernel.bits import GAMMA, add, count_bits, lowest_bit, mix, shift_right
from solver.kernel.compiler import Numbers, Record, blank, inlined, kernel, record
from solver.kernel.moves import DISCARD, EXCHANGE, PLACE, REMOVE, VERB, card_in, list_moves, mover
from solver.kernel.removals import take_off, tunnels_reopened
from solver.kernel.shapes import COVERED, NEEDS, PLACEMENT, ROW, STEP, placement
from solver.kernel.state import ALARM5, AT_MAP, DYNAMITE, MAP, Setting, State
from solver.kernel.table import MAX_LAID, Table, joints_of, lay, open_range, shapes_over, slot_over, slot_shapes
from solver.kernel.turns import take_back

WEIGHTS_FILE = Path(__file__).with_name("repair_weights.json")
TUNNEL = 1000  # the unit of all values
WIN, LOSS = -6 * TUNNEL, 16 * TUNNEL  # of a closed table, with the goal cards and without
_KEEPSAKE = 50  # what it costs to exchange a dead end or a goal card, and gains to exchange any other
_REMOVALS = 10  # of a map's choices, only about so many are looked at: those that seem to leave least to do
NOTED = 4096

Judge: TypeAlias = Record
JUDGE = record(
    weights=(np.int32, f.FEATURES),
    dice=np.int64,
    # The cards that are left, as sets of shapes:
    left=np.int64,
    twice=np.int64,
    coming=np.int64,  # those about to be drawn, if that is known
    dead_ends=np.int64,
    relief=(np.int64, MAX_LAID),
    # The features of the position judged last, for learning:
    count=np.int64,
    noted=(np.int16, NOTED),
)


def new_judge(seed: int = 0) -> Judge:
    judge = blank(JUDGE)
    judge["weights"], judge["dice"] = _weights(), seed
    return judge


@cache
def _weights() -> list[int]:
    groups = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return [weight for name in f.GROUPS for weight in groups[name]]


@inlined
def roll(judge: Judge, sides: int) -> int:
    judge.dice = add(judge.dice, GAMMA)
    return shift_right(mix(judge.dice), 32) * sides >> 32


@kernel
def list_worthwhile(judge: Judge, setting: Setting, table: Table, state: State, moves: Numbers) -> int:
    """The legal moves from `moves[0]` on, but for a map's poor choices, which are hundreds. Call `survey` first."""
    end = list_moves(setting, table, state, moves, 0)
    if state.decision != AT_MAP:
        return end
    _find_relief(judge, table)
    kept, most = 0, _after_removal(judge, table, moves[0])
    for index in range(end):
        most = min(most, _after_removal(judge, table, moves[index]))
    while kept < min(end, _REMOVALS):
        for index in range(kept, end):
            if _after_removal(judge, table, moves[index]) <= most:
                moves[kept], moves[index] = moves[index], moves[kept]
                kept += 1
        most += 1
    return min(kept, 2 * _REMOVALS)


@inlined
def _find_relief(judge: Judge, table: Table) -> None:
    """For each card, what it is worth that its removal makes room at open cells where little or nothing fits."""
    for card in range(table.size):
        judge.relief[card] = 0
    start, end = open_range(table)
    for cell in table.open_cells[start:end]:
        fitting = count_bits(shapes_over(table, cell) & judge.left)
        for side in range(4 if fitting <= 2 else 0):
            if table.grid[cell + STEP[side]] >= COVERED:
                judge.relief[table.owner[cell + STEP[side]]] += 1 if fitting else 3


@inlined
def _after_removal(judge: Judge, table: Table, removal: int) -> int:
    relief = max(judge.relief[removal & 255], judge.relief[removal >> 8 & 255], judge.relief[removal >> 16 & 255])
    return int(tunnels_reopened(table, removal) - relief)


@kernel
def survey(judge: Judge, setting: Setting, state: State, foresee: int) -> None:
    """Take stock of the cards that are left. Call it for a position before `value_after`.

    With `foresee` 0 the order of the pile has no effect. Otherwise so many cards from its top count as at hand, and
    those that alarm5 is going to take as gone.
    """
    judge.left = judge.twice = judge.coming = judge.dead_ends = 0
    _count_in(judge, setting, int(state.alarm))
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            _count_in(judge, setting, int(state.hands[seat, index]))
    doomed = 5 if foresee and setting.kind[state.alarm] == ALARM5 else 0
    for height in range(state.pile_size - 1, -1, -1):
        card = int(state.pile[height])
        if doomed and not setting.goal[card]:
            doomed -= 1
            continue
        _count_in(judge, setting, card)
        if foresee and setting.kind[card] == ALARM5:
            doomed = 5
        if state.pile_size - height <= foresee:
            judge.coming |= setting.shapes[card]


@inlined
def _count_in(judge: Judge, setting: Setting, card: int) -> None:
    judge.twice |= judge.left & setting.shapes[card]
    judge.left |= setting.shapes[card]
    judge.dead_ends += setting.mouths[card] == 1


@kernel
def value_after(judge: Judge, setting: Setting, table: Table, state: State, move: int) -> int:
    """Lower is better. The table and the state are left as they are."""
    verb = move & VERB
    if verb == PLACE:
        lay(table, move & PLACEMENT)
    elif verb == REMOVE:
        take_off(table, move, state.maps_played)
    judge.count = 0
    if table.tunnels[table.size]:
        value = _open_table(judge, setting, table, state, card_in(move) if verb in (PLACE, DISCARD) else 0, verb)
    else:
        value = LOSS if setting.goals & ~table.goals[table.size] else WIN
    take_back(table, state, move)
    exchanged = move & ~VERB if verb == EXCHANGE else 0
    while exchanged:
        value += _KEEPSAKE if setting.mouths[exchanged & 127] == 1 or setting.goal[exchanged & 127] else -_KEEPSAKE
        exchanged >>= 7
    return value


@inlined
def _weigh(judge: Judge, feature: int) -> int:
    judge.noted[judge.count & NOTED - 1] = feature
    judge.count += 1
    return int(judge.weights[feature])


@inlined
def _open_table(judge: Judge, setting: Setting, table: Table, state: State, spent: int, verb: int) -> int:
    """`spent` is the card that the move takes from a hand, or the alarm that it places, or 0."""
    turns, tunnels = f.TURNS[state.pile_size // setting.players], f.TUNNELS[table.tunnels[table.size]]
    value = goals_held = finish = 0
    missing, finishing = setting.goals & ~table.goals[table.size], _finishing_shapes(table)
    following = state.turn if setting.kind[spent] == DYNAMITE else (state.turn + 1) % setting.players
    at_hand, leaving, giver = judge.coming, 0 if state.alarm else spent, mover(setting, state)
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            card = int(state.hands[seat, index])
            if card == leaving and seat == giver:
                leaving = 0
                continue
            goals_held |= setting.goal[card]
            at_hand |= setting.shapes[card]
            if setting.shapes[card] & finishing and not missing & ~setting.goal[card]:
                finish = max(finish, 3 if seat == following else 2)
            value += _weigh(judge, f.AT_HELD + 64 * turns + lowest_bit(setting.shapes[card]))
            if setting.kind[card]:
                value += _weigh(judge, f.AT_KIND + 10 * turns + setting.kind[card])
    if verb == PLACE and setting.kind[spent] == MAP:
        value += _weigh(judge, f.AT_KIND + 10 * turns)
    goals = 3 * count_bits(missing & ~goals_held) + count_bits(missing & goals_held)
    value += _weigh(judge, f.AT_GOALS + 12 * goals + tunnels)
    value += _weigh(judge, f.AT_PILE + 12 * f.PILE[max(0, state.pile_size - (verb == PLACE))] + tunnels)
    value += _weigh(judge, f.AT_DEAD_ENDS + 12 * f.DEAD_ENDS[judge.dead_ends - (setting.mouths[spent] == 1)] + tunnels)
    left = judge.left & (judge.twice | ~setting.shapes[spent])
    value += _weigh(judge, f.AT_FINISH + max(finish, int(left & finishing != 0 and not missing)))
    start, end = open_range(table)
    for index in range(start, end):
        cell = int(table.open_cells[index])
        value += _around(judge, table, cell) + _choice(judge, table, cell, left, at_hand) + _pairs(judge, table, cell)
    return value


@inlined
def _finishing_shapes(table: Table) -> int:
    """Those that close every tunnel at once."""
    start, end = open_range(table)
    shapes = 0
    for way in range(4 if end - start <= 2 else 0):
        first, vertical = slot_over(int(table.open_cells[start]), way)
        joints = joints_of(table, placement(first, vertical, 0, 0))
        if count_bits(joints) == table.tunnels[table.size]:
            shapes |= slot_shapes(table, first, vertical) & 1 << joints
    return shapes


@inlined
def _around(judge: Judge, table: Table, cell: int) -> int:
    pattern = 0
    for side in range(4):
        beside = table.grid[cell + STEP[side]]
        needs = beside & NEEDS
        empty = f.JUNCTION if needs & needs - 1 else f.OPEN if needs else f.HEMMED if beside else f.FREE
        pattern = 6 * pattern + (empty if beside < COVERED else f.MOUTH if table.grid[cell] >> side & 1 else f.WALL)
    return _weigh(judge, f.AT_AROUND + f.AROUND[pattern])


@inlined
def _choice(judge: Judge, table: Table, cell: int, left: int, at_hand: int) -> int:
    fitting = two = one = level = 0
    for way in range(4):
        first, vertical = slot_over(cell, way)
        shapes, joints = slot_shapes(table, first, vertical), joints_of(table, placement(first, vertical, 0, 0))
        fitting |= shapes
        two |= shapes & f.CLOSING[joints, 0]
        one |= shapes & f.CLOSING[joints, 1]
        level |= shapes & f.CLOSING[joints, 2]
    kind = 5 * (f.ENTRANCE[table.grid[cell] & NEEDS] == f.SEVERAL) + f.HOW_MANY[count_bits(fitting & left)]
    best_left = (two & left == 0) + (one & left == 0) + (level & left == 0)
    best_at_hand = (two & at_hand == 0) + (one & at_hand == 0) + (level & at_hand == 0)
    return _weigh(judge, f.AT_CHOICE + 16 * kind + 4 * best_left + best_at_hand)


@inlined
def _pairs(judge: Judge, table: Table, cell: int) -> int:
    value, partner, ours = 0, f.NO_PARTNER, f.ENTRANCE[table.grid[cell] & NEEDS]
    start, end = open_range(table)
    for index in range(start, end):
        other = table.open_cells[index]
        way = f.WAY_OF[other - cell + f.FARTHEST] if abs(other - cell) <= f.FARTHEST else -1
        if way >= 0:
            x, y = f.WAYS[way, 0], f.WAYS[way, 1]
            clear = (_clear(table, cell, 1, x) and _clear(table, cell + x, ROW, y)) or (
                _clear(table, cell, ROW, y) and _clear(table, cell + y * ROW, 1, x)
            )
            pair = 2 * f.PAIRS[way, ours, f.ENTRANCE[table.grid[other] & NEEDS]] + clear
            value += _weigh(judge, f.AT_PAIR + pair)
            if judge.weights[f.AT_PARTNER + pair] < judge.weights[f.AT_PARTNER + partner]:
                partner = pair
    return value + _weigh(judge, f.AT_PARTNER + partner)


@inlined
def _clear(table: Table, cell: int, step: int, count: int) -> bool:
    """Whether no card lies on the next `count` cells, which run backwards if that is negative."""
    contents = 0
    for distance in range(1, abs(count) + 1):
        contents |= table.grid[cell + distance * (step if count > 0 else -step)]
    return contents < COVERED
