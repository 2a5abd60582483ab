"""The compiled half of network.py: games against the shuffle, and the gradients of what they teach."""

import math

import numpy as np

from solver.jit.compiler import entry, inlined, kernel
from solver.jit.records import Array, Numbers, Record, field
from solver.kernel.moves import PLACE, VERB, list_moves
from solver.kernel.state import LOST, WON, Setting, State
from solver.kernel.table import Table
from solver.players import network as n
from solver.players.choice import CERTAIN, SHORTLIST, Mind, chance, choose, value_after
from solver.players.features import END, take_stock
from solver.players.knowledge import Knowledge, advance, imagine, roll
from solver.players.network import Network, dense, log_odds
from solver.players.ordinary.evaluation import Evaluator
from solver.players.ordinary.evaluation import choose as choose_ordinarily
from solver.players.shortlist import MOST_CUES, score_placement
from solver.players.vectors import WIDTH, Floats, Vector, gated, load, plus, scaled, store, zero

TRACE = 0.75  # the lambda of TD(lambda): how much of what really followed counts, beside the network's next opinion
ORDINARY_TRACE = 0.93  # with less, the network keeps some of the optimism of `good`, whose weights it starts from
CUE_LESSONS = 16  # at one decision in so many, nearly all moves are valued, and the shortlist learns from them
_LONG_LIST = 64
_SHARPNESS = 6.0  # of the network's preference, as the shortlist is taught it
_HOPELESS = -7.0  # the log-odds at which a game is broken off
_MOST_MOVES = 200
_MOST_ROWS = 318  # a position with more is not learned from; it is lost anyway


class Example(Record):
    target: float = field(np.float32)  # the chance of winning that the network should have given
    rows: Numbers = field(np.int16, _MOST_ROWS)


class School(Record):
    stored: int  # the examples so far; they go round and round in their array
    ordinary: bool  # whether the `ordinary` player makes the moves, so that the network learns its chances
    random_moves: int  # in a thousand, so that poor play is known too
    cue_rate: float
    # For each move of one game:
    best: Floats = field(np.float32, _MOST_MOVES + 1)  # the chance with the best move
    was_random: Numbers = field(np.int8, _MOST_MOVES + 1)
    example: Numbers = field(np.int64, _MOST_MOVES)


@entry(Network, Evaluator, Mind, Setting, Table, [Knowledge], School, [Example])
def play_game(
    network: Network,
    evaluator: Evaluator,
    mind: Mind,
    setting: Setting,
    table: Table,
    worlds: Array[Knowledge],
    school: School,
    examples: Array[Example],
) -> bool:
    """Deal `worlds[0]` and play it, storing an example for each move. Returns whether it was won."""
    worlds[1] = worlds[0]
    world, made = worlds[1], 0
    imagine(worlds[0], world, setting, table, mind.dice)
    evaluator.hidden = world.memory.hidden
    while world.state.decision < LOST:
        if school.ordinary:
            move = choose_ordinarily(evaluator, setting, table, world.state, mind.moves)
            take_stock(mind.survey, world.memory, setting, world.state)
            value = value_after(network, mind, setting, table, world.state, move)
        else:
            lesson = not roll(mind.dice, CUE_LESSONS)
            best = choose(network, mind, setting, table, world, _LONG_LIST if lesson else SHORTLIST)
            move, value = mind.short.moves[best], mind.values[best]
            if lesson and _HOPELESS <= value < CERTAIN:
                _teach_cues(network, mind, setting, table, world.state, best, school.cue_rate)
        school.best[made], school.was_random[made] = chance(value), roll(mind.dice, 1000) < school.random_moves
        if made == _MOST_MOVES or (made and value < _HOPELESS):
            break
        if school.was_random[made]:
            move = mind.moves[roll(mind.dice, list_moves(setting, table, world.state, mind.moves, 0))]
        value_after(network, mind, setting, table, world.state, move)
        school.example[made] = -1
        if 0 < mind.survey.count <= _MOST_ROWS:
            school.example[made] = slot = school.stored % len(examples)
            school.stored += 1
            for index in range(mind.survey.count):
                examples[slot].rows[index] = mind.survey.rows[index]
        advance(world.memory, setting, table, world.state, move)
        made += 1
    target = school.best[made] if world.state.decision < LOST else 1.0 * (world.state.decision == WON)
    usual_trace = ORDINARY_TRACE if school.ordinary else TRACE
    for step in range(made - 1, -1, -1):
        if school.example[step] >= 0:
            examples[school.example[step]].target = target
        trace = 0.0 if school.was_random[step] else usual_trace  # what follows a random move says nothing of good play
        target = trace * target + (1 - trace) * school.best[step]
    return world.state.decision == WON


@kernel
def _teach_cues(
    network: Network, mind: Mind, setting: Setting, table: Table, state: State, best: int, rate: float
) -> None:
    """One step of gradient descent on the cross-entropy between the softmax of the values and that of the scores."""
    short, wanted, given = mind.short, 1e-30, 1e-30
    for index in range(short.count):
        if short.moves[index] & VERB != PLACE:
            return
        wanted += math.exp(_SHARPNESS * (mind.values[index] - mind.values[best]))
        given += math.exp(short.scores[index] - short.scores[0])
    for index in range(short.count):
        error = math.exp(_SHARPNESS * (mind.values[index] - mind.values[best])) / wanted
        error -= math.exp(short.scores[index] - short.scores[0]) / given
        score_placement(short, network.cues, mind.survey, setting, table, state, short.moves[index])
        for cue in range(MOST_CUES):
            network.cues[short.cues[cue]] += rate * error


@entry(Network, Mind, [Example], [np.int64], [[np.float32]], [[np.float32]])
def add_gradients(
    network: Network, mind: Mind, examples: Array[Example], batch: Numbers, transposed: Floats, gradients: Floats
) -> float:
    """Backpropagate the cross-entropy of some examples, and return their squared error.

    `transposed` holds the two dense layers transposed, and a spare row after them.
    """
    weights, kept, spare, squares = network.rows, mind.activations.rows, 2 * WIDTH, 0.0
    for example in batch:
        rows = examples[example].rows
        error = chance(log_odds(network, mind.activations, rows)) - examples[example].target
        squares += error * error
        _add(gradients, n.TOP_OUT, scaled(load(kept, n.TOP_ACTIVE), error))
        _add(gradients, n.DIRECT_OUT, scaled(load(kept, n.MIDDLE), error))
        top = gated(scaled(load(weights, n.TOP_OUT), error), load(kept, n.TOP_ACTIVE))
        _add(gradients, n.TOP_BIAS, top)
        store(transposed, spare, top)
        middle = gated(dense(transposed, WIDTH, transposed, spare, zero()), load(kept, n.MIDDLE))
        middle = plus(middle, scaled(load(weights, n.DIRECT_OUT), error))
        store(transposed, spare, middle)
        pool = dense(transposed, 0, transposed, spare, zero())
        for lane in range(WIDTH):
            _add(gradients, n.TOP_LAYER + lane, scaled(top, kept[n.MIDDLE_ACTIVE, lane]))
            _add(gradients, n.POOL_LAYER + lane, scaled(middle, kept[n.POOL, lane]))
        common_at = at = _add_to_list(gradients, rows, 1, middle)
        at = _add_to_list(gradients, rows, at, zero())
        common, cell = zero(), n.FIRST_CELL
        while rows[at] != END:
            own = gated(pool, load(kept, cell))
            at = _add_to_list(gradients, rows, at, own)
            common, cell = plus(common, own), cell + 1
        _add_to_list(gradients, rows, common_at, common)
    return squares


@inlined
def _add(gradients: Floats, row: int, gradient: Vector) -> None:
    store(gradients, row, plus(load(gradients, row), gradient))


@inlined
def _add_to_list(gradients: Floats, rows: Numbers, at: int, gradient: Vector) -> int:
    """Returns where the next list starts."""
    while rows[at] != END:
        _add(gradients, rows[at], gradient)
        at += 1
    return at + 1


@entry([np.float32], [np.float32], [np.float32], [np.float32], np.float32, np.float32)
def adam_step(weights: Floats, gradients: Floats, means: Floats, squares: Floats, rate: float, decay: float) -> None:
    """Adam with decoupled weight decay. It clears the gradients."""
    for index in range(len(weights)):
        # The tiny term keeps the averages of rare rows from sinking into denormal numbers, which are slow.
        gradient, gradients[index] = gradients[index] + np.float32(1e-12), 0
        means[index] += np.float32(0.1) * (gradient - means[index])
        squares[index] += np.float32(0.002) * (gradient * gradient - squares[index])
        step = means[index] / (np.sqrt(squares[index]) + np.float32(0.01))
        weights[index] -= rate * (step + decay * weights[index])
