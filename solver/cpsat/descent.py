"""The quick method, for wins too long for the proof: plan a few cards that leave few tunnels, play some, plan again.

It proves nothing, so its models leave out long exchanges and the cards that only those would reach.
"""

from typing import NamedTuple

from solver.budget import Budget
from solver.cpsat.bounds import most_cards
from solver.cpsat.logic import Lit, OutOfBudgetError
from solver.cpsat.model import Model
from solver.cpsat.reading import Line, replay
from solver.cpsat.running import run
from solver.game.grid import DIRECTIONS, neighbour
from solver.game.moves import Move
from solver.game.position import Position, Status


class Style(NamedTuple):
    plans: int  # cards
    plays: int  # of those, before it plans again. Fewer than it plans, so that the game is known to go on
    conflicts: int  # for one plan


STYLES = (Style(3, 2, 2000), Style(4, 2, 3000), Style(3, 1, 2000), Style(4, 3, 6000), Style(5, 3, 8000))
SPARE_STEPS = 4
HOLE = 20  # what an open cell with no empty neighbour costs: only a map can mend it


def descend(position: Position, budget: Budget, attempt: int) -> list[Move] | None:
    """A win, or None. Each attempt takes another way."""
    style = STYLES[attempt % len(STYLES)]
    moves: list[Move] = []
    while plan := _plan(position, budget, style, attempt):
        if plan.end.status is Status.WON:
            return moves + plan.moves
        enough = position.placed + style.plays
        for move in plan.moves:
            if position.placed < enough:
                moves.append(move)
                position = position.play(move)
    return None


def _plan(position: Position, budget: Budget, style: Style, seed: int) -> Line | None:
    length = min(style.plans, most_cards(position))
    steps = length + SPARE_STEPS
    out_of_reach = max(0, len(position.pile) - steps)
    model = Model(position, budget, length, position.cards_left[: -out_of_reach or None])
    model.add_steps(steps)
    for cards in range(1, length + 1):
        model.add_card()
        may_close = len(position.table.open_cells) <= 2 * cards
        if may_close and (win := _try(model, model.won(), [], budget, style, seed)):
            return win
    if length == most_cards(position):
        return None
    return _try(model, model.goes_on(), _cost(model), budget, style, seed)


def _try(model: Model, ending: list[Lit], cost: list[Lit], budget: Budget, style: Style, seed: int) -> Line | None:
    posed = model.logic.posed([*model.line(), model.turns.over, *ending], minimise=cost)
    try:
        solution = run(posed, budget.part(positions=style.conflicts), seed=seed)
    except OutOfBudgetError:
        if budget.over:
            raise
        return None
    return replay(model, solution) if solution else None


def _cost(model: Model) -> list[Lit]:
    """One for each open cell, and one for each tunnel that runs into it."""
    logic, grid = model.logic, model.placings[-1].after
    cost = []
    for cell, is_open in model.open_cells[-1].items():
        around = [grid.is_covered(neighbour(cell, side)) for side in DIRECTIONS]
        cost += [is_open, *[logic.all_of(is_open, grid.meets(cell, side, mouth=True)) for side in DIRECTIONS]]
        cost += [logic.all_of(is_open, *around)] * HOLE
    return cost
