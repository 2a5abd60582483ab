"""Runs the two searches for a rescue in turns: the complete one raises the least, and annealing lowers the best."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from threading import Lock

import numpy as np

from solver.engines.budget import Budget
from solver.engines.result import EngineError
from solver.game.grid import EAST
from solver.game.limits import MOST_CARDS
from solver.game.moves import Place
from solver.game.position import Position
from solver.game.tunnels import cut_off
from solver.jit.records import Numbers, blank
from solver.jit.threads import run_together
from solver.kernel.encoding import GOAL_BITS, decode_place, encode_place
from solver.kernel.shapes import first_cell, goal_in, shape_in, shape_set
from solver.kernel.table_first import CLOSED, UNFINISHED
from solver.review.ending import goals_gone
from solver.review.rescue.anneal import Walk, walk_on
from solver.review.rescue.board import Board, set_up
from solver.review.rescue.exhaustive import Sweep, sweep_on
from solver.review.rescue.result import Rescue, RescueResult, why_no_rescue

# Sharing the time. A slice of either search takes a few milliseconds.
SWEEP_SLICE = 5_000  # positions
WALK_SLICE = 500  # steps
HEAD_START = 20  # slices of the complete search before the first walk: enough for most tables that are nearly closed
WITHIN_PROOF = 3  # while the best rescue is more than so many cards above the proven least, ...
WALKS_TO_A_SWEEP = 8  # ... the walk gets so many slices for each one of the complete search
TIDY_POSITIONS = 300_000  # spent on laying fewer cards, once the fewest to take back is proven
# The walk. Costs and temperatures are in cards taken back.
WALK_SLICES = 600  # then it starts afresh from the final table
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.55, 0.3
FIRST_TUNNEL_COST, DEAREST_TUNNEL = 1.5, 20.0
TUNNEL_COST_STEP = 1.03  # it rises by this factor after a slice that saw no closed table, and else falls by it


class RescueSearch:
    """For the fewest cards to take back from a table, so that they and the cards left can close it with its goals.

    What stays is joined to the start card, and turns and effects are ignored. `result` may be read at any time.
    """

    def __init__(self, position: Position) -> None:
        self.best: Rescue | None = None
        self._position = position
        self._final = np.array([encode_place(place) for place in position.table.cards], np.int32)
        self._left = np.array([encode_place(Place.of(card, (0, 0), EAST)) for card in position.cards_left], np.int32)
        self._weights = [1 + len(cut_off(position.table, [place])) for place in position.table.cards[1:]]
        self.at_least = len(position.table.cards) if goals_gone(position) else 0
        self._lock = Lock()

    @property
    def result(self) -> RescueResult:
        return RescueResult(self.best, self.at_least, proven=not self.gap)

    @property
    def gap(self) -> int:
        """How many sizes of rescue are neither ruled out nor beaten. At 0 all is known."""
        return (len(self.best.take_back) if self.best else len(self._weights) + 1) - self.at_least

    def run(self, budget: Budget, jobs: int = 1) -> RescueResult:
        """It ends early once it has proven the fewest. With one job and a budget of positions, the result repeats."""
        others = Budget()  # ends the threads, and leaves the caller's stop signal alone
        slices = [self._both(), *(self._walks(seed) for seed in range(1, jobs))]
        run_together([partial(self._work, each, budget, others) for each in slices], others.stop)
        if self.best and not self.gap:
            self._tidy(self.best, budget.part(positions=TIDY_POSITIONS))
        return self.result

    def _work(self, slices: Iterator[int], budget: Budget, others: Budget) -> None:
        while self.gap and not budget.over and not others.stopped:
            budget.spend(next(slices))

    def _both(self) -> Iterator[int]:
        """Each of these iterators does a slice of work at a time, and gives the positions that it took."""
        sweeps, walks = self._sweeps(), self._walks(seed=0)
        for turn in count():
            yield next(sweeps)
            if turn >= HEAD_START:
                for _ in range(1 if self.gap <= WITHIN_PROOF else WALKS_TO_A_SWEEP):
                    yield next(walks)

    def _sweeps(self) -> Iterator[int]:
        while True:
            yield from self._sweep(self.at_least, MOST_CARDS)
            with self._lock:
                if self.gap:
                    self.at_least += 1
            yield 0

    def _tidy(self, rescue: Rescue, budget: Budget) -> None:
        """Look for a rescue of the same size that lays fewer cards, the fewest first."""
        for most_laid in range(1, len(rescue.lay)):
            for positions in self._sweep(len(rescue.take_back), most_laid):
                budget.spend(positions)
                if budget.over:
                    return
            if self.best is not rescue:
                return

    def _sweep(self, take_back: int, most_laid: int) -> Iterator[int]:
        board, sweep = self._board(), blank(Sweep)
        sweep["weight"][1 : board["size"]], sweep["rim"][0] = self._weights, -1
        sweep["take_back"], sweep["most_laid"] = take_back, min(most_laid, take_back + len(self._left))
        outcome = UNFINISHED
        while outcome == UNFINISHED:
            before = int(sweep["positions"])
            outcome = sweep_on(board, sweep, SWEEP_SLICE)
            if outcome == CLOSED:
                self._offer(board["table"]["laid"][: board["table"]["size"]])
            yield int(sweep["positions"]) - before

    def _walks(self, seed: int) -> Iterator[int]:
        walk = blank(Walk)
        walk["random"], walk["home"][list(map(first_cell, self._final))] = seed, self._final
        cooling, offered = LAST_TEMPERATURE / FIRST_TEMPERATURE, (0, 0)
        while True:
            board, tunnel_cost, walk["faults"] = self._board(), FIRST_TUNNEL_COST, -1
            for done in range(WALK_SLICES):
                walk["temperature"] = FIRST_TEMPERATURE * cooling ** (done / WALK_SLICES)
                walk["tunnel_cost"] = tunnel_cost
                walk_on(board, walk, WALK_SLICE)
                if walk["closed_steps"]:
                    tunnel_cost /= TUNNEL_COST_STEP
                else:
                    tunnel_cost = min(tunnel_cost * TUNNEL_COST_STEP, DEAREST_TUNNEL)
                if (best := (walk["best_kept"], walk["best_size"])) != offered:
                    self._offer(walk["best"][: walk["best_size"]])
                    offered = best
                yield WALK_SLICE

    def _board(self) -> Board:
        board = blank(Board)
        board["goals"] = sum(GOAL_BITS[kind] for kind in self._position.mode.goals)
        set_up(board, self._final, self._left)
        return board

    def _offer(self, closed: Numbers) -> None:
        rescue = _rescue_to(self._position, set(closed.tolist()))
        if fault := why_no_rescue(self._position, rescue):
            raise EngineError(f"a rescue that was found does not hold: {fault}")
        with self._lock:
            best, taken = self.best, len(rescue.take_back)
            if taken < self.at_least:
                raise EngineError(f"a rescue takes back {taken} cards, though {self.at_least} were proven necessary")
            if not best or (taken, len(rescue.lay)) < (len(best.take_back), len(best.lay)):
                self.best = rescue


def _rescue_to(position: Position, closed: set[int]) -> Rescue:
    """The way to this closed table. A card that is left is used before one taken back."""
    table = position.table
    gone = [place for place in table.cards if encode_place(place) not in closed]
    gone += cut_off(table, gone)
    take_back = tuple(place for place in table.cards if place in gone)
    table, spare = table.without(take_back), [*position.cards_left, *(place.card.in_hand for place in take_back)]
    waiting = []
    for code in sorted(closed - set(map(encode_place, table.cards))):
        card = next(
            it for it in spare if shape_set([it]) >> shape_in(code) & 1 and GOAL_BITS.get(it.kind, 0) == goal_in(code)
        )
        spare.remove(card)
        waiting.append(decode_place(card, code))
    lay = []
    while waiting:
        lay.append(next(place for place in waiting if not table.open_cells.keys().isdisjoint(place.cells)))
        waiting.remove(lay[-1])
        table = table.lay(lay[-1])
    return Rescue(take_back, tuple(lay), position.table)
