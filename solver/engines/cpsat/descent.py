"""The quick method, for wins too long for the proof: plan a few cards that leave few tunnels, play some, plan again.

It proves nothing, so its models leave out long exchanges and the cards that only those would reach.
"""

from typing import NamedTuple

from solver.engines.budget import Budget
from solver.engines.cpsat.bounds import most_cards
from solver.engines.cpsat.line import Line, replay
from solver.engines.cpsat.logic import Lit, OutOfBudgetError
from solver.engines.cpsat.model import Model
from solver.engines.cpsat.runner import run
from solver.game.grid import DIRECTIONS
from solver.game.moves import Move
from solver.game.position import Position, Status
from solver.game.restrictions import Without
from solver.game.splitmix import SplitMix64

CONFLICTS = 1000  # for one question
SPARE_STEPS = 3
NEARLY_CLOSED = 2  # open cells after a plan. Then a win is sought up to FINISH cards beyond it
FINISH = 2
HOLE = 60  # what an open cell with no empty neighbour costs: only a map can mend it


class Preference(NamedTuple):
    """How far to plan, and what the table after a plan costs."""

    cards: int = 2
    open_cell: int = 2
    tunnel: int = 2
    wall_at_open_cell: int = 1  # fewer cards fit there
    wall_placed: int = 1  # cards with few mouths are worth keeping for the end

    @staticmethod
    def of(attempt: int) -> "Preference":
        dice = SplitMix64(attempt)
        varied = Preference(2 + attempt % 2, 1 + dice.below(4), 2 + dice.below(3), dice.below(3), dice.below(3))
        return varied if attempt else Preference()


def descend(position: Position, budget: Budget, attempt: int, without: Without) -> list[Move] | None:
    """A win, or None. Each attempt takes another way."""
    preference = Preference.of(attempt)
    moves: list[Move] = []
    while plan := _plan(position, budget, preference, without):
        if plan.end.status is Status.WON:
            return moves + plan.moves
        for move in plan.moves:
            # The plan's last card is not played: it shows only that the game goes on after the others.
            if position.placed < plan.end.placed - 1:
                moves.append(move)
                position = position.play(move)
    return None


def _plan(position: Position, budget: Budget, preference: Preference, without: Without) -> Line | None:
    """A win if one is near, or else the line that costs least."""
    most = most_cards(position)
    longest = min(preference.cards + FINISH, most)
    model = Model(position, budget, longest, without)
    plan = None
    for cards in range(1, longest + 1):
        if cards > preference.cards and not (plan and len(plan.end.table.open_cells) <= NEARLY_CLOSED):
            break
        model.add_card()
        model.add_steps(cards + SPARE_STEPS)
        may_close = len(position.table.open_cells) <= 2 * cards
        if may_close and (win := _ask(model, model.won(), [], budget)):
            return win
        if cards == preference.cards < most:
            plan = _ask(model, model.goes_on(), _cost(model, preference), budget)
    return plan


def _ask(model: Model, ending: list[Lit], cost: list[tuple[Lit, int]], budget: Budget) -> Line | None:
    posed = model.logic.posed([*model.line(), model.turns.over, *model.turns.no_unseen_shuffle, *ending], minimise=cost)
    try:
        solution = run(posed, budget.part(positions=CONFLICTS))
    except OutOfBudgetError:
        if budget.over:
            raise
        return None
    return replay(model, solution) if solution else None


def _cost(model: Model, preference: Preference) -> list[tuple[Lit, int]]:
    logic, grid = model.logic, model.placings[-1].after
    cost = [(~mouth, preference.wall_placed) for placing in model.placings for mouth in placing.mouths]
    cost += [(hole, HOLE) for hole in model.holes()]
    for cell, is_open in model.open_cells[-1].items():
        cost.append((is_open, preference.open_cell))
        for side in DIRECTIONS:
            cost.append((logic.all_of(is_open, grid.meets(cell, side, mouth=True)), preference.tunnel))
            cost.append((logic.all_of(is_open, grid.meets(cell, side, mouth=False)), preference.wall_at_open_cell))
    return cost
