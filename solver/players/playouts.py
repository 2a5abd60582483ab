"""The compiled functions that lookahead.py calls."""

import numpy as np
from numpy.typing import NDArray

from solver.kernel.bits import GAMMA, mix, multiply
from solver.kernel.compiler import entry
from solver.kernel.integers import MoveCode
from solver.kernel.moves import PLACE, REMOVE, VERB, list_moves
from solver.kernel.records import Array, Record
from solver.kernel.removals import tunnels_reopened
from solver.kernel.shapes import goal_in
from solver.kernel.state import LOST, WON, Setting
from solver.kernel.table import Table, show, tunnels_opened
from solver.players.choice import SHORTLIST, Mind, chance, choose, value_after
from solver.players.knowledge import Knowledge, advance, imagine, roll
from solver.players.network import Network
from solver.players.short_wins import Frame, find_short_win

OWN_CHOICE = -1  # in place of a move
_TOO_SOON = 1000  # in tunnels: the greedy player's price for closing the table without the goal cards


class Job(Record):
    """What `think` is to do. With no games it only values moves."""

    move: MoveCode
    length: int  # of the shortlist at the first decision
    seed: int
    first_game: int  # game n of a seed has the same shuffle whatever the move
    horizon: int  # the decisions after the first move; the network's chance at the last one is the outcome


@entry(Network, Mind, Setting, Table, [Knowledge], Job, [np.float64])
def think(
    network: Network,
    mind: Mind,
    setting: Setting,
    table: Table,
    worlds: Array[Knowledge],
    job: Job,
    outcomes: NDArray[np.float64],
) -> float:
    """Play `worlds[0]` out once for each outcome, and return the number of decisions made.

    With no outcomes, fill the mind's shortlist and values instead, and return the log-odds of the job's move.
    One entry does both jobs because each entry compiles its own copy of the network.
    """
    known, world = worlds[0], worlds[1]
    if not len(outcomes):
        show(table, known.laid, known.size)
        best = choose(network, mind, setting, table, known, job.length)
        move = mind.short.moves[best] if job.move == OWN_CHOICE else job.move
        return value_after(network, mind, setting, table, known.state, move)
    decisions = 0
    for game in range(len(outcomes)):
        worlds[1] = known
        mind.dice.state = mix(mix(job.seed) ^ multiply(job.first_game + game + 1, GAMMA))
        imagine(known, world, setting, table, mind.dice)
        move, made, value = job.move, 0, 0.0
        while world.state.decision < LOST:
            if move == OWN_CHOICE:
                best = choose(network, mind, setting, table, world, SHORTLIST)
                move, value = mind.short.moves[best], mind.values[best]
                decisions += 1
                if made >= job.horizon:
                    break
            advance(world.memory, setting, table, world.state, move)
            move, made = OWN_CHOICE, made + 1
        outcomes[game] = chance(value) if world.state.decision < LOST else 1.0 * (world.state.decision == WON)
    return decisions


@entry(Mind, Setting, Table, Knowledge, int, np.bool_)
def simple_move(mind: Mind, setting: Setting, table: Table, known: Knowledge, seed: int, greedy: bool) -> MoveCode:
    """Any legal move, or if greedy any that leaves the fewest tunnels open, but waits for the goal cards."""
    show(table, known.laid, known.size)
    mind.dice.state = mix(mix(seed) ^ table.key[table.size] ^ known.state.hands_key)
    best = lowest = ties = 0
    for index in range(list_moves(setting, table, known.state, mind.moves, 0)):
        move, cost = int(mind.moves[index]), 0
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
            best = best if roll(mind.dice, ties) else move
    return best


@entry(Mind, Setting, Table, Knowledge, [Frame], np.bool_)
def short_win(
    mind: Mind, setting: Setting, table: Table, known: Knowledge, frames: Array[Frame], may_draw: bool
) -> MoveCode:
    """See `find_short_win`."""
    show(table, known.laid, known.size)
    frames[0].state = known.state
    return find_short_win(frames, mind.short, setting, table, mind.moves, may_draw)


def __getattr__(name: str) -> object:
    """Until analysis/loading.py has moved off the old entries."""
    if name not in ("rate_moves", "play_out"):
        raise AttributeError(name)
    from solver.players import old_playouts

    return getattr(old_playouts, name)
