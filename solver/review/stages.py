"""The stages of a review. `analyse` chooses their order, and gives each its part of the budget."""

from collections.abc import Callable
from functools import partial

from solver.engines.budget import Budget
from solver.game.record import Game
from solver.players.autoplay import Skill
from solver.players.view import Hands
from solver.review.hindsight.loss_reason import explain
from solver.review.hindsight.shortest_wins import shorten_wins
from solver.review.hindsight.timeline import Findings, stated_solution
from solver.review.hindsight.turning_point import narrow
from solver.review.ratings.rated_moves import Ratings
from solver.review.ratings.rater import rate_moves
from solver.review.rescue import RescueResult, find_rescue
from solver.review.time_shares import share

# Shares of the time that is left for the proofs:
NARROWING = 0.88
EXPLAINING = 0.5


class Stages:
    """A stage that meets Ctrl-C stops the `whole` budget, so that the later ones end at once."""

    def __init__(
        self, game: Game, whole: Budget, jobs: int, on_progress: Callable[[str, int, int], None] | None
    ) -> None:
        self._game, self._whole, self._jobs = game, whole, jobs
        self._on_progress = on_progress or (lambda stage, done, steps: None)
        self.findings = Findings(game.positions(), game.moves)

    def rate(self, hands: Hands, skill: Skill | None, budget: Budget) -> Ratings:
        on_progress = partial(self._on_progress, "rating the moves")
        ratings = rate_moves(self._game, hands, skill, budget, self._jobs, on_progress)
        if budget.stopped:
            self._whole.stop.set()
        return ratings

    def prove(self, budget: Budget) -> None:
        try:
            self._on_progress("looking back with every card in view", 0, 1)
            self.findings.offer(0, stated_solution(self._game))
            narrow(self.findings, share(budget, NARROWING), self._jobs)
            explain(self.findings, share(budget, EXPLAINING))
            shorten_wins(self.findings, budget)
        except KeyboardInterrupt:
            self._whole.stop.set()

    def rescue(self, budget: Budget) -> RescueResult:
        self._on_progress("looking for a rescue", 0, 1)
        found = find_rescue(self._game, jobs=self._jobs, budget=budget)
        if found.interrupted:
            self._whole.stop.set()
        return found
