"""Learn the linear evaluation. `python -m tools.training.ordinary` writes weights.json anew.

The ordinary player plays shuffled deals. After each game the value of every position is moved towards what followed it
(temporal differences): the tunnels that were open over the next moves, the later ones counting less, and the end.
"""

import json

import numpy as np
from numpy.typing import NDArray

from solver.files.deals import deal
from solver.game.position import Mode
from solver.jit.compiler import entry
from solver.jit.records import Numbers, blank
from solver.kernel.encoding import Encoded, set_table
from solver.kernel.moves import MAX_MOVES
from solver.kernel.state import LOST, Setting, State
from solver.kernel.table import Table
from solver.kernel.turns import play
from solver.players.ordinary import features
from solver.players.ordinary.evaluation import NOTED, TUNNEL, WEIGHTS_FILE, Evaluator, choose, value_after
from solver.players.simple import simple_choice

FIRST_SEED = 1_000_000  # far from the deals that the benchmarks use
DEALS = 240
RATES = (0.2, 0.1, 0.1, 0.05, 0.05, 0.03, 0.02, 0.02, 0.01, 0.005)
GAMES_A_RATE = 10_000
DISCOUNT = 0.94
TRACE = 0.7  # how much of what really followed counts, beside the value of the next position
OUT_OF_CARDS = 2 * TUNNEL  # on top of the tunnels that are open when the game is lost
CARELESS = 50  # the greedy player makes up to so many first moves, so that drifted games are learned too
HOPELESS = 26  # open tunnels at which a game is broken off
_MOST_MOVES = 150


@entry(Evaluator, Setting, Table, State, [np.int64], [[np.int16]], [[np.int64]], [np.float64], np.float64, int)
def _learn_from_game(
    evaluator: Evaluator,
    setting: Setting,
    table: Table,
    state: State,
    moves: Numbers,
    noted: Numbers,
    steps: Numbers,
    weights: NDArray[np.float64],
    rate: float,
    careless: int,
) -> None:
    """A row of `steps` holds a position's value, its open tunnels and the number of its features in `noted`."""
    for _ in range(careless):
        if state.decision < LOST:
            play(setting, table, state, simple_choice(evaluator.dice, setting, table, state, moves, True))
    made = 0
    while state.decision < LOST and made < len(steps) and table.tunnels[table.size] < HOPELESS:
        move = choose(evaluator, setting, table, state, moves)
        steps[made, 0] = value_after(evaluator, setting, table, state, move)
        steps[made, 2] = evaluator.count
        for index in range(evaluator.count):
            noted[made, index] = evaluator.noted[index]
        play(setting, table, state, move)
        steps[made, 1] = TUNNEL * table.tunnels[table.size]
        made += 1
    if not made:
        return
    ran_out = state.decision == LOST and table.tunnels[table.size]
    target = float(steps[made - 1, 1] + OUT_OF_CARDS if ran_out else steps[made - 1, 0])
    for step in range(made - 1, -1, -1):
        count, error = steps[step, 2], target
        for index in range(count):
            error -= weights[noted[step, index]]
        for index in range(count):
            feature = noted[step, index]
            weights[feature] += rate * error / (count + 20)
            evaluator.weights[feature] = weights[feature]
        target = (1 - DISCOUNT) * steps[step, 1] + DISCOUNT * (TRACE * target + (1 - TRACE) * steps[step, 0])


def learn(games_a_rate: int = GAMES_A_RATE) -> dict[str, list[int]]:
    """The weights, by group of features."""
    deals = [
        Encoded(deal(FIRST_SEED + n, mode=list(Mode)[n % 3], players=1 + n // 3 % 4, start=5 + n // 12 % 2).opening)
        for n in range(min(DEALS, games_a_rate))
    ]
    evaluator, table, weights = blank(Evaluator), deals[0].table(), np.zeros(features.FEATURES)
    room = np.empty(MAX_MOVES, np.int64), np.empty((_MOST_MOVES, NOTED), np.int16), np.empty((_MOST_MOVES, 3), np.int64)
    random = np.random.default_rng(FIRST_SEED)
    for rate in RATES:
        for number in range(games_a_rate):
            game = deals[number % len(deals)]
            state = game.state.copy()[0]
            random.shuffle(state["pile"][: state["pile_size"]])
            set_table(table, game.laid)
            careless = int(random.integers(-CARELESS // 2, CARELESS))
            _learn_from_game(evaluator, game.setting, table, state, *room, weights, rate, careless)
    groups = np.split(evaluator["weights"], np.cumsum(list(features.GROUPS.values()))[:-1])
    return {name: group.tolist() for name, group in zip(features.GROUPS, groups, strict=True)}


if __name__ == "__main__":
    lines = (f' "{name}": {json.dumps(weights, separators=(",", ":"))}' for name, weights in learn().items())
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
