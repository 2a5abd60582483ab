"""The moves of a game as its players saw them: the chance that each left, and its grade. `rater.py` measures them."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from solver.game.moves import Move
from solver.players.autoplay import Skill
from solver.players.view import Hands


class Grade(StrEnum):
    FINE = "fine"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class Threshold(NamedTuple):
    """What a move must have cost, in chance of winning, to get a grade."""

    estimated: float
    surely: float  # the lower end of the cost's 95% interval


THRESHOLDS = {
    Grade.BLUNDER: Threshold(0.15, 0.12),
    Grade.MISTAKE: Threshold(0.10, 0.07),
    Grade.INACCURACY: Threshold(0.05, 0.03),
}
LARGE_CHANGE = 0.12  # of the chance of winning; a report points it out, and says what caused it


class Rival(NamedTuple):
    """The best other move, if it did better than the one played."""

    move: Move
    lead: float
    sure_lead: float  # the lower end of the lead's 95% interval
    wins: bool = False  # it starts a short win with cards that the player knew, which only an alarm might spoil
    equals: tuple[Move, ...] = ()  # other moves that did about as well while it was chosen


@dataclass(frozen=True)
class RatedMove:
    number: int  # from 1
    player: int  # from 1
    played: Move
    forced: bool = False  # the player had no other legal move
    chance: float | None = None  # after the move and before its draws; None if the user's limit came first
    rival: Rival | None = None
    luck: float = 0.0  # what the draws after the move did to `chance`
    natural: bool = False  # the program would have made this move too, or sees its fault only in playouts
    risk: float = 0.0  # what a move costs ordinary players that is sound for the expert, and so has no rival
    playouts: int = 0

    @property
    def cost(self) -> float:
        """The chance that the move gave away, as against the best one."""
        return self.rival.lead if self.rival else 0.0

    @property
    def best(self) -> Move:
        return self.rival.move if self.rival else self.played

    @property
    def best_chance(self) -> float | None:
        return None if self.chance is None else self.chance + self.cost

    @property
    def grade(self) -> Grade | None:
        if self.chance is None:
            return None
        surely = self.rival.sure_lead if self.rival else 0.0
        met = (grade for grade, least in THRESHOLDS.items() if self.cost >= least.estimated and surely >= least.surely)
        return next(met, Grade.FINE)

    @property
    def graded_down(self) -> bool:
        return self.grade in THRESHOLDS

    def costs_as_much_as(self, costlier: "RatedMove") -> bool:
        """Whether the intervals of the two costs overlap, so that the playouts do not tell which is larger."""
        assert self.rival and costlier.rival
        return 2 * self.rival.lead - self.rival.sure_lead >= costlier.rival.sure_lead

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "player": self.player,
            "played": str(self.played),
            "forced": self.forced,
            "best": str(self.best),
            "chance_played": rounded(self.chance),
            "chance_best": rounded(self.best_chance),
            "luck": rounded(self.luck),
            "grade": self.grade and str(self.grade),
            "natural": self.natural,
            "playouts": self.playouts,
        }


class FallCause(StrEnum):
    CHOICE = "choice"  # the move itself
    DRAW = "draw"  # the cards drawn after the move
    HAND = "hand"  # the cards of the move's player, which the player before could not see


class Fall(NamedTuple):
    """A part of a large fall in the chance of winning."""

    cause: FallCause
    move: int
    before: float
    after: float

    @property
    def size(self) -> float:
        return self.before - self.after


@dataclass(frozen=True)
class Ratings:
    moves: tuple[RatedMove, ...]
    hands: Hands
    skill: Skill  # of the program that played the positions out
    now: float | None  # after the last move; None if the game is over, or the limit came first
    cut_short: bool  # by the user's limit or an interruption, so that some moves are not rated

    @property
    def at_start(self) -> float | None:
        return self.moves[0].best_chance if self.moves else self.now

    @property
    def graded_down(self) -> list[RatedMove]:
        """The costliest first."""
        return sorted((move for move in self.moves if move.graded_down), key=lambda move: -move.cost)

    @property
    def mistakes(self) -> list[RatedMove]:
        """The mistakes and blunders, the costliest first."""
        return [move for move in self.graded_down if move.grade is not Grade.INACCURACY]

    @property
    def leading_mistake(self) -> RatedMove | None:
        """The costliest, unless it looked natural and another of the same grade did not.

        Only a long look shows the fault of a natural move, so its player could hardly have done better at the table.
        Of those that cost alike the first leads, since it brought the players to the others.
        """
        if not (mistakes := self.mistakes):
            return None
        worst = [move for move in mistakes if move.grade is mistakes[0].grade]
        worst = [move for move in worst if not move.natural] or worst
        return min((move for move in worst if move.costs_as_much_as(worst[0])), key=lambda move: move.number)

    @cached_property
    def falls(self) -> list[Fall]:
        """For each large fall from one move to the next, its largest part and every other that is large."""
        falls = []
        for earlier, later in pairwise((None, *self.moves, None)):
            parts = self._parts(earlier, later)
            if parts and parts[0].before - parts[-1].after >= LARGE_CHANGE:
                least = min(LARGE_CHANGE, max(part.size for part in parts))
                falls += [part for part in parts if part.size >= least]
        return falls

    def _parts(self, earlier: RatedMove | None, later: RatedMove | None) -> list[Fall]:
        """Between two moves the cards are drawn, the next player looks at their hand, and then they choose."""
        parts = []
        if earlier and earlier.chance is not None:
            parts.append(Fall(FallCause.DRAW, earlier.number, earlier.chance, earlier.chance + earlier.luck))
        if not later or later.chance is None:
            return parts
        ready = later.chance + later.cost + later.risk
        if earlier and parts:
            if self.hands is Hands.HIDDEN and earlier.player != later.player:
                parts.append(Fall(FallCause.HAND, later.number, parts[0].after, ready))
            elif earlier.luck:  # both saw the same, so the two figures differ only by noise
                parts[0] = parts[0]._replace(after=ready)
            else:
                ready = parts[0].after
        return [*parts, Fall(FallCause.CHOICE, later.number, ready, later.chance)]

    def to_json(self) -> dict[str, Any]:
        return {
            "hands": str(self.hands),
            "skill": str(self.skill),
            "moves": [move.to_json() for move in self.moves],
            "mistakes": [move.number for move in self.mistakes],
            "chance_now": rounded(self.now),
            "cut_short": self.cut_short,
        }


def rounded(chance: float | None) -> float | None:
    return None if chance is None else round(chance, 4)
