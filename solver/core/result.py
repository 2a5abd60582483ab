"""What solving a game gives."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from solver.game.grid import Cell, cell_name
from solver.game.moves import Move


class Verdict(StrEnum):
    SOLVABLE = "solvable"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"


class EngineError(RuntimeError):
    """A fault of ours: an engine's win does not replay, or two engines disagree."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """All lengths count the whole game, the cards that were placed before the position included."""

    verdict: Verdict
    solution: tuple[Move, ...] = ()  # the moves that follow those already played
    cards: int | None = None  # the length of that win
    shortest: bool = False  # true only if it is proven that no win is shorter
    at_least: int = 0  # no win is shorter than this
    reason: str = ""  # why there is no win, or why that is not known
    culprits: tuple[Cell, ...] = ()  # the cells that the reason speaks of
    engine: str = ""  # what decided
    positions: int = 0  # how many were searched
    seconds: float = 0.0
    interrupted: bool = False  # by Ctrl-C or a stop request; the result is the best so far

    def to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = {"verdict": str(self.verdict)}
        if self.verdict is Verdict.SOLVABLE:
            document |= {"cards": self.cards, "shortest": self.shortest, "solution": list(map(str, self.solution))}
        else:
            document["reason"] = self.reason
        if self.culprits:
            document["culprits"] = list(map(cell_name, self.culprits))
        if self.interrupted:
            document["interrupted"] = True
        return document | {
            "at_least": self.at_least,
            "engine": self.engine,
            "positions": self.positions,
            "seconds": round(self.seconds, 4),
        }
