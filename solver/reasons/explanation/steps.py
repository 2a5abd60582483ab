"""A whole explanation: the idea, and for each move of the win its purpose and its traps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from solver.game.grid import cell_name
from solver.game.moves import Move
from solver.game.position import Position
from solver.game.restrictions import Without
from solver.reasons.explanation.ideas import find_idea
from solver.reasons.explanation.purposes import purpose
from solver.reasons.explanation.traps import Trap, find_traps
from solver.reasons.explanation.win import Win
from solver.reasons.explanation.words import Remark


@dataclass(frozen=True)
class Step:
    move: Move
    why: Remark  # its cells are on the table before the move
    traps: tuple[Trap, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "why": self.why.text,
            "cells": list(map(cell_name, self.why.cells)),
            "traps": [trap.to_json() for trap in self.traps],
        }


@dataclass(frozen=True)
class Explanation:
    id: str  # of the challenge
    idea: str  # one sentence, which gives the answer away
    hint: str  # it points at the idea, and names no card
    steps: tuple[Step, ...]

    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, "idea": self.idea, "hint": self.hint, "steps": [step.to_json() for step in self.steps]}

    def __repr__(self) -> str:
        return f"<Explanation of {self.id!r}: {len(self.steps)} steps, {sum(len(s.traps) for s in self.steps)} traps>"


def explain_win(name: str, opening: Position, moves: Sequence[Move], needs: Without = Without.NOTHING) -> Explanation:
    """`moves` win from `opening`, and `needs` are the ways of playing that no win does without."""
    win = Win(opening, moves)
    traps = [find_traps(win.positions[index], moves[index:]) for index in range(len(moves))]
    steps = tuple(Step(move, purpose(win, index), traps[index]) for index, move in enumerate(moves))
    return Explanation(name, *find_idea(win, traps, needs), steps)
