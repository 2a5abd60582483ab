"""Luck or play: did a move lower the chance of winning for players who could not see the pile?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from solver.analysis.time_shares import share
from solver.analysis.timeline import Findings
from solver.core.budget import Budget
from solver.game.moves import Move
from solver.game.position import Status
from solver.game.unseen import RememberedPosition
from solver.players.odds import Chance, Odds, chance_of, exchanged_counts, gap_interval

CLEAR_GAP = 0.03  # a move is blamed only if the whole interval of the gap lies above this
RIVALS = 4  # of the fair player's favourites are played out to find the best other move
SUSPECTS, ACCUSED = 16, 2  # moves that the fair player dislikes most get a few playouts, and the worst a comparison
SCREENING, CHOOSING, MEASURING = 60, 100, 1000  # playouts for each move
METHOD = (
    "estimates: shuffles of the unseen cards, played out by a program that sees all hands but never the pile's order"
)


@dataclass(frozen=True)
class Comparison:
    number: int  # of the move
    played: Move
    played_chance: Chance
    other: Move
    other_chance: Chance
    gap: tuple[float, float]  # the 95% interval of the other move's lead

    @property
    def blamed(self) -> bool:
        return self.gap[0] > CLEAR_GAP

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "played": {"move": str(self.played)} | self.played_chance.to_json(),
            "best_other": {"move": str(self.other)} | self.other_chance.to_json(),
            "gap_interval": [round(end, 4) for end in self.gap],
            "blamed": self.blamed,
        }


@dataclass(frozen=True)
class Luck:
    """A chance is None where the game is over, or there was no time to estimate it."""

    at_start: Chance | None
    now: Chance | None
    comparisons: tuple[Comparison, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "method": METHOD,
            "at_start": self.at_start and self.at_start.to_json(),
            "now": self.now and self.now.to_json(),
            "moves": [comparison.to_json() for comparison in self.comparisons],
        }


def weigh_luck(findings: Findings, key_moves: Sequence[int], budget: Budget) -> Luck:
    """Compare the key moves, and those that look worst without hindsight, with the best other move."""
    scales = _Scales(findings)
    at_start = scales.chance(0, share(budget, 1 / 8))
    now = scales.chance(len(findings.moves), share(budget, 1 / 7)) if findings.moves else at_start
    numbers = list(dict.fromkeys([*key_moves, *scales.worst_looking(share(budget, 1 / 3))]))
    compared = [scales.compare(number, share(budget, 1 / (len(numbers) - done))) for done, number in enumerate(numbers)]
    return Luck(at_start, now, tuple(sorted(filter(None, compared), key=lambda comparison: comparison.number)))


class _Scales:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._exchanged = list(exchanged_counts(findings.positions, findings.moves))

    def chance(self, number: int, budget: Budget) -> Chance | None:
        if budget.over or self._findings.positions[number].status is not Status.PLAYING:
            return None
        (won,) = self._odds(number).play([None], MEASURING, 2, budget)
        return chance_of(won) if len(won) else None

    def worst_looking(self, budget: Budget) -> list[int]:
        """The moves after which a few playouts win least often, as against the fair player's choice.

        Only moves up to the last known win and the one after it are suspected: later, little was left to lose.
        """
        findings, dislike, drop = self._findings, {}, {}
        hindsight = findings.winnable >= 0 and not isinstance(findings.positions[0], RememberedPosition)
        for number, move in enumerate(findings.moves[: findings.winnable + 1 if hindsight else findings.lost], 1):
            if not budget.over:
                odds = self._odds(number - 1)
                dislike[number] = odds.values[odds.listed(move)] - min(odds.values.values())
        for number in sorted(filter(dislike.get, dislike), key=lambda number: -dislike[number])[:SUSPECTS]:
            if not budget.over:
                ours, theirs = self._odds(number - 1).play([findings.moves[number - 1], None], SCREENING, 0, budget)
                drop[number] = int(theirs.sum()) - int(ours.sum())
        return sorted((number for number in drop if drop[number] > 0), key=lambda number: -drop[number])[:ACCUSED]

    def compare(self, number: int, budget: Budget) -> Comparison | None:
        """None if there was no other move, or no time.

        The best other move is chosen on some shuffles and measured on others, so its luck in the choice is not counted.
        """
        if budget.over:
            return None
        findings, odds = self._findings, self._odds(number - 1)
        played = odds.listed(findings.moves[number - 1])
        winning = map(odds.listed, findings.wins[number - 1].moves[:1] if number - 1 <= findings.winnable else ())
        favourites = [move for move in odds.values if move != played][:RIVALS]
        if not (rivals := [move for move in dict.fromkeys([*favourites, *winning]) if move != played]):
            return None
        other = odds.best_of(rivals, CHOOSING, share(budget, 1 / 3))
        ours, theirs = odds.play([played, other], MEASURING, 2, budget)
        if not len(ours):
            return None
        move = findings.moves[number - 1]
        return Comparison(number, move, chance_of(ours), other, chance_of(theirs), gap_interval(ours, theirs))

    def _odds(self, number: int) -> Odds:
        return Odds(self._findings.positions[number], self._exchanged[number])
