"""One thread of a search. It takes turns between passes of the beam and the complete search.

Work is handed out by counting positions, never seconds, so on one thread a search repeats exactly.
"""

from dataclasses import dataclass
from functools import cached_property

from solver.engines.search.beam import layers as beam
from solver.engines.search.beam.passes import Passes
from solver.engines.search.beam.searcher import BeamSearch
from solver.engines.search.complete import depth_first
from solver.engines.search.complete.depth_first import cards_until_goals
from solver.engines.search.complete.searcher import CompleteSearch, Transpositions
from solver.engines.search.incumbent import Incumbent, Proof
from solver.engines.search.pruning.goals import soonest_without_exchange
from solver.engines.search.shares import is_stepwise, proving_share
from solver.kernel.encoding import Encoded
from solver.kernel.restrictions import NO_EXCHANGE

QUICK, COMPLETE = "quick search", "complete search"

_SHARED_PLIES = 3
_PASS_COST = 500  # what setting up a pass counts for, beside its width, so that empty passes take no more than a share


@dataclass(frozen=True)
class Shared:
    """What the workers of one search have in common."""

    game: Encoded
    incumbent: Incumbent
    passes: Passes
    transpositions: Transpositions
    beam_bytes: int  # for each worker


class Worker:
    def __init__(self, shared: Shared) -> None:
        self._shared, self._incumbent = shared, shared.incumbent
        self._quick = BeamSearch(shared.game)
        self._looked = self._proved = 0
        self._earned = 0.0  # the positions that the complete search is due
        self._pass_bound: int | None = None
        self._proof: Proof | None = None
        self._proving = False

    @cached_property
    def complete(self) -> CompleteSearch:
        """Made when first needed: most deals are won before."""
        game = self._shared.game
        if game.setting["without"] & NO_EXCHANGE:
            soonest = soonest_without_exchange(
                cards_until_goals(game.setting, game.table(), game.state[0]), len(game.position.players)
            )
            self._incumbent.rule_out_below(game.position.placed + soonest)
        return CompleteSearch(game, self._shared.transpositions)

    def due_proof(self, threads: int) -> Proof | None:
        """The proof to work on next, or None if it is the beam's turn."""
        if self._earned <= 0:
            return None
        proof = self._incumbent.proof(is_stepwise(self._incumbent), threads, self._shared.transpositions.salts)
        return proof if self._proving or proof is not self._proof else None

    def prove(self, proof: Proof, quota: int) -> int:
        """A slice of the complete search. Returns how many positions it took."""
        complete, before = self.complete, self.complete.positions
        if proof is not self._proof:
            self._proof = proof
            complete.begin(proof.bound, proof.salt, _SHARED_PLIES if proof.threads > 1 else 0)
        outcome = complete.run(quota)
        self._proving = outcome in (depth_first.PAUSED, depth_first.AT_SHUFFLE)
        if outcome == depth_first.FOUND:
            self._incumbent.offer(complete.win(), COMPLETE)
        elif outcome == depth_first.AT_SHUFFLE:
            self._incumbent.meet_shuffle(complete.win().moves)
        elif outcome == depth_first.EXHAUSTED:
            self._incumbent.finish(proof)
        self._proved += complete.positions - before
        self._earned -= complete.positions - before
        return complete.positions - before

    def look(self, quota: int) -> int:
        """A slice of the beam. Returns how many positions it took."""
        quick, before, bound, looked = self._quick, self._quick.positions, self._incumbent.bound, self._looked
        if self._pass_bound != bound:
            width, weights, salt = self._shared.passes.next(bound, quick.widest(self._shared.beam_bytes))
            quick.begin(width, bound, weights, salt)
            self._pass_bound = bound
            self._looked += _PASS_COST + width
        outcome = quick.run(quota)
        if outcome != beam.PAUSED:
            self._pass_bound = None
        if outcome == beam.FOUND:
            self._incumbent.offer(quick.win(), QUICK)
        self._looked += quick.positions - before
        self._earned += (self._looked - looked) * proving_share(self._incumbent, self._looked, self._proved)
        return quick.positions - before
