"""The shuffle of alarm5 in a game with no seed: when a line can meet it, and how sampled shuffles turn out.

Nothing that is sampled here is a proof.
"""

from dataclasses import replace

from solver.engines.budget import Budget
from solver.engines.portfolio import Question, line_to_the_shuffle, load_search, run_engines
from solver.engines.replay import replayed_length
from solver.engines.result import Shuffle, Verdict
from solver.game.cards import GOAL_KINDS, Card, Kind
from solver.game.moves import Move
from solver.game.position import ALARM5_CARDS, Position, Status, alarm5_shuffles
from solver.reasons.obstacles import missing_goals

# The best of several openings looks better than it is, so it is chosen on some shuffles and measured on others.
_PROPOSING, _CHOOSING, _MEASURING = range(1, 13), range(101, 109), range(201, 221)  # seeds
_POSITIONS = 300_000  # for one shuffle. One that takes more counts as not won


def may_shuffle_unseen(position: Position) -> bool:
    """False only if no line can meet a shuffle that has no seed."""
    kinds = [card.kind for card in position.cards_left]
    if position.reshuffle_seed is not None or not position.order_known or GOAL_KINDS.isdisjoint(kinds):
        return False
    if kinds.count(Kind.ALARM5) != 1:
        return Kind.ALARM5 in kinds
    _, below = _around_alarm5(position)
    return alarm5_shuffles(below) or len(below) < ALARM5_CARDS  # then it may reach a goal card that was exchanged


def must_pass_the_shuffle(position: Position) -> bool:
    """Whether a goal card lies below an alarm5 that is sure to shuffle. An exchange changes neither fact."""
    above, below = _around_alarm5(position)
    within_reach = {card.kind for card in above}
    return alarm5_shuffles(below) and not within_reach.issuperset(missing_goals(position))


def _around_alarm5(position: Position) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The cards in the hands or above the first alarm5, and those below it."""
    cards = position.cards_left
    index = [card.kind for card in cards].index(Kind.ALARM5)
    return cards[:index], cards[index + 1 :]


class Sampler:
    """Solves the game under shuffles of its own choice. It always uses the search, which is quick enough for that."""

    def __init__(self, question: Question) -> None:
        self.opening: tuple[Move, ...] = ()  # up to the move after which the pile is shuffled
        self.positions = 0
        self.interrupted = False
        self._question = replace(question, shortest=False, engine="search", cross_check=False, jobs=1, on_progress=None)
        self._looked = False

    def find_opening(self, budget: Budget) -> None:
        """Cut the wins of some shuffles at the shuffle, and keep the opening that wins most often from there."""
        self._looked, most_won, own = True, -1, budget.share(0.5)
        with budget.paused():
            load_search()
        proposed = set()
        for seed in _PROPOSING:
            opening = self._before_the_shuffle(self._win((), seed, own if self.opening else budget) or ())
            if opening and opening not in proposed:
                proposed.add(opening)
                if (won := self._sampled(opening, _CHOOSING, own).won) > most_won:
                    self.opening, most_won = opening, won
                if won == len(_CHOOSING):
                    return

    def estimate(self, budget: Budget, *, also_if_none_is_won: bool) -> Shuffle | None:
        """None if no line to the shuffle is known."""
        if not self._looked:
            self.find_opening(budget.share(0.7))
        if not self.opening and also_if_none_is_won and not self.interrupted:
            self.opening = line_to_the_shuffle(self._question, budget)
        return self._sampled(self.opening, _MEASURING, budget) if self.opening else None

    def _sampled(self, opening: tuple[Move, ...], seeds: range, budget: Budget) -> Shuffle:
        tried = won = 0
        for seed in seeds:
            win = self._win(opening, seed, budget)
            if win is None and (budget.over or self.interrupted):
                break
            tried, won = tried + 1, won + (win is not None)
        return Shuffle(opening, tried, won)

    def _win(self, opening: tuple[Move, ...], seed: int, budget: Budget) -> tuple[Move, ...] | None:
        """The moves that win after the opening if the pile is shuffled with this seed."""
        if budget.over or self.interrupted:
            return None
        position = replace(self._question.position, reshuffle_seed=seed)
        for move in opening:
            position = position.play(move)
        if position.status is not Status.PLAYING:
            return () if position.status is Status.WON else None
        found = run_engines(replace(self._question, position=position), budget.part(positions=_POSITIONS))
        self.positions += found.positions
        self.interrupted |= found.interrupted
        if found.verdict is not Verdict.SOLVABLE:
            return None
        replayed_length(position, found.solution, self._question.without)
        return found.solution

    def _before_the_shuffle(self, win: tuple[Move, ...]) -> tuple[Move, ...]:
        position = self._question.position
        for count, move in enumerate(win, 1):
            if (position := position.play(move)).order_made_up:
                return win[:count]
        return ()
