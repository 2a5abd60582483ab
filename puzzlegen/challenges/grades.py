"""How hard a puzzle is: the hardest technique gives the difficulty, and the work a rating within it."""

from dataclasses import dataclass
from functools import cached_property

from puzzlegen.challenges.challenge import RATINGS, Difficulty
from solver.game.position import Position
from solver.reasons.ideas import Idea, find_idea
from solver.reasons.reasoner import EFFORT, Reasoning, Technique, reason

# How far above easy a technique is. Any trick adds one more.
LEVELS = {Technique.LONG_WHAT_IF: 1, Technique.NESTED_WHAT_IF: 2, Technique.DEEP_WHAT_IF: 3}
TRICKS = frozenset({Technique.EXCHANGE, Technique.MAP, Technique.WASTED_MOVE})
# The work that gets a difficulty's lowest rating, and the points for each doubling of it.
SCALES = {
    Difficulty.EASY: (4, 120),
    Difficulty.MEDIUM: (10, 90),
    Difficulty.HARD: (20, 90),
    Difficulty.EXPERT: (50, 150),
}


@dataclass(frozen=True)
class Grade:
    opening: Position
    reasoning: Reasoning

    @property
    def techniques(self) -> set[Technique]:
        return self.reasoning.techniques

    @property
    def difficulty(self) -> Difficulty:
        level = max(LEVELS.get(each, 0) for each in self.techniques) + bool(self.techniques & TRICKS)
        return list(Difficulty)[min(level, len(Difficulty) - 1)]

    @property
    def rating(self) -> int:
        ratings, (least, points) = RATINGS[self.difficulty], SCALES[self.difficulty]
        above = _doublings(self.reasoning.work, points) - _doublings(least, points)
        return min(ratings.start + max(0, above), ratings[-1])

    @cached_property
    def idea(self) -> Idea:
        return find_idea(self.opening, self.reasoning.moves, self.reasoning.steps).idea


def grade(opening: Position, effort: int = EFFORT) -> Grade | None:
    """None if the reasoner does not finish. It aims at `max_cards`, which should be the par."""
    reasoning = reason(opening, effort)
    return Grade(opening, reasoning) if reasoning.complete else None


def shortfall(graded: Grade, wanted: Difficulty | None) -> int:
    """How far the rating is from those of a difficulty."""
    ratings = RATINGS[wanted or graded.difficulty]
    return max(0, ratings.start - graded.rating, graded.rating - ratings[-1])


def _doublings(number: int, each: int) -> int:
    """`each` times the logarithm to base 2, rounded down. Floats could round differently on another machine."""
    power: int = number**each
    return power.bit_length() - 1
