"""The `random` and `greedy` players, by which the others are measured."""

import numpy as np

from solver.jit.bits import mix
from solver.jit.compiler import entry, kernel
from solver.jit.records import Numbers
from solver.kernel.integers import MoveCode
from solver.kernel.moves import PLACE, REMOVE, VERB, list_moves
from solver.kernel.removals import tunnels_reopened
from solver.kernel.shapes import goal_in
from solver.kernel.state import Setting, State
from solver.kernel.table import Table, show, tunnels_opened
from solver.players.choice import Mind
from solver.players.knowledge import Dice, Knowledge, roll

_TOO_SOON = 1000  # in tunnels: the price of closing the table without the goal cards


@entry(Mind, Setting, Table, Knowledge, int, np.bool_)
def simple_move(mind: Mind, setting: Setting, table: Table, known: Knowledge, seed: int, greedy: bool) -> MoveCode:
    """The dice depend on the position too, so that one seed does not make the same pick in every game."""
    show(table, known.laid, known.size)
    mind.dice.state = mix(mix(seed) ^ table.key[table.size] ^ known.state.hands_key)
    return simple_choice(mind.dice, setting, table, known.state, mind.moves, greedy)


@kernel
def simple_choice(dice: Dice, setting: Setting, table: Table, state: State, moves: Numbers, greedy: bool) -> MoveCode:
    """Any legal move; or if greedy, any that leaves the fewest tunnels open, but waits for the goal cards."""
    best = lowest = ties = 0
    for index in range(list_moves(setting, table, state, moves, 0)):
        move, cost = int(moves[index]), 0
        if greedy and move & VERB == REMOVE:
            cost = tunnels_reopened(table, move)
        elif greedy and move & VERB == PLACE:
            cost = tunnels_opened(table, move)
            if table.tunnels[table.size] + cost == 0 and setting.goals & ~(table.goals[table.size] | goal_in(move)):
                cost = _TOO_SOON
        if not ties or cost < lowest:
            lowest, ties = cost, 0
        if cost == lowest:
            ties += 1
            best = best if roll(dice, ties) else move
    return best
