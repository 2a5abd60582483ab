"""What solving a game gives."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import permutations
from typing import Any, NamedTuple, Self

from solver.game.grid import Cell, cell_name
from solver.game.history import up_to_the_shuffle
from solver.game.moves import Exchange, Move
from solver.game.notebook import picture
from solver.game.record import Game
from solver.words.english import counted


class Verdict(StrEnum):
    SOLVABLE = "solvable"  # the reference rules have replayed a win
    UNSOLVABLE = "unsolvable"  # a complete search or a proof has shown that there is none
    UNKNOWN = "unknown"


class EngineError(RuntimeError):
    """A fault of ours: an engine's win does not replay, or two engines disagree."""


class Shuffle(NamedTuple):
    """What can be said of a game that hangs on how alarm5 shuffles the pile. It is an estimate."""

    opening: tuple[Move, ...]  # the moves to make; the pile is shuffled after the last
    tried: int  # so many sampled shuffles were solved from there
    won: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """A verdict on a game. All lengths count the whole game, with the cards that its moves have already placed."""

    verdict: Verdict
    solution: tuple[Move, ...] = ()  # the moves that follow those already played
    cards: int | None = None  # the length of that win
    shortest: bool = False  # true only if it is proven that no win is shorter
    at_least: int = 0  # no win is shorter than this
    reason: str = ""  # why there is no win, or why that is not known
    culprits: tuple[Cell, ...] = ()  # the cells that the reason speaks of
    meets_shuffle: bool = False  # a line ended at a shuffle that has no seed, so nothing is known beyond it
    shuffle: Shuffle | None = None  # only if the verdict is unknown because it hangs on that shuffle
    without: tuple[str, ...] = ()  # all the above speaks only of wins that do without these themes
    each_move: "tuple[MoveResult, ...] | None" = None  # best first, if it was asked for
    engine: str = ""  # what decided
    positions: int = 0  # how many were searched
    seconds: float = 0.0
    interrupted: bool = False  # by Ctrl-C or a stop request; the result is the best so far
    game: Game | None = field(default=None, compare=False)  # the one that was solved

    @property
    def settled(self) -> bool:
        """Nothing more can be found out: there is no win, or none shorter."""
        return self.shortest or self.verdict is Verdict.UNSOLVABLE

    @property
    def exchanges(self) -> int:
        return sum(isinstance(move, Exchange) for move in self.solution)

    def joined_with(self, other: "Result") -> Self:
        """What two results for one question show together. Raises EngineError if they contradict each other."""
        both: list[Result] = [self, other]
        for one, rival in permutations(both):
            if one.cards is not None and (rival.verdict is Verdict.UNSOLVABLE or rival.at_least > one.cards):
                claim = "there is none" if rival.verdict is Verdict.UNSOLVABLE else f"none is under {rival.at_least}"
                raise EngineError(
                    f"the engines disagree: {one.engine} wins in {one.cards}, {rival.engine} says {claim}"
                )
        best = min(both, key=lambda result: (result.verdict is Verdict.UNKNOWN, result.cards or 0, result.exchanges))
        at_least = max(self.at_least, other.at_least)
        finding = {name: getattr(best, name) for name in ("verdict", "solution", "cards", "reason", "culprits")}
        return replace(
            self,
            **finding,
            shortest=at_least == best.cards,
            at_least=at_least,
            meets_shuffle=self.meets_shuffle or other.meets_shuffle,
            shuffle=(self.shuffle or other.shuffle) if best.verdict is Verdict.UNKNOWN else None,
            engine=best.engine,
            positions=self.positions + other.positions,
            interrupted=self.interrupted or other.interrupted,
        )

    def to_json(self) -> dict[str, Any]:
        """What `bandida solve --json` prints."""
        document = self._finding()
        if self.without:
            document["without"] = list(self.without)
        if self.each_move is not None:
            document["each_move"] = [each.to_json() for each in self.each_move]
        if self.interrupted:
            document["interrupted"] = True
        return document | {"engine": self.engine, "positions": self.positions, "seconds": round(self.seconds, 4)}

    def _finding(self) -> dict[str, Any]:
        document: dict[str, Any] = {"verdict": str(self.verdict)}
        if self.verdict is Verdict.SOLVABLE:
            document |= {"cards": self.cards, "shortest": self.shortest, "solution": list(map(str, self.solution))}
        else:
            document["reason"] = self.reason
        if self.shuffle:
            document["shuffle"] = self.shuffle._asdict() | {"opening": list(map(str, self.shuffle.opening))}
            if self.game:
                document["shuffle"]["file"] = up_to_the_shuffle(self.game, self.shuffle.opening).to_json()
        if self.culprits:
            document["culprits"] = list(map(cell_name, self.culprits))
        return document | {"at_least": self.at_least}

    def _summary(self) -> str:
        summary = str(self.verdict) + (f" without {', '.join(self.without)}" if self.without else "")
        if self.cards is None:
            return summary
        return f"{summary} in {counted(self.cards, 'card')}" + (", the shortest" if self.shortest else "")

    def __repr__(self) -> str:
        return f"<Result: {self._summary()}>"

    def _repr_svg_(self) -> str | None:
        return picture(self) if self.game else None


@dataclass(frozen=True, kw_only=True, repr=False)
class MoveResult(Result):
    """The verdict on the wins that begin with one move. So does `solution`."""

    move: Move

    def to_json(self) -> dict[str, Any]:
        return {"move": str(self.move)} | self._finding()

    def __repr__(self) -> str:
        return f"<MoveResult: {self.move}: {self._summary()}>"
