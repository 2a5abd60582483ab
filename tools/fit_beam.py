"""Fit one set of the beam's weights, and write it back: `python -m tools.fit_beam stacked|goal|no_goal [DEALS]`.

Each deal is searched twice, with all weights nudged one way and the other, and the weights move towards the better
side (simultaneous perturbation).
"""

import json
import math
import random
import sys
from collections.abc import Callable
from dataclasses import replace

import solver
from solver.engines.search.beam import layers
from solver.engines.search.beam.passes import NAMES, WEIGHTS, WEIGHTS_FILE
from solver.engines.search.beam.searcher import BeamSearch
from solver.game.cards import ALARMS, Kind
from solver.kernel.encoding import Encoded

Cost = Callable[[BeamSearch, tuple[int, ...], int], float]

FIRST_SEED = 1_000_000  # apart from the seeds that are measured
RATE = 0.06
# By weight, where it is not USUAL_NUDGE. `tunnel` is the unit, and the last three are not judged by these costs.
USUAL_NUDGE = 25
NUDGES = {"wall": 12, "knight": 12, "mouth_held": 15, "keep": 15, "keep_mouth": 15, "goal_depth": 8}
NUDGES |= {"dead_cell": 200, "map_played": 120, "bandido": 120, "choice": 3, "cannot_dig": 3}
NUDGES |= {"goal_last": 300, "crowd": 400}
NUDGES |= dict.fromkeys(("card_held", "map_held", "map_left", "ladder", "last_tunnel", "in_the_way", "stuck"), 60)
NUDGES |= dict.fromkeys(("tunnel", "exchange", "noise", "margin"), 0)
CALL = 30_000  # positions are added to each deal, so that the slow deals count the most
TO_THE_END = 10**9


def work_until_a_win(search: BeamSearch, weights: tuple[int, ...], salt: int) -> float:
    """If three passes find none, a guess at what wider ones would take."""
    before = search.positions
    for width in (6, 18, 54):
        search.begin(width, 200, weights, salt + width)
        if search.run(TO_THE_END) == layers.FOUND:
            return math.log(search.positions - before + CALL)
    return math.log(4 * (search.positions - before) + 200_000)


def length_within(bound: int) -> Cost:
    def cost(search: BeamSearch, weights: tuple[int, ...], salt: int) -> float:
        search.begin(100, bound, weights, salt)
        return 3 * math.log(search.win().cards if search.run(TO_THE_END) == layers.FOUND else bound + 5)

    return cost


def shuffled(chance: random.Random, modes: tuple[str, ...] = ("escape", "lovers")) -> solver.Game:
    seed, mode = chance.randrange(FIRST_SEED, 1 << 30), chance.choice(modes)
    return solver.deal(seed, mode=mode, players=chance.randint(1, 4), start=chance.choice((5, 6)))


def stacked(chance: random.Random) -> solver.Game:
    """The branches first or the dead ends first, with the ladder last; or no dead ends."""
    deal, order = shuffled(chance), chance.choice((-1, -1, -1, -1, 1, 0))
    cards = list(deal.opening.cards_left)
    if order:
        cards.sort(key=lambda card: (card.kind is Kind.LADDER, order * card.mouths))
    else:
        cards = [card for card in cards if (card.first and card.second) or card.kind is Kind.LADDER]
    held = [card for card in cards if card.kind not in ALARMS][: 3 * len(deal.hands)]
    for card in held:
        cards.remove(card)
    return replace(deal, hands=tuple(tuple(held[at : at + 3]) for at in range(0, len(held), 3)), pile=tuple(cards))


JOBS: dict[str, tuple[Callable[[random.Random], solver.Game], Cost]] = {
    "stacked": (stacked, work_until_a_win),
    "goal": (shuffled, length_within(30)),
    "no_goal": (lambda chance: shuffled(chance, ("catch",)), length_within(14)),
}


def main(job: str, deals: int) -> None:
    next_deal, cost = JOBS[job]
    weights = {name: float(WEIGHTS[job][name]) for name in NAMES}
    chance, costs = random.Random(deals), []
    for number in range(deals):
        search = BeamSearch(Encoded(next_deal(chance).opening))
        nudge = {name: chance.choice((-1, 1)) * NUDGES.get(name, USUAL_NUDGE) for name in NAMES}
        up, down = (
            cost(search, tuple(round(weights[name] + way * nudge[name]) for name in NAMES), number) for way in (1, -1)
        )
        for name in NAMES:
            weights[name] -= RATE * (1 - 0.9 * number / deals) * max(-2, min(2, up - down)) * nudge[name]
        costs.append((up + down) / 2)
    fifth = deals // 5
    print(job, "mean cost by fifths:", *(f"{sum(costs[n * fifth :][:fifth]) / fifth:.3f}" for n in range(5)))
    fitted = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")) | {job: {n: round(weights[n]) for n in NAMES}}
    rows = ",\n".join(f' "{name}": {json.dumps(each)}' for name, each in fitted.items())
    WEIGHTS_FILE.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 4000)
