"""Narrow the range between the last position known to be winnable and the first known to be lost.

Three methods take turns, each in short steps. Turns are handed out by counting positions, never seconds, so with one
job and a budget in positions the findings repeat exactly.
"""

from abc import ABC, abstractmethod
from threading import Lock
from typing import TYPE_CHECKING

from solver.engines.budget import Budget
from solver.engines.quick_win import WIDEST, quick_win
from solver.engines.result import Verdict
from solver.game.splitmix import SplitMix64
from solver.jit.threads import run_together
from solver.reasons.supply import supply
from solver.review.hindsight.findings import Findings

if TYPE_CHECKING:
    from solver.engines.order_free import OrderFreeProof

MOST_THREADS = 8  # each wide beam takes some 200 MB, and more of them find little more
SHORT_GAME = 14  # with no more cards to place, the complete search is the best method
HEAD_START = 500_000  # positions for the search alone in a short game, which is enough for most challenges


class Method(ABC):
    WAIT = 0  # its first turn comes after the others have had so many positions for each unit of their share

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.finished = False

    @abstractmethod
    def share(self) -> float:
        """Its claim to the time, as against the other methods."""

    @abstractmethod
    def step(self, budget: Budget) -> None:
        """Work on the range, which is still open."""


def _is_short(findings: Findings) -> bool:
    first_open = min(findings.winnable + 1, len(findings.positions) - 1)
    return supply(findings.positions[first_open]).placements <= SHORT_GAME


class Searching(Method):
    """The solver itself, from both ends of the range. Its allowance triples whenever neither end moves."""

    def __init__(self, findings: Findings) -> None:
        super().__init__(findings)
        self._allowance = 30_000
        self._tried: dict[int, int] = {}

    def share(self) -> float:
        return 6 if _is_short(self.findings) else 0.5

    def step(self, budget: Budget) -> None:
        findings = self.findings
        first, last = findings.winnable + 1, findings.no_win_from - 1
        self.finished = first > last
        due = [number for number in (last, first) if self._tried.get(number, 0) < self._allowance]
        if self.finished or not due:
            self._allowance *= 3
            return
        number, own = due[0], budget.part(positions=self._allowance)
        self._tried[number] = self._allowance
        undecided = findings.search(number, own).verdict is Verdict.UNKNOWN
        # A search that ends undecided has met unknown cards. A later position may know them, and so have a win.
        if undecided and not own.over and number == last:
            findings.no_win_from = min(findings.no_win_from, number)


class Proving(Method):
    """Order-free proofs: first their bound alone, by bisection, and then case by case just before the known loss."""

    AHEAD = 3  # positions before the first lost one; an earlier one is sometimes the easier
    CASES_A_STEP = 3
    WAIT = 50_000  # its steps are the longest, and with little time the easy wins matter more

    def __init__(self, findings: Findings) -> None:
        super().__init__(findings)
        self._proofs: dict[int, OrderFreeProof] = {}
        self._steps: dict[int, int] = {}
        self._bisecting = True
        self._promise = 1.0

    def share(self) -> float:
        return 20 if self._bisecting else 3 * self._promise

    def step(self, budget: Budget) -> None:
        findings = self.findings
        first, lost = findings.winnable + 1, findings.lost
        low = max([first, *(number + 1 for number in self._proofs if number < lost)])
        self._bisecting = low < lost
        if self._bisecting:
            self._go_on((low + lost) // 2, 1, budget)
            return
        near = range(max(first, lost - self.AHEAD), lost)
        self._proofs = {number: proof for number, proof in self._proofs.items() if number < lost}
        effort = {number: self._effort(number) for number in near if not self._is_hopeless(number)}
        self.finished = not effort
        if effort:
            number = min(effort, key=effort.__getitem__)
            self._promise = min(1.0, max(0.1, 100 / (1 + effort[number])))
            self._go_on(number, self.CASES_A_STEP if number in self._proofs else 1, budget)

    def _is_hopeless(self, number: int) -> bool:
        return number in self._proofs and self._proofs[number].hopeless

    def _effort(self, number: int) -> float:
        """A guess at the work still to do. It grows with the work that was in vain, so the others get their turn."""
        if number not in self._proofs:
            return 0
        return float((2 + self._steps[number]) * 2 ** self._proofs[number].slack)

    def _go_on(self, number: int, cases: int, budget: Budget) -> None:
        from solver.engines.order_free import OrderFreeProof  # imports ortools, which a short game never needs

        if number not in self._proofs:
            self._proofs[number] = OrderFreeProof(self.findings.positions[number])
        self._steps[number] = self._steps.get(number, 0) + 1
        if result := self._proofs[number].go_on(budget, cases):
            self.findings.note(number, result)


class BeamPasses(Method):
    """Passes of the beam just after the last winnable position. They widen for as long as they fail."""

    NARROWEST = 12
    LEAPS = (1, 2, 1, 3, 1, 2, 1, 4, 1, 6)  # a later position is often no harder than the next one

    def __init__(self, findings: Findings, seed: int) -> None:
        super().__init__(findings)
        self._dice = SplitMix64(seed)
        self._width: float = self.NARROWEST
        self._failures = 0
        self._stride = len(findings.positions) // 2  # of the bisection that finds the easy wins first

    def share(self) -> float:
        return 1 if _is_short(self.findings) else 6

    def step(self, budget: Budget) -> None:
        findings = self.findings
        last, limit = findings.winnable, findings.no_win_from - 1
        if last >= limit:
            self.finished = True
            return
        number = min(limit, last + max(self._stride, self.LEAPS[self._failures % len(self.LEAPS)]))
        found = quick_win(findings.positions[number], int(self._width), budget, seed=self._dice.below(1 << 20))
        if found and findings.offer(number, found):
            self._width, self._failures = max(self.NARROWEST, self._width / 6), 0
        elif self._stride > 1:
            self._stride //= 2
        else:
            self._width, self._failures = min(WIDEST, 1.6 * self._width), self._failures + 1


def narrow(findings: Findings, budget: Budget, jobs: int = 1) -> None:
    """Work until the two ends meet or the budget is over."""
    search = Searching(findings)
    alone, head_start = budget.part(), HEAD_START if _is_short(findings) else 0
    while not (findings.settled or search.finished or budget.over) and alone.spent < head_start:
        search.step(alone)
    if findings.settled or budget.over:
        return
    jobs = min(jobs, MOST_THREADS)
    methods = [search, Proving(findings), *(BeamPasses(findings, seed) for seed in range(jobs))]
    _Turns(findings, methods, budget.part()).run(jobs)


class _Turns:
    def __init__(self, findings: Findings, methods: list[Method], budget: Budget) -> None:
        self._findings, self._idle, self._budget = findings, methods, budget
        self._used = {method: float(method.WAIT) for method in methods}
        self._lock = Lock()

    def run(self, jobs: int) -> None:
        if jobs == 1:
            self._work()
        else:
            run_together([self._work] * jobs, self._budget.stop)

    def _work(self) -> None:
        while not (self._budget.over or self._findings.settled) and (method := self._next()):
            own = self._budget.part()
            method.step(own)
            with self._lock:
                self._used[method] += (own.spent + 1000) / method.share()
                self._idle += [] if method.finished else [method]
        if self._findings.settled:
            self._budget.stop.set()

    def _next(self) -> Method | None:
        with self._lock:
            if not self._idle:
                return None
            method = min(self._idle, key=self._used.__getitem__)
            self._idle.remove(method)
            return method
