"""Games played on by `good` or `ordinary`, each on one shuffle of the unseen cards."""

import numpy as np
from numpy.typing import NDArray

from solver.jit.bits import GAMMA, mix, multiply
from solver.jit.compiler import entry
from solver.jit.records import Array, Record
from solver.kernel.integers import MoveCode
from solver.kernel.state import LOST, WON, Setting
from solver.kernel.table import Table, show
from solver.players.choice import SHORTLIST, Mind, chance, choose, value_after
from solver.players.features import take_stock
from solver.players.knowledge import Knowledge, advance, imagine
from solver.players.network import Network
from solver.players.ordinary.evaluation import Evaluator
from solver.players.ordinary.evaluation import choose as choose_ordinarily

OWN_CHOICE = -1  # in place of a move


class Job(Record):
    ordinary: bool  # whether the `ordinary` player makes the moves, or `good`. The network must be that player's
    move: MoveCode  # the first one
    length: int  # of the shortlist, if moves are only to be valued
    seed: int  # game n of a seed has the same shuffle whatever the move and the player
    first_game: int
    horizon: int  # the decisions after the first move; the network's chance at the last one is the outcome


@entry(Network, Evaluator, Mind, Setting, Table, [Knowledge], Job, [np.float64])
def think(
    network: Network,
    evaluator: Evaluator,
    mind: Mind,
    setting: Setting,
    table: Table,
    worlds: Array[Knowledge],
    job: Job,
    outcomes: NDArray[np.float64],
) -> int:
    """Play `worlds[0]` out once for each outcome, and return the number of decisions made.

    With no outcomes, fill the mind's shortlist and values instead. One entry does both jobs because each entry compiles
    its own copy of the network.
    """
    known, world = worlds[0], worlds[1]
    if not len(outcomes):
        show(table, known.laid, known.size)
        choose(network, mind, setting, table, known, job.length)
    evaluator.hidden, decisions = known.memory.hidden, 0
    for game in range(len(outcomes)):
        worlds[1] = worlds[0]
        mind.dice.state = evaluator.dice.state = mix(mix(job.seed) ^ multiply(job.first_game + game + 1, GAMMA))
        imagine(known, world, setting, table, mind.dice)
        move, made = job.move, 0
        while world.state.decision < LOST:
            if move == OWN_CHOICE:
                decisions += 1
                if job.ordinary:
                    move = choose_ordinarily(evaluator, setting, table, world.state, mind.moves)
                else:
                    move = mind.short.moves[choose(network, mind, setting, table, world, SHORTLIST)]
            if made >= job.horizon:
                break
            advance(world.memory, setting, table, world.state, move)
            move, made = OWN_CHOICE, made + 1
        if world.state.decision < LOST:
            take_stock(mind.survey, world.memory, setting, world.state)
            outcomes[game] = chance(value_after(network, mind, setting, table, world.state, move))
        else:
            outcomes[game] = world.state.decision == WON
    return decisions
