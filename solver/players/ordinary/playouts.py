"""The ordinary player's moves and playouts, in compiled code."""

import numpy as np
from numpy.typing import NDArray

from solver.kernel.interface import LOST, WON, Array, MoveCode, Numbers, Setting, State, Table, entry, kernel, play
from solver.players.job import OWN_CHOICE, Job, begin_game
from solver.players.knowledge import Knowledge, roll
from solver.players.ordinary.evaluation import Evaluator, list_worthwhile, take_stock, value_after

_TIES = 8  # values this close are told apart by the dice


@kernel
def choose(evaluator: Evaluator, setting: Setting, table: Table, state: State, moves: Numbers) -> MoveCode:
    take_stock(evaluator, setting, state, 0)
    best, lowest = 0, 1 << 60
    for index in range(list_worthwhile(evaluator, setting, table, state, moves)):
        value = value_after(evaluator, setting, table, state, moves[index]) + roll(evaluator.dice, _TIES)
        if value < lowest:
            best, lowest = moves[index], value
    return best


@entry(Evaluator, Setting, Table, [Knowledge], Job, [np.int64], [np.float64])
def play_out(
    evaluator: Evaluator,
    setting: Setting,
    table: Table,
    worlds: Array[Knowledge],
    job: Job,
    moves: Numbers,
    outcomes: NDArray[np.float64],
) -> int:
    """Play `worlds[0]` to its end once for each outcome, and return the number of moves made."""
    evaluator.hidden, state, made = worlds[0].memory.hidden, worlds[1].state, 0
    for game in range(len(outcomes)):
        begin_game(job, game, worlds, setting, table, evaluator.dice)
        move = job.move
        while state.decision < LOST:
            play(setting, table, state, choose(evaluator, setting, table, state, moves) if move == OWN_CHOICE else move)
            move, made = OWN_CHOICE, made + 1
        outcomes[game] = state.decision == WON
    return made


@entry(Evaluator, Setting, Table, [Knowledge], Job, [np.int64], [np.int64])
def rate_moves(
    evaluator: Evaluator,
    setting: Setting,
    table: Table,
    worlds: Array[Knowledge],
    job: Job,
    moves: Numbers,
    values: Numbers,
) -> int:
    """List the worthwhile moves of `worlds[0]` and their values, and return how many there are."""
    evaluator.hidden, state = worlds[0].memory.hidden, worlds[1].state
    begin_game(job, 0, worlds, setting, table, evaluator.dice)  # the evaluation counts the cards in a whole state
    take_stock(evaluator, setting, state, 0)
    count = list_worthwhile(evaluator, setting, table, state, moves)
    for index in range(count):
        values[index] = value_after(evaluator, setting, table, state, moves[index]) + roll(evaluator.dice, _TIES)
    return count
