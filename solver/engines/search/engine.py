"""The search engine's interface: all that the rest of the solver uses of the kernel."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from threading import Lock

from solver.engines.budget import Budget
from solver.engines.result import Result, Verdict
from solver.engines.search.beam import layers
from solver.engines.search.beam.passes import Passes
from solver.engines.search.beam.searcher import BeamSearch
from solver.engines.search.complete import depth_first
from solver.engines.search.complete.searcher import CompleteSearch, Transpositions
from solver.engines.search.incumbent import Incumbent, Line
from solver.engines.search.pruning.switches import ALL_RULES, HALF_TURN
from solver.engines.search.worker import COMPLETE, Shared, Worker
from solver.game.moves import Move
from solver.game.position import Position
from solver.game.restrictions import Without
from solver.jit.threads import run_together
from solver.kernel import warm_up
from solver.kernel.encoding import Encoded
from solver.reasons.supply import supply
from solver.words.english import counted

ENTRY_MODULES = (layers.__name__, depth_first.__name__)  # for a caller that will surely need both searches

_SLICE = 20_000  # positions between two looks at the clock: a few milliseconds
_FIRST_SLICE = 1_000
_TIDY = 2_000  # positions for a win with fewer exchanges, beside a twentieth of those that the proof took
_ALONE = 50_000  # positions on one thread first: most games are decided before others could start


def load() -> None:
    """Load the beam, so that no time limit pays for it. The complete search is loaded when its turn comes."""
    warm_up(layers.__name__)


class Search:
    """The search of one position that is still in play. Each call of `run` goes on where the last one stopped."""

    def __init__(
        self,
        position: Position,
        *,
        shortest: bool,
        memory: int,
        threads: int = 1,
        without: Without = Without.NOTHING,
        on_progress: Callable[[Result], None] | None = None,
    ) -> None:
        """`memory` is in bytes. If the game has no seed, no win passes the shuffle of alarm5, and `at_least`,
        `shortest` and `unsolvable` hold for every shuffle.

        `on_progress` gets `result()` at each shorter win and each rise of `at_least`, but for the one that shows that
        there is no win. It may be called from any of the threads, one call at a time.
        """
        self._game = Encoded(position, without, sure=True)
        self.incumbent = Incumbent(position, shortest)
        self.positions = 0
        self._shared = Shared(
            game=self._game,
            incumbent=self.incumbent,
            passes=Passes(position),
            transpositions=Transpositions(memory * 2 // 3),
            beam_bytes=memory // 3 // threads,
        )
        self._workers, self._threads = [Worker(self._shared)], threads
        self._on_progress, self._reported = on_progress, self._bounds()
        self._lock = Lock()

    def run(self, budget: Budget) -> None:
        """Search until the question is decided or the budget is over. Compiling does not count against it."""
        if self.incumbent.decided:
            return
        alone = budget if self._threads == 1 else budget.part(positions=_ALONE - self.positions)
        self._work(self._workers[0], alone, 1)
        if not (self.incumbent.decided or budget.over):
            self._run_threads(budget)
        if self.incumbent.shortest and self.incumbent.proven:
            self._spare_exchanges(budget.part(positions=_TIDY + self.positions // 20))

    def _run_threads(self, budget: Budget) -> None:
        _load_complete_search(budget)  # before the threads start: the budget cannot pause for just one of them
        self._workers += [Worker(self._shared) for _ in range(self._threads - len(self._workers))]
        shared = budget.part()
        run_together([partial(self._work, worker, shared, self._threads) for worker in self._workers], shared.stop)

    def _spare_exchanges(self, budget: Budget) -> None:
        """Look for a win as short as the best with fewer exchanges. It is easier to follow with cards."""
        while (best := self.incumbent.best) and best.exchanges and not budget.over:
            _load_complete_search(budget)
            complete, outcome = self._workers[0].complete, depth_first.PAUSED
            complete.begin(best.cards, next(self._shared.transpositions.salts), most_exchanges=best.exchanges - 1)
            while outcome in (depth_first.PAUSED, depth_first.AT_SHUFFLE) and not budget.over:
                before = complete.positions
                outcome = complete.run(_quota(self.positions, budget))
                self.positions += complete.positions - before
                budget.spend(complete.positions - before)
            if outcome != depth_first.FOUND:
                return
            self.incumbent.offer(complete.win(), COMPLETE)

    def result(self) -> Result:
        """The win in it is not replayed yet."""
        incumbent = copy(self.incumbent)  # other threads may be changing it
        at_least, meets_shuffle = min(incumbent.at_least, incumbent.lucky_at_least), incumbent.opening is not None
        known = partial(Result, at_least=at_least, meets_shuffle=meets_shuffle, positions=self.positions)
        searched = counted(self.positions, "position")
        if best := incumbent.best:
            return known(
                verdict=Verdict.SOLVABLE,
                solution=self._game.decode(best.moves),
                cards=best.cards,
                shortest=at_least >= best.cards,
                engine=COMPLETE if incumbent.proven and incumbent.shortest else incumbent.found_by,
            )
        if not incumbent.proven:
            reason = f"the search was cut short after {searched}, with no win found and no proof that there is none"
            return known(verdict=Verdict.UNKNOWN, reason=reason, engine="search")
        if meets_shuffle:
            return known(
                verdict=Verdict.UNKNOWN, reason="no line wins before alarm5 shuffles the pile", engine=COMPLETE
            )
        reason = f"every line was tried, which took {searched}, and none wins"
        return known(verdict=Verdict.UNSOLVABLE, reason=reason, engine=COMPLETE)

    def opening(self) -> tuple[Move, ...] | None:
        """If the result `meets_shuffle`: a line that might go on to win, up to the move that has the pile shuffled."""
        return None if self.incumbent.opening is None else self._game.decode(self.incumbent.opening)

    def _work(self, worker: Worker, budget: Budget, threads: int) -> None:
        while not self.incumbent.decided and not budget.over:
            quota = _quota(self.positions, budget)
            if proof := worker.due_proof(threads):
                _load_complete_search(budget)
            done = max(1, worker.prove(proof, quota) if proof else worker.look(quota))
            with self._lock:
                self.positions += done
                budget.spend(done)
                self._report()

    def _bounds(self) -> tuple[int, Line | None]:
        return min(self.incumbent.at_least, self.incumbent.lucky_at_least), self.incumbent.best

    def _report(self) -> None:
        if (
            self._on_progress
            and self._bounds() != self._reported
            and (self.incumbent.best or not self.incumbent.proven)
        ):
            self._reported = self._bounds()
            self._on_progress(self.result())


def _load_complete_search(budget: Budget) -> None:
    if depth_first.explore.compiled is None:
        with budget.paused():
            warm_up(depth_first.__name__)


def one_pass(position: Position, width: int, seed: int, budget: Budget) -> tuple[Move, ...] | None:
    """The win that one pass of the beam finds, if any. Passes with different seeds fail on different positions."""
    game = Encoded(position, sure=True)
    beam, bound = BeamSearch(game), position.placed + position.cards_allowed
    _, weights, salt = Passes(position, seed).next(bound, width)
    beam.begin(width, bound, weights, salt)
    outcome = layers.PAUSED
    while outcome == layers.PAUSED and not budget.over:
        before = beam.positions
        outcome = beam.run(_SLICE)
        budget.spend(beam.positions - before)
    return game.decode(beam.win().moves) if outcome == layers.FOUND else None


def wins_by_final_table(position: Position, budget: Budget, memory: int) -> Iterator[tuple[Move, ...] | None]:
    """A win for each distinct final table, and then None if there is no other."""
    _load_complete_search(budget)
    game = Encoded(position, sure=True)
    complete = CompleteSearch(game, Transpositions(memory), ALL_RULES - HALF_TURN)  # that rule loses tables
    complete.begin(position.placed + supply(position).placements, salt=0)
    tables: set[int] = set()
    meets_shuffle = False
    while not budget.over:
        before = complete.positions
        outcome = complete.run(_quota(before, budget))
        budget.spend(complete.positions - before)
        if outcome == depth_first.FOUND and complete.won_table not in tables:
            tables.add(complete.won_table)
            yield game.decode(complete.win().moves)
        elif outcome == depth_first.AT_SHUFFLE:
            meets_shuffle = True
        elif outcome == depth_first.EXHAUSTED and not meets_shuffle:
            yield None
        if outcome >= depth_first.EXHAUSTED:
            return


def _quota(spent: int, budget: Budget) -> int:
    """Slices start small, so that a small position gets both searches before either has wasted much."""
    return int(min(_SLICE, _FIRST_SLICE + spent // 4, budget.positions_left))
