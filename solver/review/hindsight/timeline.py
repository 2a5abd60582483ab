"""What is known of each position of a recorded game, as the searches find it out."""

from collections.abc import Iterable
from threading import RLock
from typing import NamedTuple

from solver.engines.budget import Budget
from solver.engines.result import EngineError, Result, Verdict
from solver.engines.solve import solve
from solver.engines.unknown_pile import length_of_sure_win
from solver.game.errors import NotationError
from solver.game.moves import Move, parse_move
from solver.game.position import Position, Status
from solver.game.record import Game

MEMORY = 512  # megabytes for a search


class Win(NamedTuple):
    moves: tuple[Move, ...]
    cards: int  # in the whole game


class Findings:
    """Positions are numbered by the moves played before them. Threads may share one of these.

    A win from one position is a win from each earlier one, by way of the moves that were played. For the same reason
    a position after a lost one is lost, and no win from it is shorter than the shortest before it.
    """

    def __init__(self, positions: Iterable[Position], moves: tuple[Move, ...] = ()) -> None:
        self.positions, self.moves = list(positions), moves
        self.wins: list[Win] = []  # the shortest known, for each position up to `winnable`
        self.at_least = [position.placed + 1 for position in self.positions]
        self.lost = len(self.positions)  # the first that is proven lost, if there is one
        self.proof: Result | None = None
        self.no_win_from = self.lost  # with an unknown pile this can be shown without proving a loss
        self._lock = RLock()
        if self.positions[-1].status is not Status.PLAYING:
            self.note(len(moves), solve(self.positions[-1]))

    @property
    def winnable(self) -> int:
        """The last position from which a win is known, or -1."""
        return len(self.wins) - 1

    @property
    def settled(self) -> bool:
        return self.winnable + 1 >= self.lost

    def verdict(self, number: int) -> Verdict:
        if number <= self.winnable:
            return Verdict.SOLVABLE
        return Verdict.UNSOLVABLE if number >= self.lost else Verdict.UNKNOWN

    def note(self, number: int, result: Result) -> None:
        with self._lock:
            if result.verdict is Verdict.UNSOLVABLE and number < self.lost:
                self.lost, self.proof, self.no_win_from = number, result, min(number, self.no_win_from)
                self._check()
            for later in range(number, len(self.positions)):
                self.at_least[later] = max(self.at_least[later], result.at_least)
        if result.verdict is Verdict.SOLVABLE:
            self.offer(number, result.solution)

    def search(self, number: int, budget: Budget, *, shortest: bool = False) -> Result:
        """Put the solver to work on a position, on one core."""
        result = solve(self.positions[number], shortest=shortest, engine="search", budget=budget, memory=MEMORY)
        self.note(number, result)
        if result.interrupted and not budget.stopped:  # the solver has caught Ctrl-C, which is meant for us too
            raise KeyboardInterrupt
        return result

    def offer(self, number: int, moves: Iterable[Move]) -> bool:
        """Keep the moves if the reference rules accept them as a win from this position."""
        played = self.moves
        line = (*played[:number], *moves)
        while number < min(len(played), len(line)) and line[number] == played[number]:
            number += 1  # as long as the line follows the game, so do its draws
        if (cards := length_of_sure_win(self.positions[number], line[number:])) is None:
            return False
        with self._lock:
            for earlier in range(number + 1):
                if earlier > self.winnable:
                    self.wins.append(Win(line[earlier:], cards))
                elif cards < self.wins[earlier].cards:
                    self.wins[earlier] = Win(line[earlier:], cards)
            self._check()
        return True

    def _check(self) -> None:
        if self.proof and self.winnable >= self.lost:
            raise EngineError(f"the {self.proof.engine} proof that move {self.lost} leaves no win is wrong: one exists")


def stated_solution(game: Game) -> tuple[Move, ...]:
    """The moves that a challenge gives as its answer, from the deal on. They are unchecked, and may be none."""
    stated = game.extra.get("solution")
    if not isinstance(stated, list | tuple) or not all(isinstance(text, str) for text in stated):
        return ()
    try:
        return tuple(map(parse_move, stated))
    except NotationError:
        return ()
