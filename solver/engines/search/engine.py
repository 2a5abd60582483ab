"""The search engine's interface: all that the rest of the solver uses of the kernel."""

from collections.abc import Callable, Iterator
from functools import partial
from threading import Lock

from solver.core.budget import Budget
from solver.core.reasons import goal_too_deep
from solver.core.restrictions import Without
from solver.core.result import Result, Verdict
from solver.core.supply import supply
from solver.core.threads import run_together
from solver.engines.search.beam import layers as beam
from solver.engines.search.beam.passes import Passes
from solver.engines.search.complete import depth_first
from solver.engines.search.incumbent import Findings
from solver.engines.search.searchers import CompleteSearch, Transpositions
from solver.engines.search.worker import COMPLETE, Worker
from solver.game.moves import Move
from solver.game.position import Position
from solver.kernel.compiler import load_together
from solver.kernel.encoding import Encoded, set_keys, set_table

_SLICE = 20_000  # positions between two looks at the clock: a few milliseconds
_FIRST_SLICE = 1_000
_ALONE = 50_000  # positions on one thread first: most games are decided before others could start


def load(on_compile: Callable[[], None] | None = None) -> None:
    """Load all the machine code, so that no time limit pays for it."""
    load_together((set_table, set_keys, beam.advance, depth_first.explore), on_compile)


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
    ) -> None:
        """`memory` is in bytes."""
        self._game = game = Encoded(position, without)
        self.findings = findings = Findings(position, shortest)
        self.positions = 0
        complete_search = partial(CompleteSearch, game, Transpositions(memory * 2 // 3))
        worker = partial(Worker, game, findings, Passes(position), complete_search)
        self._new_worker = partial(worker, memory // 3 // threads)
        self._workers, self._threads = [self._new_worker()], threads
        self._lock = Lock()

    def run(self, budget: Budget) -> None:
        """Search until the question is decided or the budget is over."""
        if self._threads == 1:
            self._work(self._workers[0], budget, 1)
            return
        self._work(self._workers[0], budget.part(positions=_ALONE - self.positions), 1)
        if self.findings.decided or budget.over:
            return
        self._workers += [self._new_worker() for _ in range(self._threads - len(self._workers))]
        shared = budget.part()
        run_together([partial(self._work, worker, shared, self._threads) for worker in self._workers], shared.stop)

    def result(self) -> Result:
        """The win in it is not replayed yet."""
        findings = self.findings
        if findings.best is None:
            return Result(
                verdict=Verdict.UNSOLVABLE if findings.proven else Verdict.UNKNOWN,
                reason=self._reason(),
                at_least=findings.at_least,
                engine=COMPLETE if findings.proven else "search",
                positions=self.positions,
            )
        return Result(
            verdict=Verdict.SOLVABLE,
            solution=self._game.decode(findings.best.moves),
            cards=findings.best.cards,
            shortest=findings.proven,
            at_least=findings.at_least,
            engine=COMPLETE if findings.proven and findings.shortest else findings.found_by,
            positions=self.positions,
        )

    def _reason(self) -> str:
        searched = f"{self.positions:,} position{'s' * (self.positions != 1)}"
        if not self.findings.proven:
            return f"the search was cut short after {searched}, with no win found and no proof that there is none"
        too_deep = self._workers[0].complete.goal_is_too_deep(self.findings.longest)
        if too_deep and (reason := goal_too_deep(self._game.position)):
            return reason.text
        return f"every line was tried, which took {searched}, and none wins"

    def _work(self, worker: Worker, budget: Budget, threads: int) -> None:
        while not self.findings.decided and not budget.over:
            done = max(1, worker.step(_quota(self.positions, budget), threads))
            with self._lock:
                self.positions += done
                budget.spend(done)


def wins_by_final_table(position: Position, budget: Budget, memory: int) -> Iterator[tuple[Move, ...] | None]:
    """A win for each distinct final table, and then None if there is no other."""
    game = Encoded(position)
    complete = CompleteSearch(game, Transpositions(memory))
    complete.begin(position.placed + supply(position).placements, salt=1)
    tables: set[int] = set()
    while not budget.over:
        before = complete.positions
        outcome = complete.run(_quota(before, budget))
        budget.spend(complete.positions - before)
        if outcome == depth_first.FOUND and complete.won_table not in tables:
            tables.add(complete.won_table)
            yield game.decode(complete.win().moves)
        elif outcome == depth_first.EXHAUSTED:
            yield None
        if outcome >= depth_first.EXHAUSTED:
            return


def _quota(spent: int, budget: Budget) -> int:
    """Slices start small, so that a small position gets both searches before either has wasted much."""
    return int(min(_SLICE, _FIRST_SLICE + spent // 4, budget.positions_left))
