"""Runs the two searches for a rescue in turns: the complete one raises the least, and annealing lowers the best."""

from collections.abc import Callable, Iterator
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
from solver.jit.threads import run_together
from solver.kernel.interface import (
    CLOSED,
    GOAL_BITS,
    UNFINISHED,
    Numbers,
    blank,
    decode_place,
    encode_place,
    first_cell,
    goal_in,
    shape_in,
    shape_set,
)
from solver.review.rescue import tuning
from solver.review.rescue.anneal import Walk, walk_on
from solver.review.rescue.board import Board, set_up
from solver.review.rescue.exhaustive import Sweep, sweep_on
from solver.review.rescue.result import Rescue


class RescueSearch:
    """`best` and `at_least` may be read at any time. `on_change` is called after either has changed."""

    def __init__(self, position: Position, on_change: Callable[[], None]) -> None:
        self.best: Rescue | None = None
        self.at_least = 0
        self._position, self._on_change = position, on_change
        self._final = np.array([encode_place(place) for place in position.table.cards], np.int32)
        self._left = np.array([encode_place(Place.of(card, (0, 0), EAST)) for card in position.cards_left], np.int32)
        self._weights = [1 + len(cut_off(position.table, [place])) for place in position.table.cards[1:]]
        self._lock = Lock()

    @property
    def gap(self) -> int:
        """How many sizes of rescue are neither ruled out nor beaten. At 0 all is known."""
        return (len(self.best.take_back) if self.best else len(self._weights) + 1) - self.at_least

    def run(self, budget: Budget, jobs: int) -> None:
        """With one job and a budget of positions, the result repeats."""
        others = Budget()  # ends the threads, and leaves the caller's stop signal alone
        slices = [self._both(), *(self._walks(seed) for seed in range(1, jobs))]
        run_together([partial(self._work, each, budget, others) for each in slices], others.stop)
        if self.best and not self.gap:
            self._tidy(self.best, budget.part(positions=tuning.TIDY_POSITIONS))

    def _work(self, slices: Iterator[int], budget: Budget, others: Budget) -> None:
        while self.gap and not budget.over and not others.stopped:
            budget.spend(next(slices))

    def _both(self) -> Iterator[int]:
        """Each of these iterators does a slice of work at a time, and gives the positions that it took."""
        sweeps, walks = self._sweeps(), self._walks(seed=0)
        for turn in count():
            yield next(sweeps)
            if turn >= tuning.HEAD_START:
                for _ in range(1 if self.gap <= tuning.WITHIN_PROOF else tuning.WALKS_TO_A_SWEEP):
                    yield next(walks)

    def _sweeps(self) -> Iterator[int]:
        while True:
            yield from self._sweep(self.at_least, MOST_CARDS)
            with self._lock:
                if self.gap:
                    self.at_least += 1
                    self._on_change()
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
            outcome = sweep_on(board, sweep, tuning.SWEEP_SLICE)
            if outcome == CLOSED:
                self._offer(board["table"]["laid"][: board["table"]["size"]])
            yield int(sweep["positions"]) - before

    def _walks(self, seed: int) -> Iterator[int]:
        walk = blank(Walk)
        walk["random"], walk["home"][list(map(first_cell, self._final))] = seed, self._final
        cooling, offered = tuning.LAST_TEMPERATURE / tuning.FIRST_TEMPERATURE, (0, 0)
        while True:
            board, tunnel_cost, walk["faults"] = self._board(), tuning.FIRST_TUNNEL_COST, -1
            for done in range(tuning.WALK_SLICES):
                walk["temperature"] = tuning.FIRST_TEMPERATURE * cooling ** (done / tuning.WALK_SLICES)
                walk["tunnel_cost"] = tunnel_cost
                walk_on(board, walk, tuning.WALK_SLICE)
                if walk["closed_steps"]:
                    tunnel_cost /= tuning.TUNNEL_COST_STEP
                else:
                    tunnel_cost = min(tunnel_cost * tuning.TUNNEL_COST_STEP, tuning.DEAREST_TUNNEL)
                if (best := (walk["best_kept"], walk["best_size"])) != offered:
                    self._offer(walk["best"][: walk["best_size"]])
                    offered = best
                yield tuning.WALK_SLICE

    def _board(self) -> Board:
        board = blank(Board)
        board["goals"] = sum(GOAL_BITS[kind] for kind in self._position.mode.goals)
        set_up(board, self._final, self._left)
        return board

    def _offer(self, closed: Numbers) -> None:
        take_back, lay = _moves_to(self._position, set(closed.tolist()))
        with self._lock:
            best, taken = self.best, len(take_back)
            if taken < self.at_least:
                raise EngineError(f"a rescue takes back {taken} cards, though {self.at_least} were proven necessary")
            if not best or (taken, len(lay)) < (len(best.take_back), len(best.lay)):
                self.best = Rescue.checked(self._position, take_back, lay)
                self._on_change()


def _moves_to(position: Position, closed: set[int]) -> tuple[tuple[Place, ...], tuple[Place, ...]]:
    """The cards to take back, and those to lay in a legal order. A card that is left is used before one taken back."""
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
    return take_back, tuple(lay)
