"""A model of a player who likes few open tunnels, and the lines that such a player would try.

Chances are integers, and ties are kept or dropped together. So the result is the same on every machine, and does not
depend on the order in which the kernel lists moves.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlegen.challenges.grading.frontier import Frontier, Steps
from solver.kernel.interface import BANDIDO_GOAL, LADDER_GOAL

Integers = NDArray[np.int64]

CERTAIN = 1 << 62
MOST_MOVES = 24  # of one line; exchanges could otherwise go on for ever
NOWHERE = -1


class Taste(NamedTuple):
    """How bad a position looks is the sum of these, and how a player chooses by that."""

    tunnel: int = 0
    cell: int = 0
    no_ladder: int = 0
    no_bandido: int = 0
    appeal: tuple[int, ...] = (1, 0)  # of the best-looking move, of one that looks worse by 1, and so on
    wary: bool = False  # gives up a line that looks hopeless

    def looks(self, steps: Steps) -> Integers:
        looks: Integers = self.tunnel * steps["tunnels"].astype(np.int64) + self.cell * steps["cells"]
        for bit, penalty in ((LADDER_GOAL, self.no_ladder), (BANDIDO_GOAL, self.no_bandido)):
            looks += penalty * (steps["missing"] & bit != 0)
        return looks


@dataclass
class Layer:
    """One move of all the lines that are followed."""

    held: Integers  # for each position before the move, the chance that the player comes there
    origin: Integers  # for each step, the position that it is made in,
    target: Integers  # that which it leads to in the next layer, or NOWHERE if that was not followed,
    looks: Integers
    chance: Integers  # and the chance that the player makes it
    won: NDArray[np.bool_]


def follow_lines(frontier: Frontier, taste: Taste, width: int) -> list[Layer]:
    """After each move, go on from the `width` positions that the player is most likely to be in."""
    frontier.restart()
    layers: list[Layer] = []
    held = np.array([CERTAIN])
    appeal = np.array(taste.appeal)
    while len(held) and len(layers) < MOST_MOVES and len(steps := frontier.steps()):
        origin, looks = steps["origin"].astype(np.int64), taste.looks(steps)
        weight = appeal[np.minimum(looks - least_by(origin, looks, len(held))[origin], len(appeal) - 1)]
        chance = held[origin] // sum_by(origin, weight, len(held))[origin] * weight
        going_on = np.flatnonzero((chance > 0) & ~steps["won"] & ~(steps["hopeless"] & taste.wary))
        _, first, same = np.unique(steps["key"][going_on], return_index=True, return_inverse=True)
        merged = sum_by(same, chance[going_on], len(first))
        kept = _likeliest(merged, width)
        place = np.full(len(first), NOWHERE)
        place[kept] = np.arange(len(kept))
        target = np.full(len(steps), NOWHERE)
        target[going_on] = place[same]
        layers.append(Layer(held, origin, target, looks, chance, steps["won"].copy()))
        frontier.advance(steps.take(going_on[first[kept]]))
        held = merged[kept]
    return layers


def chance_of_winning(layers: list[Layer]) -> int:
    return sum(int(layer.chance[layer.won].sum()) for layer in layers)


def sum_by(group: Integers, values: Integers, groups: int) -> Integers:
    sums = np.zeros(groups, np.int64)
    np.add.at(sums, group, values)
    return sums


def least_by(group: Integers, values: Integers, groups: int) -> Integers:
    least = np.full(groups, CERTAIN)
    np.minimum.at(least, group, values)
    return least


def _likeliest(chances: Integers, width: int) -> Integers:
    order = np.argsort(-chances)
    return order if len(order) <= width else order[chances[order] > chances[order[width]]]
