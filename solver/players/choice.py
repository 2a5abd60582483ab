"""One decision of the `good` player in compiled code: shortlist the moves, and value each with the network."""

import math

import numpy as np

from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.integers import MoveCode
from solver.kernel.moves import DISCARD, MAX_MOVES, PLACE, REMOVE, VERB
from solver.kernel.removals import take_off
from solver.kernel.shapes import PLACEMENT
from solver.kernel.state import Setting, State
from solver.kernel.table import Table, lay
from solver.kernel.turns import take_back
from solver.players.features import Survey, describe, take_stock
from solver.players.knowledge import Dice, Knowledge
from solver.players.network import Activations, Network, log_odds
from solver.players.shortlist import LONGEST, Shortlist, draw_up
from solver.players.vectors import Floats

SHORTLIST = 10  # the moves that `good` values at a decision
CERTAIN = 40.0  # the log-odds of a win, and minus that of a loss


class Mind(Record):
    """The room that one thread needs to think."""

    activations: Activations
    survey: Survey
    short: Shortlist
    values: Floats = field(np.float32, LONGEST)  # the log-odds of each move on the shortlist
    dice: Dice
    moves: Numbers = field(np.int64, MAX_MOVES)


def new_mind() -> Mind:
    """Not cleared, since it is large and every part is written before it is read."""
    mind: Mind = np.empty(1, Mind.dtype)[0]
    return mind


@inlined
def chance(value: float) -> float:
    """From log-odds. A win and a loss are exact."""
    return 1.0 if value >= CERTAIN else 0.0 if value <= -CERTAIN else 1 / (1 + math.exp(-value))


@kernel
def choose(network: Network, mind: Mind, setting: Setting, table: Table, world: Knowledge, length: int) -> int:
    """Fill `mind.short` and `mind.values` for a position in play, and return the index of the best move."""
    take_stock(mind.survey, world.memory, setting, world.state)
    draw_up(mind.short, network.cues, mind.survey, setting, table, world.state, mind.moves, length)
    best = 0
    for index in range(mind.short.count):
        mind.values[index] = value_after(network, mind, setting, table, world.state, mind.short.moves[index])
        if mind.values[index] > mind.values[best]:
            best = index
    return best


@kernel
def value_after(network: Network, mind: Mind, setting: Setting, table: Table, state: State, move: MoveCode) -> float:
    """The log-odds of winning with a move, before its draw. Call `take_stock` first.

    `mind.survey` then holds the position's rows, or none if the rules settle it.
    """
    verb, survey = move & VERB, mind.survey
    if verb == PLACE:
        lay(table, move & PLACEMENT)
    elif verb == REMOVE:
        take_off(table, move, state.maps_played)
    wanted, survey.count = setting.goals & ~table.goals[table.size], 0
    if not table.tunnels[table.size]:
        value = -CERTAIN if wanted else CERTAIN
    elif wanted & ~(survey.goals_held | survey.goals_unseen) or state.placed + (verb == PLACE) >= setting.max_cards:
        value = -CERTAIN
    else:
        describe(survey, setting, table, state, move)
        # A move that loses for certain must stay below every other, however bad that is.
        value = max(1 - CERTAIN, min(CERTAIN - 1, log_odds(network, mind.activations, survey.rows)))
        if verb == DISCARD and wanted & ~(survey.in_hand | survey.goals_unseen):
            value, survey.count = -CERTAIN, 0
    take_back(table, state, move)
    return value
