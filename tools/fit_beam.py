"""Fit the quick search's weights: `python -m tools.fit_beam any-win|short-win|short-catch [DEALS]`.

Each deal is searched twice, with all weights nudged one way and the other, and the weights move towards the better
side (simultaneous perturbation). The result goes into solver/search/passes.py by hand.
"""

import math
import random
import sys
from collections.abc import Callable

import solver
from solver.engines.search.beam import layers as beam
from solver.engines.search.beam import passes
from solver.engines.search.beam.searcher import BeamSearch
from solver.game.cards import GOAL_KINDS
from solver.kernel.interface import Encoded

Cost = Callable[[BeamSearch, dict[str, int], int], float]

FIRST_SEED = 1_000_000  # apart from the seeds that are measured
RATE = 0.06
NUDGES = {"cell": 25, "wall": 12, "dead_cell": 200, "tight_cell": 40, "cover": 25, "beside": 25, "diagonal": 25}
NUDGES |= {"mouth_held": 15, "card_held": 50, "map_held": 70, "map_played": 120, "placed": 30}
NUDGES |= {"dead_end_held": 50, "map_left": 80}
GOAL_NUDGES = {"ladder": 80, "bandido": 120, "goal_depth": 12, "goal_buried": 25, "last_tunnel": 70}
GOAL_NUDGES |= {"choice": 4, "mouth_piled": 15}
CALL = 100_000  # positions are added to each deal, so that the slow deals count the most
TO_THE_END = 10**9


def positions_until_a_win(search: BeamSearch, weights: dict[str, int], salt: int) -> int:
    """If six passes find none, a guess at what wider ones would take."""
    before = search.positions
    for width in (6, 12, 24, 48, 96, 192):
        search.begin(width, 200, weights, salt + width)
        if search.run(TO_THE_END) == beam.FOUND:
            return search.positions - before
    return 4 * (search.positions - before) + 200_000


def work_until_a_win(search: BeamSearch, weights: dict[str, int], salt: int) -> float:
    return math.log(positions_until_a_win(search, weights, salt) + CALL)


def length_within(bound: int) -> Cost:
    def cost(search: BeamSearch, weights: dict[str, int], salt: int) -> float:
        search.begin(48, bound, weights, salt)
        return 3 * math.log(search.win().cards if search.run(TO_THE_END) == beam.FOUND else bound + 3)

    return cost


JOBS: dict[str, tuple[dict[str, int], dict[str, int], tuple[str, ...], Cost]] = {
    "any-win": (passes.ANY_WIN, NUDGES | GOAL_NUDGES, ("escape", "lovers", "lovers"), work_until_a_win),
    "short-win": (passes.SHORT_WIN, NUDGES | GOAL_NUDGES, ("escape", "lovers"), length_within(72)),
    "short-catch": (passes.SHORT_CATCH, NUDGES, ("catch",), length_within(14)),
}


def next_deal(chance: random.Random, modes: tuple[str, ...], hard: bool) -> solver.Game:
    """If `hard`, most have a goal card near the bottom of the pile: the others teach little."""
    while True:
        seed, mode = chance.randrange(FIRST_SEED, 1 << 30), chance.choice(modes)
        deal = solver.deal(seed, mode=mode, players=chance.randint(1, 4), start=chance.choice((5, 6)))
        if not hard or any(card.kind in GOAL_KINDS for card in deal.pile[-12:]) or chance.random() < 0.3:
            return deal


def main(job: str, deals: int) -> None:
    start, nudges, modes, cost = JOBS[job]
    weights = {name: float(weight) for name, weight in start.items()}
    chance, costs = random.Random(deals), []
    for number in range(deals):
        search = BeamSearch(Encoded(next_deal(chance, modes, hard=job == "any-win").opening))
        nudge = {name: chance.choice((-size, size)) for name, size in nudges.items()}
        up, down = (
            cost(search, {name: round(weight + way * nudge.get(name, 0)) for name, weight in weights.items()}, number)
            for way in (1, -1)
        )
        for name in nudge:
            weights[name] -= RATE * (1 - 0.9 * number / deals) * max(-2, min(2, up - down)) * nudge[name]
        costs.append((up + down) / 2)
    fifth = deals // 5
    print("mean cost by fifths:", *(f"{sum(costs[n * fifth :][:fifth]) / fifth:.3f}" for n in range(5)))
    print({name: round(weight) for name, weight in weights.items()})


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 2000)
