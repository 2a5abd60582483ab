"""Look for a win in a game that has drifted, starting from the last win that is known.

The solver's quick search is made for fresh deals with few open tunnels. This beam is led by the ordinary player's
linear evaluation, which weighs a dozen tunnels against each other. It prefers cards where the known win has them,
since one move seldom spoils all of that win.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solver.engines.budget import Budget
from solver.engines.unknown_pile import known_part
from solver.game.moves import Move, Place
from solver.game.position import Position
from solver.game.unseen import RememberedPosition
from solver.kernel.interface import AT_MAP, LOST, MAX_MOVES, WON, Encoded, array_of, blank, encode_place
from solver.players.ordinary.evaluation import new_evaluator
from solver.review.hindsight import repair_beam
from solver.review.hindsight.repair_beam import BeamPass, Candidate, Node

Records: TypeAlias = NDArray[Any]  # of `Node` or `Candidate`, read by column

WIDEST = 20_000
POSITIONS_A_VALUATION = 6  # what it takes from a budget; the search needs about as long for so many
_VALUATIONS_A_MAP = 100  # listing what it may remove is that slow
_PARENTS_AT_ONCE = 500  # between two looks at the budget
_MOVES_A_PARENT = 500  # there is room for so many on average
_SPARE = 3  # candidates for each place in the beam, since many turn out to be the same position
_IDLE_MOVES = 20  # that place no card, in a whole line


class Taste(NamedTuple):
    """In the evaluation's unit. Passes with different tastes fail on different positions."""

    loyalty: int = 0  # for each card that lies where the known win has it
    noise: int = 100
    haste: int = 40  # for each card placed, so that exchanging for ever does not look best
    foresight: int = 2  # the cards from the top of the pile that count as at hand


class Repair:
    """Passes of the beam. One of these serves one thread."""

    def __init__(self, seed: int = 0) -> None:
        self._evaluator, self._pass = new_evaluator(seed), blank(BeamPass)
        self._moves = np.empty(MAX_MOVES, np.int64)
        self._candidates = array_of(Candidate, _PARENTS_AT_ONCE * _MOVES_A_PARENT, zeroed=False)

    def find_win(
        self, position: Position, known: Iterable[Move], width: int, taste: Taste, budget: Budget
    ) -> tuple[Move, ...] | None:
        """One pass from a position in play. `known` are the moves of a win from nearby. The result is not replayed."""
        game = Encoded(known_part(position) if isinstance(position, RememberedPosition) else position)
        for name, value in taste._asdict().items():
            self._pass[name] = value
        self._pass["plan"] = 0
        for place in (encode_place(move) for move in known if isinstance(move, Place)):
            self._pass["plan"][place % repair_beam.PLAN_SLOTS] = place
        self._tools = self._pass, self._evaluator, game.setting, game.table()
        nodes = array_of(Node, 1)
        nodes["state"], nodes["size"], nodes["laid"][0, : len(game.laid)] = game.state, len(game.laid), game.laid
        trail: list[Records] = []
        while len(nodes) and len(trail) < len(position.cards_left) + _IDLE_MOVES:
            chosen = self._best_moves(nodes, _SPARE * width, budget)
            if budget.over:
                break
            children, keys = array_of(Node, len(chosen), zeroed=False), np.empty(len(chosen), np.int64)
            repair_beam.make_moves(*self._tools, nodes, chosen, children, keys)
            budget.spend(POSITIONS_A_VALUATION * len(chosen))
            decisions = children["state"]["decision"]
            if len(won := np.flatnonzero(decisions == WON)):
                return game.decode(_line([*trail, chosen], int(won[0])))
            ranked = np.argsort(chosen["value"], kind="stable")
            ranked = ranked[decisions[ranked] < LOST]
            firsts = np.sort(np.unique(keys[ranked], return_index=True)[1])
            kept = np.sort(ranked[firsts[:width]])  # in the order of their parents, so neighbours share most of a table
            nodes = children.take(kept)
            trail.append(chosen.take(kept))
        return None

    def _best_moves(self, nodes: Records, most: int, budget: Budget) -> Records:
        self._pass["layer"] += 1
        best: Records = self._candidates[:0]
        worst = 1 << 30
        for start in range(0, len(nodes), _PARENTS_AT_ONCE):
            if budget.over:
                break
            stop = min(len(nodes), start + _PARENTS_AT_ONCE)
            self._pass["valued"] = 0
            end = repair_beam.guess_moves(*self._tools, nodes, start, stop, worst, self._moves, self._candidates)
            maps = np.count_nonzero(nodes["state"]["decision"][start:stop] == AT_MAP)
            budget.spend(POSITIONS_A_VALUATION * int(self._pass["valued"] + stop - start + _VALUATIONS_A_MAP * maps))
            best = _lowest(np.concatenate([best, self._candidates[:end]]), most)
            if len(best) == most:
                worst = int(best["value"].max())
        return best


def _lowest(candidates: Records, most: int) -> Records:
    """The best ones, in their old order. Ties go to the earlier, so that every machine keeps the same."""
    if len(candidates) <= most:
        return candidates
    ranks = candidates["value"].astype(np.int64) << 32 | np.arange(len(candidates))
    return candidates.compress(ranks <= np.partition(ranks, most - 1)[most - 1])


def _line(trail: list[Records], last: int) -> list[int]:
    line = []
    for layer in reversed(trail):
        line.append(int(layer["move"][last]))
        last = layer["parent"][last]
    return line[::-1]
