"""One thread of a search, and how it divides its work between quick passes and the complete search.

Work is handed out by counting positions, never seconds, so on one thread a search repeats exactly.
"""

from collections.abc import Callable
from functools import cached_property

from solver.engines.search.beam import layers as beam
from solver.engines.search.beam.passes import Passes
from solver.engines.search.complete import depth_first
from solver.engines.search.incumbent import Findings, Proof
from solver.engines.search.searchers import BeamSearch, CompleteSearch
from solver.kernel.encoding import Encoded

QUICK, COMPLETE = "quick search", "complete search"

_SHARED_PLIES = 3
_SHORT = 14  # cards to go, up to which trying every line is likely to end
_MIDDLING = 30
_HEAD_START = 3_000  # positions: a short puzzle often needs no more
_WARM_UP = 200_000
_PASS_COST = 500  # what setting up a pass counts for, beside its width, so that empty passes take no more than a share


class Worker:
    def __init__(
        self,
        game: Encoded,
        findings: Findings,
        passes: Passes,
        new_complete_search: Callable[[], CompleteSearch],
        memory: int,
    ) -> None:
        """`memory` is in bytes, for the quick search."""
        self._findings, self._passes, self._memory = findings, passes, memory
        self._new_complete_search = new_complete_search
        self._quick = BeamSearch(game)
        self._looked = self._proved = 0
        self._pass_bound: int | None = None
        self._proof: Proof | None = None
        self._proving = False

    @cached_property
    def complete(self) -> CompleteSearch:
        """Made when first needed: most deals are won before."""
        return self._new_complete_search()

    def step(self, quota: int, threads: int) -> int:
        """Do a slice of work, and say how many positions it took."""
        if self._proved < self._proving_share():
            proof = self._findings.proof(self._stepwise(), threads)
            if self._proving or proof is not self._proof:
                return self._prove(proof, quota)
        return self._look(quota)

    def _proving_share(self) -> float:
        """How many positions the complete search may have had by now."""
        findings, looked = self._findings, self._looked
        to_go, gap = findings.bound - findings.placed, findings.bound - findings.at_least
        if findings.best:
            # Each length costs some ten times the one before, so a wide gap has to be closed from above.
            return looked * (12 if gap <= 1 else 4 if gap <= 3 else 0.1) + min(4 * looked, 5 * _WARM_UP)
        if to_go <= _SHORT:
            return 6 * looked + _HEAD_START
        return looked if to_go <= _MIDDLING else 0.1 * (looked - _WARM_UP)

    def _stepwise(self) -> bool:
        """With no win known, all lengths are tried at once; but a long game first gets a lower bound to report."""
        findings = self._findings
        return findings.best is not None or (
            findings.bound - findings.placed > _MIDDLING and (findings.at_least - findings.placed <= 6)
        )

    def _prove(self, proof: Proof, quota: int) -> int:
        complete, before = self.complete, self.complete.positions
        if proof is not self._proof:
            self._proof = proof
            complete.begin(proof.bound, proof.salt, _SHARED_PLIES if proof.threads > 1 else 0)
        outcome = complete.run(quota)
        self._proving = outcome == depth_first.PAUSED
        if outcome == depth_first.FOUND:
            self._findings.offer(complete.win(), COMPLETE)
        elif outcome == depth_first.EXHAUSTED:
            self._findings.finish(proof)
        self._proved += complete.positions - before
        return complete.positions - before

    def _look(self, quota: int) -> int:
        quick, before, bound = self._quick, self._quick.positions, self._findings.bound
        if self._pass_bound != bound:
            width, weights, salt = self._passes.next(bound, quick.widest(self._memory))
            quick.begin(width, bound, weights, salt)
            self._pass_bound = bound
            self._looked += _PASS_COST + width
        outcome = quick.run(quota)
        if outcome != beam.PAUSED:
            self._pass_bound = None
        if outcome == beam.FOUND:
            self._findings.offer(quick.win(), QUICK)
        self._looked += quick.positions - before
        return quick.positions - before
