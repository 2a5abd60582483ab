"""Narrow the range between the last position known to be winnable and the first known to be lost.

Three methods take turns, each in short steps. Turns are handed out by counting positions, never seconds, so with one
job and a budget in positions the findings repeat exactly.
"""

from collections.abc import Iterator
from threading import Lock
from typing import TypeAlias

from solver.engines.budget import Budget
from solver.engines.quick_win import WIDEST, quick_win
from solver.engines.result import Verdict
from solver.game.splitmix import SplitMix64
from solver.jit.threads import run_together
from solver.reasons.supply import supply
from solver.review.hindsight.findings import Findings

MOST_THREADS = 8  # each wide beam takes some 200 MB, and more of them find little more
SHORT_GAME = 14  # with no more cards to place, the complete search is the best method
HEAD_START = 500_000  # positions for the search alone in a short game, which is enough for most challenges
LEAST_STEP = 1000  # positions that a step counts for besides its own
PROOFS_WAIT = 50_000  # the use that they start with: their steps are the longest, and the easy wins matter more
AHEAD = 3  # positions before the first lost one at which a proof is tried; an earlier one is sometimes the easier
CASES_A_STEP = 3
NARROWEST = 12
LEAPS = (1, 2, 1, 3, 1, 2, 1, 4, 1, 6)  # of the beam: a later position is often no harder than the next one

# It takes one step in the open range at a time, and yields the positions spent, divided by its share of the time.
Method: TypeAlias = Iterator[float]


def narrow(findings: Findings, budget: Budget, jobs: int = 1) -> None:
    """Work until the two ends meet or the budget is over."""
    own, lock, jobs = budget.part(), Lock(), min(jobs, MOST_THREADS)
    search, head_start = _searching(findings, own), HEAD_START if _is_short(findings) else 0
    while not (findings.settled or own.over) and own.spent < head_start and next(search, None):
        pass
    # How much each method has had. One that is busy or finished is not listed.
    idle = {search: 0.0, _proving(findings, own): PROOFS_WAIT}
    idle |= {_beam_passes(findings, own, seed): 0 for seed in range(jobs)}

    def work() -> None:
        while not (own.over or findings.settled):
            with lock:
                if not idle:
                    return
                used = idle.pop(method := min(idle, key=idle.__getitem__))
            if cost := next(method, None):
                with lock:
                    idle[method] = used + cost
        own.stop.set()

    run_together([work] * jobs, own.stop)


def _is_short(findings: Findings) -> bool:
    first_open = min(findings.winnable + 1, len(findings.positions) - 1)
    return supply(findings.positions[first_open]).placements <= SHORT_GAME


def _searching(findings: Findings, budget: Budget) -> Method:
    """The solver itself, from both ends of the range. Its allowance triples whenever neither end moves."""
    allowance, tried = 30_000, dict[int, int]()
    while (first := findings.winnable + 1) <= (last := findings.no_win_from - 1):
        own = budget.part(positions=allowance)
        if due := [number for number in (last, first) if tried.get(number, 0) < allowance]:
            tried[due[0]] = allowance
            undecided = findings.search(due[0], own).verdict is Verdict.UNKNOWN
            # A search that ends undecided has met unknown cards. A later position may know them, and so have a win.
            if undecided and not own.over and due[0] == last:
                findings.no_win_from = min(findings.no_win_from, last)
        else:
            allowance *= 3
        yield (own.spent + LEAST_STEP) / (6 if _is_short(findings) else 0.5)


def _proving(findings: Findings, budget: Budget) -> Method:
    """Order-free proofs: first their bound alone, by bisection, and then case by case just before the known loss."""
    from solver.engines.order_free import OrderFreeProof  # imports ortools, which a short game never needs

    proofs, steps = dict[int, OrderFreeProof](), dict[int, int]()

    def effort(number: int) -> float:
        """A guess at the work still to do. It grows with the work that was in vain, so the others get their turn."""
        return float((2 + steps[number]) * 2 ** proofs[number].slack) if number in proofs else 0

    while True:
        first, lost = findings.winnable + 1, findings.lost
        proofs = {number: proof for number, proof in proofs.items() if number < lost}
        near = [n for n in range(max(first, lost - AHEAD), lost) if n not in proofs or not proofs[n].hopeless]
        if (low := max([first, *(number + 1 for number in proofs)])) < lost:
            number, share = (low + lost) // 2, 20.0
        elif near:
            number = min(near, key=effort)
            share = 3 * min(1.0, max(0.1, 100 / (1 + effort(number))))
        else:
            return
        own, cases = budget.part(), CASES_A_STEP if number in proofs else 1
        if number not in proofs:
            proofs[number] = OrderFreeProof(findings.positions[number])
        steps[number] = steps.get(number, 0) + 1
        if result := proofs[number].go_on(own, cases):
            findings.note(number, result)
        yield (own.spent + LEAST_STEP) / share


def _beam_passes(findings: Findings, budget: Budget, seed: int) -> Method:
    """Passes of the beam just after the last winnable position. They widen for as long as they fail."""
    dice, width, failures = SplitMix64(seed), float(NARROWEST), 0
    stride = len(findings.positions) // 2  # of the bisection that finds the easy wins first
    while (last := findings.winnable) < (limit := findings.no_win_from - 1):
        own, number = budget.part(), min(limit, last + max(stride, LEAPS[failures % len(LEAPS)]))
        found = quick_win(findings.positions[number], int(width), own, seed=dice.below(1 << 20))
        if found and findings.offer(number, found):
            width, failures = max(NARROWEST, width / 6), 0
        elif stride > 1:
            stride //= 2
        else:
            width, failures = min(WIDEST, 1.6 * width), failures + 1
        yield (own.spent + LEAST_STEP) / (1 if _is_short(findings) else 6)
