"""How a game was lost, and which move brought that about. It needs no search and no compiled code, so it is quick."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from solver.game.cards import Kind
from solver.game.grid import Cell, cell_name
from solver.game.moves import Exchange, Move
from solver.game.position import Position, Status
from solver.game.record import Game
from solver.game.table import Table
from solver.reasons import obstacles
from solver.reasons.obstacles import Cause, Obstacle, gaps, missing_goals
from solver.review.choices import is_forced, table_after

LOOK_BACK, MOST_TRIED = 12, 3000  # moves in which the choice behind a forced one is sought, and moves tried for that
LATE = 12  # moves before the end: what came later had little time to matter
FEW_OTHERS = 2  # open cells beside a hole


@dataclass(frozen=True)
class Ending:
    game: Game
    cause: Cause
    cells: tuple[Cell, ...] = ()
    goals: tuple[Kind, ...] = ()  # the goal cards that it is about
    move: int | None = None  # the number of the move that brought it about
    forced: bool = False  # that move was the only legal one
    cornered: bool = False  # every legal move would have done the same kind of harm
    # The earlier move that it goes back to: if cornered, the last at which it could have been avoided; otherwise the
    # one after which no card fitted the cell that was walled in later.
    choice: int | None = None

    def to_json(self) -> dict[str, Any]:
        cells = list(map(cell_name, self.cells))
        return {"cause": str(self.cause), "cells": cells, "move": self.move, "choice": self.choice}


def ending_of(game: Game) -> Ending | None:
    """For a game that is lost, or that was given up when it plainly could not be won any more."""
    positions = list(game.positions())
    if not (found := _obstacle(positions)):
        return None
    ending, last = Ending(game, found.cause, found.cells, found.goals), len(game.moves) or None
    match found.cause:
        case Cause.CLOSED_EARLY if last:
            return _traced(replace(ending, cells=tuple(sorted(positions[-2].table.open_cells)), move=last), positions)
        case Cause.HOLE:
            made, cell = min((walled_in_since(positions, cell), cell) for cell in holes(positions[-1].table))
            if 0 < (dead := _dead_since(positions, cell)) < made:  # so the wall only sealed it
                return _at(replace(ending, cells=(cell,), choice=dead), made, positions)
            return _traced(replace(ending, cells=(cell,), move=made), positions) if made else ending
        case Cause.DEAD_CELL:
            made, cell = min((_dead_since(positions, cell), cell) for cell in found.cells)
            return _at(replace(ending, cells=(cell,)), made, positions) if made else ending
        case Cause.GOAL_GONE if made := gone_since(positions, found.goals[0]):
            return _at(ending, made, positions)
        case Cause.LIMIT:
            return replace(ending, move=last)
    return ending


def _at(ending: Ending, move: int, positions: Sequence[Position]) -> Ending:
    return replace(ending, move=move, forced=is_forced(positions[move - 1]))


def _obstacle(positions: Sequence[Position]) -> Obstacle | None:
    last = positions[-1]
    if last.status is Status.WON:
        return None
    if last.status is Status.PLAYING:
        if not any(last.hands) and len(positions) == 1:  # a table alone is final, whatever maps stayed in the box
            if walled := holes(last.table):
                return Obstacle(Cause.HOLE, tuple(walled))
            if dead := obstacles.dead_cells(last, pile_seen=False):
                return Obstacle(Cause.DEAD_CELL, tuple(sorted(dead)))
        found = obstacles.hopeless(last, pile_seen=False)
        return found if found and found.cause in (Cause.HOLE, Cause.DEAD_CELL, Cause.GOAL_GONE) else None
    found, cells = obstacles.ending(last), tuple(sorted(last.table.open_cells))
    if found.cause is Cause.HOLE and not last.pile and not last.rules.play_out_hands:
        # The cards ran out too. A hole is the cause if it was all that was left, or an old one among few other ends.
        walled = holes(last.table)
        old = min(walled_in_since(positions, cell) for cell in walled) < len(positions) - LATE
        if len(cells) - len(walled) > FEW_OTHERS * old:
            return Obstacle(Cause.OUT_OF_CARDS, cells)
    return found


def holes(table: Table) -> list[Cell]:
    return [gap.cell for gap in gaps(table, ()) if gap.hole]


def since(positions: Sequence[Position], holds: Callable[[Position], bool]) -> int:
    """The number of the move from which on something has held that holds at the end, or 0 if it always has."""
    return next((number for number in range(len(positions) - 1, 0, -1) if not holds(positions[number - 1])), 0)


def walled_in_since(positions: Sequence[Position], cell: Cell) -> int:
    return since(positions, lambda position: cell in holes(position.table))


def gone_since(positions: Sequence[Position], goal: Kind) -> int:
    return since(positions, lambda position: goal in goals_gone(position))


def goals_gone(position: Position) -> tuple[Kind, ...]:
    left = {card.kind for card in position.cards_left}
    return tuple(kind for kind in missing_goals(position) if kind not in left)


def _dead_since(positions: Sequence[Position], cell: Cell) -> int:
    return since(positions, lambda position: cell in obstacles.dead_cells(position, pile_seen=False))


def _traced(ending: Ending, positions: Sequence[Position]) -> Ending:
    """A player must lay a card that fits, so the move that did the harm is often not the one that chose it."""
    assert ending.move
    harm, moves = ending.move, ending.game.moves
    known, tried = set(holes(positions[harm - 1].table)), count()

    def is_safe(position: Position, move: Move, then: int) -> bool:
        """Whether this move, and some line of so many more, neither closes the table too soon nor walls a cell in."""
        table = table_after(position, move)
        if not table.open_cells:
            return all(map(table.holds, position.mode.goals))
        if set(holes(table)) - known:
            return False
        if not then or next(tried) > MOST_TRIED:
            return not then
        following = after.legal_moves() if (after := position.surely(move)) else []
        if following and isinstance(following[0], Exchange):
            del following[1:]  # they differ only by the luck of the draw, and trying all would take long
        return any(after and is_safe(after, each, then - 1) for each in following)

    def had_a_way_out(number: int) -> bool:
        before, played = positions[number - 1], moves[number - 1]
        others = () if isinstance(played, Exchange) else before.legal_moves()
        return any(is_safe(before, move, harm - number) for move in others if move != played)

    if had_a_way_out(harm):
        return ending
    choice = next(filter(had_a_way_out, range(harm - 1, max(0, harm - 1 - LOOK_BACK), -1)), None)
    return _at(replace(ending, cornered=True, choice=choice), harm, positions)
