"""The chance of winning a position for players who do not see the order of the pile, estimated by playing it out."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.analysis.repair_evaluation import new_judge
from solver.core.budget import Budget
from solver.core.intervals import Z_95, wilson
from solver.game.cards import GOAL_KINDS
from solver.game.moves import Exchange, Move, Remove
from solver.game.position import Position
from solver.game.unseen import RememberedPosition
from solver.kernel.compiler import Numbers
from solver.kernel.encoding import Encoded, set_table
from solver.kernel.moves import MAX_MOVES
from solver.players.old_playouts import OWN_CHOICE, Player, fair_move, play_out, rate_moves

BATCH = 20  # shuffles between two looks at the budget
POSITIONS_A_MOVE = 100  # what a move of a playout takes from a budget; the search needs about as long for so many


class Chance(NamedTuple):
    wins: int
    games: int  # at least one

    @property
    def estimate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)

    def to_json(self) -> dict[str, Any]:
        interval = [round(end, 4) for end in self.interval]
        return {"estimate": round(self.estimate, 4), "interval": interval, "playouts": self.games}

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.estimate:.0%} ({math.floor(100 * low)} to {math.ceil(100 * high)}%)"


def chance_of(won: NDArray[np.bool_]) -> Chance:
    return Chance(int(won.sum()), len(won))


def gap_interval(ours: NDArray[np.bool_], theirs: NDArray[np.bool_]) -> tuple[float, float]:
    """The 95% interval of how much more often `theirs` wins on the same shuffles (Agresti and Min's)."""
    games, gained, lost = len(ours) + 2, int((theirs & ~ours).sum()) + 0.5, int((ours & ~theirs).sum()) + 0.5
    gap = (gained - lost) / games
    margin = Z_95 * math.sqrt(gained + lost - games * gap**2) / games
    return max(-1.0, gap - margin), min(1.0, gap + margin)


def exchanged_counts(positions: Sequence[Position], moves: Sequence[Move]) -> Iterator[int]:
    """For each position, how many cards at the bottom of the pile the players know, because they put them there."""
    count = 0
    yield count
    for move, (before, after) in zip(moves, pairwise(positions), strict=True):
        added = move.cards if isinstance(move, Exchange) else ()
        unshuffled = (before.pile + added)[-len(after.pile) :] == after.pile
        count = min(count + len(added), len(after.pile)) if unshuffled else 0
        yield count


class Odds:
    """Playouts of one position in play. `exchanged` cards at the bottom of a known pile stay where they are."""

    def __init__(self, position: Position, exchanged: int = 0) -> None:
        if isinstance(position, RememberedPosition):
            unseen, under, self._shuffled = position.unseen, position.under, position.shuffled
            position = position.with_pile(unseen + under)
        else:
            self._shuffled = len(position.pile) - exchanged
            unseen, under = position.pile[: self._shuffled], position.pile[self._shuffled :]
        self._game = Encoded(position)
        self._table, self._moves = self._game.table(), np.empty(MAX_MOVES, np.int64)
        self._unseen = np.array([self._game.numbers[card] for card in sorted(unseen)], np.int8)
        self._is_goal = np.array([card.kind in GOAL_KINDS for card in sorted(unseen)], np.bool_)
        self._under = np.array([self._game.numbers[card] for card in reversed(under)], np.int8)
        values = np.empty(MAX_MOVES, np.int64)
        end = rate_moves(new_judge(), self._game.setting, self._table, self._game.state[0], self._moves, values)
        order = np.argsort(values[:end], kind="stable")
        self._codes = {self._game.decode([code])[0]: int(code) for code in self._moves[order]}
        self.values: dict[Move, int] = dict(zip(self._codes, values[order].tolist(), strict=True))  # the best first

    def choice(self, seed: int) -> Move:
        """The move that the fair player makes here. The seed breaks ties."""
        game = self._game
        set_table(self._table, game.laid)
        return game.decode([fair_move(new_judge(seed), game.setting, self._table, game.state[0], self._moves)])[0]

    def listed(self, move: Move) -> Move:
        """A legal move as `values` spells it. Only a map's choice has several spellings."""
        position = self._game.position
        if not isinstance(move, Remove):
            return move
        return Remove(tuple(place.cell for place in position.table.cards if place in position.removed_by(move)))

    def play(self, moves: Sequence[Move | None], games: int, seed: int, budget: Budget) -> NDArray[np.bool_]:
        """A row for each first move (None: the player's own), and in it who wins each of the same shuffles.

        The rows are shorter than `games` if the budget ends first.
        """
        random, rows = np.random.default_rng(seed), [np.zeros((len(moves), 0), np.bool_)]
        for done in range(0, games, BATCH):
            if budget.over:
                break
            piles = self._shuffles(random, min(BATCH, games - done))
            rows.append(np.array([self._play_piles(move, piles, seed + done, budget, Player.FAIR) for move in moves]))
        return np.concatenate(rows, axis=1)

    def play_as_dealt(self, player: Player, seed: int) -> bool:
        """Whether a player wins with the pile in its true order, which must be known. The seed breaks ties."""
        state = self._game.state
        return bool(self._play_piles(None, state["pile"][:, : state["pile_size"][0]].copy(), seed, Budget(), player)[0])

    def _play_piles(
        self, move: Move | None, piles: Numbers, seed: int, budget: Budget, player: Player
    ) -> NDArray[np.bool_]:
        game, won = self._game, np.zeros(len(piles), np.bool_)
        first = OWN_CHOICE if move is None else self._codes[self.listed(move)]
        tools = new_judge(seed), game.setting, self._table, np.repeat(game.state, 2), game.laid
        budget.spend(POSITIONS_A_MOVE * play_out(*tools, piles, self._moves, first, int(player), won))
        return won

    def best_of(self, moves: Sequence[Move], games: int, budget: Budget) -> Move:
        """The move that wins most often. A tie goes to the earlier one."""
        return moves[int(self.play(moves, games, 1, budget).sum(axis=1).argmax())] if len(moves) > 1 else moves[0]

    def _shuffles(self, random: np.random.Generator, count: int) -> Numbers:
        """Bottom card first. Where alarm5 has taken some of the unseen cards, they are any but the goal cards."""
        present = np.argsort(random.random((count, len(self._unseen))) - self._is_goal, axis=1)[:, : self._shuffled]
        piles = np.hstack([np.tile(self._under, (count, 1)), random.permuted(self._unseen[present], axis=1)])
        return np.ascontiguousarray(piles)
