"""The compiled functions that lookahead.py calls."""

import numpy as np
from numpy.typing import NDArray

from solver.kernel.interface import LOST, WON, Array, MoveCode, Setting, Table, entry, mix, show
from solver.players.choice import SHORTLIST, Mind, chance, choose, value_after
from solver.players.job import OWN_CHOICE, Job, begin_game
from solver.players.knowledge import Knowledge, advance
from solver.players.network import Network
from solver.players.short_wins import Frame, Scope, find_short_win
from solver.players.simple import simple_choice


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
        begin_game(job, game, worlds, setting, table, mind.dice)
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
    """The dice depend on the position too, so that one seed does not make the same pick in every game."""
    show(table, known.laid, known.size)
    mind.dice.state = mix(mix(seed) ^ table.key[table.size] ^ known.state.hands_key)
    return simple_choice(mind.dice, setting, table, known.state, mind.moves, greedy)


@entry(Mind, Setting, Table, Knowledge, [Frame], Scope)
def short_win(
    mind: Mind, setting: Setting, table: Table, known: Knowledge, frames: Array[Frame], scope: Scope
) -> MoveCode:
    """See `find_short_win`."""
    show(table, known.laid, known.size)
    frames[0].state = known.state
    return find_short_win(frames, mind.short, setting, table, mind.moves, scope)
