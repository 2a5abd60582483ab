"""The moves that tempt a player in place of the right one, and are proven to lose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from solver.engines.budget import Budget
from solver.engines.frozen import solve_frozen
from solver.engines.result import Verdict
from solver.game.cards import Kind
from solver.game.grid import cell_name
from solver.game.moves import Exchange, Move, Place
from solver.game.position import Position, Status
from solver.reasons.explanation.causes import Cause, cause_of_loss
from solver.reasons.explanation.words import sentence

MOST_TRAPS = 3  # for each move of the solution
MOST_TRIED = 8  # tempting moves, of which some may win as well or be too hard to refute
PROOF_POSITIONS = 150_000  # for each of them
STILL_TEMPTING = 1  # open tunnels more than the right move leaves
# A goal card that is still to be placed looks as bad as this many open tunnels.
GOAL_WEIGHTS = {Kind.LADDER: 1, Kind.BANDIDO: 3}


@dataclass(frozen=True)
class Trap:
    move: Move
    cause: Cause

    @property
    def why(self) -> str:
        return sentence(self.cause.text)

    def to_json(self) -> dict[str, Any]:
        cells = list(map(cell_name, self.cause.cells))
        return {"move": str(self.move), "why": self.why, "cause": str(self.cause.name), "cells": cells}


def find_traps(position: Position, win: Sequence[Move]) -> tuple[Trap, ...]:
    """In place of the first move of this win, the most tempting first. Their causes play no part in the choice."""
    losing = (move for move, after in islice(_tempting(position, win[0]), MOST_TRIED) if _is_lost(after))
    return tuple(
        Trap(move, cause_of_loss(position, move, win) or _searched(move, win)) for move in islice(losing, MOST_TRAPS)
    )


def looks(position: Position) -> int:
    """How bad a position looks at a glance."""
    missing = (kind for kind in position.mode.goals if not position.table.holds(kind))
    return position.table.open_tunnels + sum(GOAL_WEIGHTS[kind] for kind in missing)


def _tempting(position: Position, right: Move) -> Iterator[tuple[Move, Position]]:
    """Nobody is tempted by a last card that leaves tunnels open. Of like moves the best-looking one stands for all."""
    worst = looks(position.play(right)) + STILL_TEMPTING
    others = [(move, position.play(move)) for move in position.legal_moves() if move != right]
    seen = set()
    for move, after in sorted(others, key=lambda other: (looks(other[1]), str(other[0]))):
        plainly_lost = after.status is Status.LOST and after.table.open_cells
        if looks(after) <= worst and not plainly_lost and (likeness := _likeness(move)) not in seen:
            seen.add(likeness)
            yield move, after


def _likeness(move: Move) -> object:
    """Moves are alike if they lay one card on the same two cells, or put the same cards under the pile."""
    if isinstance(move, Place):
        return move.card.in_hand, frozenset(move.cells)
    return Exchange(tuple(sorted(move.cards))) if isinstance(move, Exchange) else move


def _is_lost(position: Position) -> bool:
    """Asked of the frozen search, so that a published explanation keeps its traps in later releases."""
    return solve_frozen(position, Budget(positions=PROOF_POSITIONS)).verdict is Verdict.UNSOLVABLE


def _searched(move: Move, win: Sequence[Move]) -> Cause:
    """With no plain cause, say at least how the move differs from the win."""
    tried = "every way to go on was tried, and none wins"
    if isinstance(move, Place):
        if move in win:
            return Cause(f"the card belongs here, but not yet: {tried}")
        for later in win:
            if isinstance(later, Place) and later.card.in_hand == move.card.in_hand:
                return Cause(
                    f"the solution lays this card on the marked cells; from here {tried}", tuple(sorted(later.cells))
                )
    return Cause(tried)
