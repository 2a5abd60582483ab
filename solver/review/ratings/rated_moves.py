"""The moves of a game as its players saw them: the chance that each left, and its grade. `rater.py` measures them."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from solver.game.moves import Move
from solver.players.autoplay import Skill
from solver.players.view import Hands
from solver.review.ratings.chance import Chance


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
NOTABLE_LUCK = 0.12  # a draw that changes the chance by this much is pointed out


class Rival(NamedTuple):
    """The best move other than the one played."""

    move: Move
    chance: Chance
    lead: tuple[float, float]  # the 95% interval of its lead over the move played
    wins: bool = False  # it starts a short win with cards that the player knew, which only an alarm might spoil
    equals: tuple[Move, ...] = ()  # other moves that did about as well while it was chosen


@dataclass(frozen=True)
class RatedMove:
    number: int  # from 1
    player: int  # from 1
    played: Move
    chance: Chance | None = None  # after the move and before its draws; None if time ran out first
    rival: Rival | None = None  # None also if the move was forced
    luck: float = 0.0  # what the draws after the move did to `chance`
    natural: bool = False  # the program that plays the positions out would have made this move too

    @property
    def cost(self) -> float:
        """The chance that the move gave away, as against the best one."""
        return max(0.0, self.rival.chance.estimate - self.chance.estimate) if self.rival and self.chance else 0.0

    @property
    def best(self) -> Move:
        return self.rival.move if self.rival and self.cost else self.played

    @property
    def best_chance(self) -> Chance | None:
        return self.rival.chance if self.rival and self.cost else self.chance

    @property
    def grade(self) -> Grade:
        surely = self.rival.lead[0] if self.rival else 0.0
        met = (grade for grade, least in THRESHOLDS.items() if self.cost >= least.estimated and surely >= least.surely)
        return next(met, Grade.FINE)

    @property
    def notable_luck(self) -> bool:
        return abs(self.luck) >= NOTABLE_LUCK

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "player": self.player,
            "played": str(self.played),
            "best": str(self.best),
            "chance_played": self.chance and round(self.chance.estimate, 4),
            "chance_best": self.best_chance and round(self.best_chance.estimate, 4),
            "luck": round(self.luck, 4),
            "grade": str(self.grade),
            "natural": self.natural,
            "playouts": self.chance.playouts if self.chance else 0,
        }


@dataclass(frozen=True)
class Ratings:
    moves: tuple[RatedMove, ...]
    hands: Hands
    skill: Skill  # of the program that played the positions out
    now: Chance | None  # after the last move; None if the game is over, or time ran out first
    cut_short: bool  # by the time limit or an interruption, so that another run may give other figures

    @property
    def at_start(self) -> Chance | None:
        return self.moves[0].best_chance if self.moves else self.now

    @property
    def graded_down(self) -> list[RatedMove]:
        """The costliest first."""
        return sorted((move for move in self.moves if move.grade is not Grade.FINE), key=lambda move: -move.cost)

    @property
    def mistakes(self) -> list[RatedMove]:
        """The mistakes and blunders, the costliest first."""
        return [move for move in self.graded_down if move.grade is not Grade.INACCURACY]

    @property
    def leading_mistake(self) -> RatedMove | None:
        """The costliest, unless it looked natural and another of the same grade did not.

        Only a long look shows the fault of a natural move, so its player could hardly have done better at the table.
        """
        if not (mistakes := self.mistakes):
            return None
        return next((move for move in mistakes if move.grade is mistakes[0].grade and not move.natural), mistakes[0])

    def to_json(self) -> dict[str, Any]:
        return {
            "hands": str(self.hands),
            "skill": str(self.skill),
            "moves": [move.to_json() for move in self.moves],
            "mistakes": [move.number for move in self.mistakes],
            "cut_short": self.cut_short,
        }

    def fair_json(self, key_moves: Collection[int]) -> dict[str, Any]:
        """What `--fair` adds: the moves that are graded down and the `key_moves`, each against the best other move."""
        seen = "all hands" if self.hands is Hands.OPEN else "only the mover's hand"
        return {
            "method": f"estimates: shuffles of the unseen cards, played out by a program that sees {seen} "
            "and never the pile's order",
            "at_start": self.at_start and self.at_start.to_json(),
            "now": self.now and self.now.to_json(),
            "moves": [
                {
                    "number": move.number,
                    "played": {"move": str(move.played)} | move.chance.to_json(),
                    "best_other": {"move": str(move.rival.move)} | move.rival.chance.to_json(),
                    "gap_interval": [round(end, 4) for end in move.rival.lead],
                    "blamed": move.grade is not Grade.FINE,
                }
                for move in self.moves
                if move.chance and move.rival and (move.number in key_moves or move.grade is not Grade.FINE)
            ],
        }
