"""From the lines that the model player tries to three measures, a rating and a difficulty."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from puzzlegen.challenges.challenge import RATINGS, Difficulty
from puzzlegen.challenges.grading.frontier import Frontier
from puzzlegen.challenges.grading.model_player import (
    CERTAIN,
    NOWHERE,
    Integers,
    Layer,
    Taste,
    chance_of_winning,
    follow_lines,
    least_by,
)
from solver.game.position import Position

# Each open tunnel more makes a move a third as tempting. A goal card that is not yet placed weighs like its mouths.
PLAYER = Taste(tunnel=1, no_ladder=1, no_bandido=3, appeal=(243, 81, 27, 9, 3, 1), wary=True)
GREEDY_PLAYERS = (
    Taste(tunnel=1),
    Taste(cell=1),
    Taste(tunnel=1, no_ladder=9, no_bandido=9),
    PLAYER._replace(appeal=(1, 0), wary=False),
)
NARROW, MIDDLING, WIDE = WIDTHS = (64, 512, 4096)  # how many lines the model player follows at once
# Points of rating for each move of look-ahead, and for each doubling of the other two measures.
LOOK_AHEAD_POINTS, TEMPTING_POINTS, ODDS_POINTS = 50, 80, 50


@dataclass(frozen=True)
class Grade:
    look_ahead: int  # the fewest moves that a player must look ahead to win
    tempting: int  # the positions that look more promising than any on the way to a win
    odds: int  # the model player wins one try in so many

    @property
    def rating(self) -> int:
        doubled = _doublings(1 + self.tempting, TEMPTING_POINTS) + _doublings(self.odds, ODDS_POINTS)
        return LOOK_AHEAD_POINTS * self.look_ahead + doubled

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty.of(self.rating)


def shortfall(graded: Grade, wanted: Difficulty | None) -> int:
    """How far the rating is from those of a difficulty."""
    ratings = RATINGS[wanted or graded.difficulty]
    return max(0, ratings.start - graded.rating, graded.rating - ratings[-1])


def grade(position: Position, widest: int = WIDE) -> Grade | None:
    """None if the model player finds no win, though it follows as many as `widest` lines at once."""
    frontier = Frontier(position)
    for width in WIDTHS[: WIDTHS.index(widest) + 1]:
        layers = follow_lines(frontier, PLAYER, width)
        if chance := chance_of_winning(layers):
            return Grade(_look_ahead(layers), _tempting(layers), CERTAIN // chance)
    return None


def greedy_wins(position: Position) -> bool:
    """Whether always making the best-looking move can win, by any of several ways to look and any choice among ties."""
    frontier = Frontier(position)
    tries = product((NARROW, WIDE), GREEDY_PLAYERS)
    return any(chance_of_winning(follow_lines(frontier, taste, width)) for width, taste in tries)


def _tempting(layers: list[Layer]) -> int:
    count = 0
    winning: NDArray[np.bool_] = np.zeros(0, bool)
    for layer in reversed(layers):
        leads_to_win = layer.won | np.isin(layer.target, np.flatnonzero(winning))
        winning = np.zeros(len(layer.held), bool)
        winning[layer.origin[leads_to_win]] = True
        if winning.any():
            count += int((~winning & (layer.held >= layer.held[winning].max())).sum())
    return count


def _look_ahead(layers: list[Layer]) -> int:
    """A player who looks n moves ahead judges a move by the best-looking position that it can lead to in n moves."""
    values = [np.where(layer.won, -1, np.where(layer.target == NOWHERE, CERTAIN, layer.looks)) for layer in layers]
    moves = 1
    while not _best_moves_win(layers, values):
        bests = [least_by(layer.origin, value, len(layer.held)) for layer, value in zip(layers, values, strict=True)]
        values = [
            np.where(layer.won, -1, _by_target(best, layer))
            for layer, best in zip(layers, [*bests[1:], np.zeros(0, np.int64)], strict=True)
        ]
        moves += 1
    return moves


def _by_target(best: Integers, layer: Layer) -> Integers:
    """A step that leads nowhere, or past the last layer, is as bad as can be."""
    padded: Integers = np.append(best, CERTAIN)
    return padded[np.minimum(layer.target, len(best))]


def _best_moves_win(layers: list[Layer], values: list[Integers]) -> bool:
    reached = np.zeros(1, np.int64)
    for layer, value in zip(layers, values, strict=True):
        best = value == least_by(layer.origin, value, len(layer.held))[layer.origin]
        made = best & np.isin(layer.origin, reached)
        if layer.won[made].any():
            return True
        reached = layer.target[made]
    return False


def _doublings(number: int, each: int) -> int:
    """`each` times the logarithm to base 2, rounded down, with no floats."""
    power: int = number**each
    return power.bit_length() - 1
