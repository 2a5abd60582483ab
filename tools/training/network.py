"""Learn the network by self-play. `python -m tools.training.network` writes weights.npz anew.

The `good` player plays shuffled deals, and the value of each position is moved towards what followed it (temporal
differences). The shuffles come from the trainer's own dice, so no seed's deal is ever trained on.
"""

import logging
import math
from itertools import product
from pathlib import Path
from typing import Any

import click
import numpy as np

from solver.files.deals import deal
from solver.game.position import Mode
from solver.jit.records import array_of, blank
from solver.kernel import warm_up
from solver.kernel.table import Table
from solver.players import network as n
from solver.players.choice import new_mind
from solver.players.knowledge import EncodedView, Knowledge
from solver.players.ordinary.evaluation import new_evaluator
from solver.players.vectors import WIDTH
from solver.players.view import Hands, view_before_the_deal
from tools.training.self_play import Example, School, adam_step, add_gradients, play_game

GAMES = 600_000
GAMES_A_STEP = 10
BATCH = 1024  # examples for one step; each is used about twice
KEPT_EXAMPLES = 200_000
FIRST_RATE, LAST_RATE, WARM_UP_STEPS = 2.5e-3, 2e-5, 500
RESUMED_RATE = 1e-3  # a trained network starts lower, so that it keeps what it knows
WEIGHT_DECAY = 0.01
CUE_RATE = 15  # times the network's rate
RANDOM_MOVES = (0, 0, 0, 20, 20, 60, 200)  # in a thousand; each game takes one of these
# The shares of the games. The harder ones get more, since they have more to teach.
DECKS = {
    ("bandida", ()): 40,
    ("bandida", ("exchange_whole_hand",)): 2,
    ("bandida", ("play_out_hands",)): 2,
    ("bandido", ()): 4,
    ("bandido", ("exchange_whole_hand", "play_out_hands")): 1,
    ("bandido-mini", ()): 2,
}
MODES = {Mode.CATCH: 2, Mode.ESCAPE: 3, Mode.LOVERS: 4}
_REPORTS = 50
_log = logging.getLogger(__name__)


def train(games: int = GAMES, start: n.Network | None = None, ordinary: bool = False) -> n.Network:
    """Learn from so many games, going on from `start` or from nothing. The result depends on nothing else."""
    trainer, steps = _Trainer(start, ordinary), max(1, games // GAMES_A_STEP)
    first_rate = FIRST_RATE if start is None else RESUMED_RATE
    wins: list[bool] = []
    errors: list[float] = []
    for step in range(1, steps + 1):
        rate = min(1, step / WARM_UP_STEPS) * (LAST_RATE + (first_rate - LAST_RATE) * (1 - step / steps))
        wins += trainer.play(rate)
        errors.append(trainer.learn(rate))
        if step % max(1, steps // _REPORTS) == 0:
            share, error = sum(wins) / max(1, len(wins)), math.sqrt(sum(errors) / len(errors))
            _log.info("%d games: %.1f%% won, error %.4f", step * GAMES_A_STEP, 100 * share, error)
            wins, errors = [], []
    return trainer.network


class _Trainer:
    def __init__(self, start: n.Network | None = None, ordinary: bool = False) -> None:
        self._random = np.random.default_rng(0)
        self.network = _untrained(self._random) if start is None else start
        self._setups, self._shares = _setups()
        self._mind, self._school, self._examples = new_mind(), blank(School), array_of(Example, KEPT_EXAMPLES)
        self._mind["dice"]["state"], self._table = 0, blank(Table)
        self._school["ordinary"], self._evaluator = ordinary, new_evaluator()
        self._gradients, self._means, self._squares = (n.new_network()["rows"] for _ in range(3))
        self._transposed = np.zeros((2 * WIDTH + 1, WIDTH), np.float32)

    def play(self, rate: float) -> list[bool]:
        """One step's games. Returns which of those without random moves were won."""
        school, wins = self._school, list[bool]()
        school["cue_rate"] = CUE_RATE * rate
        for share, noise in self._random.integers(
            (len(self._shares), len(RANDOM_MOVES)), size=(GAMES_A_STEP, 2)
        ).tolist():
            encoded, worlds = self._setups[self._shares[share]]
            school["random_moves"] = RANDOM_MOVES[noise]
            room = self._evaluator, self._mind, encoded.setting, self._table
            won = play_game(self.network, *room, worlds, school, self._examples)
            wins += [] if RANDOM_MOVES[noise] else [won]
        return wins

    def learn(self, rate: float) -> float:
        """One step of gradient descent on a sample of the latest examples. Returns their mean squared error."""
        weights = self.network["rows"]
        for layer, first in enumerate((n.POOL_LAYER, n.TOP_LAYER)):
            self._transposed[layer * WIDTH : (layer + 1) * WIDTH] = weights[first : first + WIDTH].T
        batch = self._random.integers(min(self._school["stored"], KEPT_EXAMPLES), size=BATCH)
        squares = add_gradients(self.network, self._mind, self._examples, batch, self._transposed, self._gradients)
        flat = (each.reshape(-1) for each in (weights, self._gradients, self._means, self._squares))
        adam_step(*flat, rate, WEIGHT_DECAY)
        return squares / BATCH


def _untrained(random: np.random.Generator) -> n.Network:
    network = n.new_network()
    rows = network["rows"]
    rows[:] = random.normal(0, 0.03, rows.shape)
    rows[n.POOL_LAYER :] = random.normal(0, 0.1, rows[n.POOL_LAYER :].shape)
    return network


def _setups() -> tuple[list[tuple[EncodedView, Any]], list[int]]:
    """Each kind of game before any card is seen; and their numbers, each as often as its share."""
    setups: list[tuple[EncodedView, Any]] = []
    shares: list[int] = []
    for (deck, rule), mode, players, start, hands in product(DECKS, MODES, range(1, 5), (5, 6), Hands):
        opening = deal(0, mode=mode, players=players, start=start, deck=deck, rule=rule).opening
        encoded = EncodedView(view_before_the_deal(opening, hands))
        worlds = array_of(Knowledge, 2)
        worlds[0] = encoded.knowledge
        shares += [len(setups)] * DECKS[deck, rule] * MODES[mode]
        setups.append((encoded, worlds))
    return setups, shares


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=GAMES, show_default=True)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="A .npz file, not the shipped one.")
@click.option("--resume", is_flag=True, help="Go on from the shipped weights of `good`.")
@click.option("--ordinary", is_flag=True, help="Learn the chances of the `ordinary` player, which reviews give.")
def main(games: int, out: Path | None, resume: bool, ordinary: bool) -> None:
    out = out or n.weights_file(ordinary)
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    if out.suffix != ".npz" or not out.parent.is_dir():  # said now, not after the training
        raise click.BadParameter("it must be a .npz file in a folder that exists.", param_hint="--out")
    warm_up("tools.training.self_play")
    n.save_network(train(games, n.load_network(n.weights_file(ordinary=False)) if resume else None, ordinary), out)


if __name__ == "__main__":
    main()
