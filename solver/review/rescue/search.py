"""Runs the two searches for a rescue in turns: the complete one raises the least, and annealing lowers the best."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from threading import Lock

from solver.engines.budget import Budget
from solver.engines.result import EngineError
from solver.game.limits import MOST_CARDS
from solver.game.position import Position
from solver.game.tunnels import cut_off
from solver.jit.threads import run_together
from solver.kernel.interface import Numbers, blank
from solver.review.rescue import tuning
from solver.review.rescue.anneal import Walk, walk_on
from solver.review.rescue.encoding import Encoding
from solver.review.rescue.exhaustive import FOUND, PAUSED, Sweep, sweep_on
from solver.review.rescue.result import Rescue


class RescueSearch:
    """`best` and `at_least` may be read at any time. `on_change` is called after either has changed."""

    def __init__(self, position: Position, on_change: Callable[[], None]) -> None:
        self.best: Rescue | None = None
        self.at_least = 0
        self._position, self._on_change = position, on_change
        self._encoding = Encoding(position)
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
        board, sweep, cards = self._encoding.board(), blank(Sweep), len(self._weights)
        sweep["final"][:cards], sweep["weight"][:cards], sweep["cards"] = self._encoding.final, self._weights, cards
        sweep["take_back"], sweep["most_laid"], sweep["rim"][0] = take_back, most_laid, -1
        outcome = PAUSED
        while outcome == PAUSED:
            before = int(sweep["positions"])
            outcome = sweep_on(board, sweep, tuning.SWEEP_SLICE)
            if outcome == FOUND:
                self._offer(board["pieces"][: board["size"]], board["kept"])
            yield int(sweep["positions"]) - before

    def _walks(self, seed: int) -> Iterator[int]:
        walk = blank(Walk)
        walk["random"] = seed
        cooling = tuning.LAST_TEMPERATURE / tuning.FIRST_TEMPERATURE
        while True:
            board, tunnel_cost = self._encoding.board(), tuning.FIRST_TUNNEL_COST
            for done in range(tuning.WALK_SLICES):
                walk["temperature"] = tuning.FIRST_TEMPERATURE * cooling ** (done / tuning.WALK_SLICES)
                walk["tunnel_cost"] = tunnel_cost
                walk_on(board, walk, tuning.WALK_SLICE)
                if walk["closed_steps"]:
                    tunnel_cost /= tuning.TUNNEL_COST_STEP
                else:
                    tunnel_cost = min(tunnel_cost * tuning.TUNNEL_COST_STEP, tuning.DEAREST_TUNNEL)
                if walk["best_size"]:
                    self._offer(walk["best"][: walk["best_size"]], walk["best_kept"])
                yield tuning.WALK_SLICE

    def _offer(self, pieces: Numbers, kept: int) -> None:
        """The pieces of a closed table, as a survey lists them."""
        stay, laid = pieces[1 : 1 + kept].tolist(), pieces[1 + kept :].tolist()
        with self._lock:
            best, taken = self.best, len(self._weights) - kept
            if taken < self.at_least:
                raise EngineError(f"a rescue takes back {taken} cards, though {self.at_least} were proven necessary")
            if not best or (taken, len(laid)) < (len(best.take_back), len(best.lay)):
                self.best = Rescue.checked(self._position, *self._encoding.moves(stay, laid))
                self._on_change()
