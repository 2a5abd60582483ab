"""Compiled players that never see the order of the pile: the fair one, and two simple ones to measure it by."""

from enum import IntEnum

import numpy as np

from solver.analysis.repair_evaluation import JUDGE, TUNNEL, Judge, list_worthwhile, roll, survey, value_after
from solver.kernel.compiler import Numbers, Records, entry, kernel
from solver.kernel.moves import PLACE, REMOVE, VERB, list_moves
from solver.kernel.removals import tunnels_reopened
from solver.kernel.shapes import goal_in
from solver.kernel.state import LOST, SETTING, STATE, WON, Setting, State, rekey_pile
from solver.kernel.table import TABLE, Table, show, tunnels_opened
from solver.kernel.turns import play

RANDOM, GREEDY, FAIR = range(3)
OWN_CHOICE = -1  # in place of a first move
MOST_MOVES = 600  # a game that cycles through exchanges for longer counts as lost
_TIES = 8  # values this close are told apart by the dice


class Player(IntEnum):
    RANDOM = RANDOM  # any legal move
    GREEDY = GREEDY  # leaves the fewest tunnels open, but does not close the last one without the goal cards
    FAIR = FAIR  # the judge's best move


@kernel
def choose(judge: Judge, setting: Setting, table: Table, state: State, moves: Numbers, player: int) -> int:
    if player == RANDOM:
        return int(moves[roll(judge, list_moves(setting, table, state, moves, 0))])
    survey(judge, setting, state, 0)
    best, lowest = 0, 1 << 60
    for index in range(list_worthwhile(judge, setting, table, state, moves)):
        move = int(moves[index])
        value = value_after(judge, setting, table, state, move) if player == FAIR else _greed(setting, table, move)
        value += roll(judge, _TIES)
        if value < lowest:
            best, lowest = move, value
    return best


@kernel
def _greed(setting: Setting, table: Table, move: int) -> int:
    if move & VERB != PLACE:
        return TUNNEL * tunnels_reopened(table, move) if move & VERB == REMOVE else 0
    opened, goal = tunnels_opened(table, move), goal_in(move)
    too_soon = table.tunnels[table.size] + opened == 0 and setting.goals & ~(table.goals[table.size] | goal)
    return TUNNEL * (opened + (100 if too_soon else 0))


@entry(JUDGE, SETTING, TABLE, [STATE], [np.int32], [[np.int8]], [np.int64], int, int, [np.bool_])
def play_out(
    judge: Judge,
    setting: Setting,
    table: Table,
    states: Records,
    laid: Numbers,
    piles: Numbers,
    moves: Numbers,
    first: int,
    player: int,
    won: Numbers,
) -> int:
    """Play `states[0]` to its end once with each pile, bottom card first. Returns the number of moves made."""
    made = 0
    for game in range(len(piles)):
        show(table, laid, len(laid))
        states[1] = states[0]
        state, move, stop = states[1], first, made + MOST_MOVES
        state.pile_size = piles.shape[1]
        for height in range(state.pile_size):
            state.pile[height] = piles[game, height]
        rekey_pile(state)
        while state.decision < LOST and made < stop:
            play(setting, table, state, choose(judge, setting, table, state, moves, player) if move < 0 else move)
            move, made = OWN_CHOICE, made + 1
        won[game] = state.decision == WON
    return made


@entry(JUDGE, SETTING, TABLE, STATE, [np.int64], [np.int64])
def rate_moves(judge: Judge, setting: Setting, table: Table, state: State, moves: Numbers, values: Numbers) -> int:
    """List every legal move with the fair player's opinion of it, and return how many there are."""
    survey(judge, setting, state, 0)
    end = list_moves(setting, table, state, moves, 0)
    for index in range(end):
        values[index] = value_after(judge, setting, table, state, int(moves[index]))
    return end


@entry(JUDGE, SETTING, TABLE, STATE, [np.int64])
def fair_move(judge: Judge, setting: Setting, table: Table, state: State, moves: Numbers) -> int:
    return choose(judge, setting, table, state, moves, FAIR)
