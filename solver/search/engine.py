"""The search engine: quick passes and complete searches in turn, on one thread or several.

Work is handed out by counting positions, never seconds, so on one thread a search repeats exactly.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from threading import Lock

from solver.budget import Budget
from solver.game.moves import Move
from solver.game.position import Position
from solver.result import Result, Verdict
from solver.search import beam, exhaustive
from solver.search.encoding import Encoded, set_keys, set_table
from solver.search.passes import pass_plan
from solver.search.pruning import ALL_RULES
from solver.search.runs import BeamSearch, CompleteSearch, Line, Transpositions
from solver.without import Without

SLICE = 40_000  # positions between two looks at the clock: a few milliseconds
_FIRST_SLICE = 1_000
_SHARED_PLIES = 3
_TINY = 3_000  # positions of the complete search that come first where a puzzle may need no more


def load(on_compile: Callable[[], None] | None = None) -> None:
    """Load all the machine code, so that no time limit pays for it."""
    announced = False

    def announce_once() -> None:
        nonlocal announced
        if on_compile and not announced:
            announced = True
            on_compile()

    for compiled in (set_table, set_keys, beam.advance, exhaustive.explore):
        compiled.load(announce_once)


class Search:
    """What is known about one position: the best win so far, and a length that no win is below."""

    def __init__(
        self,
        position: Position,
        *,
        shortest: bool,
        memory: int,
        without: Without = Without.NOTHING,
        pruning: int = ALL_RULES,
    ) -> None:
        """`memory` is in bytes. The position must still be in play."""
        self.game = Encoded(position, without)
        self.best: Line | None = None
        self.at_least = position.placed + 1
        self.longest = min(position.placed + len(position.cards_left), position.max_cards or 1 << 30)
        self.positions = 0
        self._shortest, self._memory, self._pruning = shortest, memory, pruning
        self._seen = Transpositions(memory * 2 // 3)
        self._passes = pass_plan(position, shortest)
        self._found_by = ""
        self._salts = count(1)
        self._threads = 1
        self._lock = Lock()
        self._proof: _Proof | None = None

    @property
    def bound(self) -> int:
        """The longest win that would be news."""
        return self.best.cards - 1 if self.best else self.longest

    @property
    def decided(self) -> bool:
        return self.at_least > self.bound or (self.best is not None and not self._shortest)

    def run(self, budget: Budget, threads: int = 1) -> None:
        """Search until the question is decided or the budget is over."""
        self._threads = threads
        if threads == 1:
            self._work(budget, _Worker(self))
            return
        own = budget.part()
        self._threads = 1
        self._work(own.part(positions=SLICE), _Worker(self))  # most games are decided before threads could start
        self._threads, self._proof = threads, None
        if self.decided:
            return
        with ThreadPoolExecutor(threads) as pool:
            try:
                tasks = [pool.submit(self._work, own, _Worker(self)) for _ in range(threads)]
                while wait(tasks, timeout=0.1, return_when="FIRST_EXCEPTION").not_done:
                    for task in filter(lambda task: task.done(), tasks):
                        task.result()
            finally:
                own.stop.set()
        for task in tasks:
            task.result()

    def result(self) -> Result:
        """The win in it is not replayed yet, and it gives no reason."""
        proven = self.at_least > self.bound
        if self.best is None:
            verdict = Verdict.UNSOLVABLE if proven else Verdict.UNKNOWN
            return Result(verdict=verdict, at_least=self.at_least, engine="complete search", positions=self.positions)
        return Result(
            verdict=Verdict.SOLVABLE,
            solution=self.game.decode(self.best.moves),
            cards=self.best.cards,
            shortest=proven,
            at_least=min(self.at_least, self.best.cards),
            engine="complete search" if proven and self._shortest else self._found_by,
            positions=self.positions,
        )

    def _work(self, budget: Budget, worker: "_Worker") -> None:
        spent = 0
        while not self.decided and not budget.over:
            done = worker.step(int(min(SLICE, _FIRST_SLICE + spent // 4, budget.positions_left)))
            if done is None:
                return
            spent += done
            with self._lock:
                self.positions += done
                budget.spend(done)

    def _offer(self, line: Line, found_by: str) -> None:
        with self._lock:
            if line.cards <= self.bound:
                self.best, self._found_by = line, found_by

    def _current_proof(self) -> "_Proof":
        """The complete search that all threads should be working on."""
        with self._lock:
            proof = self._proof
            if proof is None or proof.bound > self.bound or proof.bound < self.at_least:
                proof = self._proof = _Proof(self._next_bound(), next(self._salts), self._threads)
            return proof

    def _next_bound(self) -> int:
        """Short wins are ruled out one length at a time, as each costs several times the one before."""
        near = self.at_least - self.game.position.placed < 4 and len(self.game.position.table.open_cells) < 4
        if (self._shortest and self.best) or near or (self.bound - self.at_least > 12 and self.positions < 20 * SLICE):
            return self.at_least
        return self.bound

    def _exhausted(self, proof: "_Proof") -> None:
        with self._lock:
            proof.unfinished -= 1
            if not proof.unfinished:
                self.at_least = max(self.at_least, proof.bound + 1)


class _Proof:
    """One complete search. It has ruled out its bound only when every thread has finished its share."""

    def __init__(self, bound: int, salt: int, threads: int) -> None:
        self.bound, self.salt, self.unfinished = bound, salt, threads


class _Worker:
    """One thread's two searches, and how it divides its work between them."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._quick = BeamSearch(search.game)
        self._complete = CompleteSearch(search.game, search._seen, search._pruning)
        self._in_pass = False
        self._proof: _Proof | None = None
        self._proving = False

    def step(self, quota: int) -> int | None:
        """Do a slice of work, and say how many positions it took."""
        search, before = self._search, self._quick.positions + self._complete.positions
        proof = search._current_proof()
        if (self._proving or proof is not self._proof) and self._is_time_to_prove():
            self._prove(proof, quota)
        else:
            self._look(quota)
        return max(1, self._quick.positions + self._complete.positions - before)

    def _is_time_to_prove(self) -> bool:
        search, quick = self._search, self._quick.positions
        to_go = search.bound - search.game.position.placed
        if to_go <= 14:
            share = 10.0
        elif search._shortest and search.best:
            share = 1.0 if to_go <= 18 else 0.15
        else:
            share = 2.0 if to_go <= 30 else 0.05
        return self._complete.positions < share * quick + (_TINY if to_go <= 14 else 0)

    def _prove(self, proof: _Proof, quota: int) -> None:
        search = self._search
        if proof is not self._proof:
            self._proof, self._proving = proof, True
            self._complete.begin(proof.bound, proof.salt, _SHARED_PLIES if search._threads > 1 else 0)
        outcome = self._complete.run(quota)
        self._proving = outcome == exhaustive.PAUSED
        if outcome == exhaustive.FOUND:
            search._offer(self._complete.win(), "complete search")
        elif outcome == exhaustive.EXHAUSTED:
            search._exhausted(proof)

    def _look(self, quota: int) -> None:
        search = self._search
        if not self._in_pass:
            with search._lock:
                salt, (width, weights) = next(search._passes)
            width = min(width, self._quick.widest(search._memory // 3 // search._threads))
            self._quick.begin(width, search.bound, weights, salt)
        outcome = self._quick.run(quota)
        self._in_pass = outcome == beam.PAUSED
        if outcome == beam.FOUND:
            search._offer(self._quick.win(), "quick search")


def wins_by_final_table(
    position: Position, budget: Budget, memory: int, pruning: int = ALL_RULES
) -> Iterator[tuple[Move, ...] | None]:
    """A win for each distinct final table, and then None if there is no other."""
    game = Encoded(position)
    complete = CompleteSearch(game, Transpositions(memory), pruning)
    complete.begin(min(position.placed + len(position.cards_left), position.max_cards or 1 << 30), salt=1)
    tables: set[int] = set()
    while not budget.over:
        before = complete.positions
        outcome = complete.run(int(min(SLICE, _FIRST_SLICE + before // 4, budget.positions_left)))
        budget.spend(complete.positions - before)
        if outcome == exhaustive.FOUND and complete.won_table not in tables:
            tables.add(complete.won_table)
            yield game.decode(complete.win().moves)
        elif outcome == exhaustive.EXHAUSTED:
            yield None
        if outcome >= exhaustive.EXHAUSTED:
            return
