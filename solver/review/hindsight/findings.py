"""What is known of each position of a recorded game, as the searches find it out."""

from collections.abc import Iterable
from enum import Enum, auto
from threading import RLock
from typing import NamedTuple

from solver.engines.budget import Budget
from solver.engines.portfolio import Question
from solver.engines.replay import length_of_win
from solver.engines.result import EngineError, Result, Verdict
from solver.engines.shuffles import may_shuffle_unseen
from solver.engines.verdict import verdict_on
from solver.game.errors import NotationError
from solver.game.moves import Move, parse_move
from solver.game.position import Position, Status
from solver.game.record import Game
from solver.game.restrictions import Without

MEMORY = 512  # megabytes for a search


class Doubt(Enum):
    """Why the order of the pile is not known. A verdict must then hold for every order, so there may be none."""

    REST = auto()  # nobody saw the cards that were not drawn
    SHUFFLE = auto()  # alarm5 may shuffle it, with no seed


def doubt_about(position: Position) -> Doubt | None:
    if not position.order_known:
        return Doubt.REST
    return Doubt.SHUFFLE if position.order_made_up or may_shuffle_unseen(position) else None


def searched(position: Position, budget: Budget, *, shortest: bool = False) -> Result:
    """The solver's verdict, on one core. It samples no shuffles, as that would prove nothing."""
    question = Question(
        position=position,
        shortest=shortest,
        without=Without.NOTHING,
        engine="search",
        cross_check=False,
        jobs=1,
        memory=MEMORY,
        on_progress=None,
        samples=False,
    )
    result = verdict_on(question, budget)
    if result.interrupted and not budget.stopped:  # the solver has caught Ctrl-C, which is meant for us too
        raise KeyboardInterrupt
    return result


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
        # Where the order of the pile is not known, it can be shown that no win is sure without proving a loss.
        self.no_win_from = self.lost - sum(position.order_made_up for position in self.positions)
        self.alternatives: dict[Move, Verdict] = {}  # after other moves from the last winnable position
        self._lock = RLock()
        if (last := self.positions[-1]).status is Status.LOST:
            self.note(len(moves), Result(verdict=Verdict.UNSOLVABLE, reason=last.ending, engine="rules"))
        elif last.status is Status.WON and self.offer(len(moves), ()):
            self.at_least[-1] = last.placed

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
        self.note(number, result := searched(self.positions[number], budget, shortest=shortest))
        return result

    def offer(self, number: int, moves: Iterable[Move]) -> bool:
        """Keep the moves if the reference rules accept them as a win from this position."""
        played = self.moves
        line = (*played[:number], *moves)
        while number < min(len(played), len(line)) and line[number] == played[number]:
            number += 1  # as long as the line follows the game, so do its draws
        start = self.positions[number]
        if start.order_made_up or (cards := length_of_win(start, line[number:])) is None:
            return False
        with self._lock:
            for earlier in range(number + 1):
                if earlier > self.winnable:
                    self.wins.append(Win(line[earlier:], cards))
                elif cards < self.wins[earlier].cards:
                    self.wins[earlier] = Win(line[earlier:], cards)
            self._check()
        return True

    def offer_stated(self, game: Game) -> bool:
        """Offer the answer that a challenge states. These findings may begin at its deal, or after its moves."""
        stated = game.extra.get("solution")
        if not isinstance(stated, list | tuple) or not all(isinstance(text, str) for text in stated):
            return False
        try:
            return self.offer(0, map(parse_move, stated[len(game.moves) - len(self.moves) :]))
        except NotationError:
            return False

    def _check(self) -> None:
        if self.proof and self.winnable >= self.lost:
            raise EngineError(f"the {self.proof.engine} proof that move {self.lost} leaves no win is wrong: one exists")
