"""Small models that choose the next cards of a long game: they win, or leave the table that is easiest to close."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from solver.engines.budget import Budget
from solver.engines.cpsat.bounds import within
from solver.engines.cpsat.grid import Grid
from solver.engines.cpsat.logic import FALSE, TRUE, Lit, Logic, OutOfBudgetError
from solver.engines.cpsat.maps import Maps
from solver.engines.cpsat.placement import Placing
from solver.engines.cpsat.runner import Assignment, run
from solver.engines.cpsat.sequences import Sequence, cost_of_cards, goes_on, sequences
from solver.game.cards import Kind
from solver.game.grid import DIRECTIONS, Cell, neighbour
from solver.game.moves import Place, Remove
from solver.game.position import Position
from solver.game.restrictions import Without
from solver.reasons.obstacles import missing_goals

CONFLICTS = 200  # for one model. The best solution so far is then good enough
STRIDE = 2  # a card takes a tunnel at most so many cells farther

# What a table costs.
OPEN_CELL = 10
WALL = 1  # beside an open cell, where fewer cards then fit
HOLE = 100  # an open cell with no empty neighbour
# Two open cells that lie so near each other can be joined by a card or two.
OPEN_NEIGHBOUR = {(1, 0): -5, (0, 1): -5, (1, 1): -3, (-1, 1): -3, (2, 0): -1, (0, 2): -1}
CLOSED = -1000

Cost = list[tuple[Lit, int]]


class Plan(NamedTuple):
    places: list[Place]
    cost: int  # of the table and of the cards after them
    closes: bool


def best_plan(
    position: Position, length: int, tried: Collection[Place], without: Without, budget: Budget
) -> Plan | None:
    """Of so many placements, of which the first is none of `tried`. None if there is no such plan."""
    if not (options := sequences(position, length, without)):
        return None
    logic, table = Logic(budget), position.table
    grid, sequence, placings = Grid.of(logic, table), logic.choose(range(len(options))), []
    for number in range(length):
        card = logic.apply([option.cards[number] for option in options].__getitem__, sequence)
        placings.append(Placing(grid, card, sorted(within(table.open_cells, STRIDE * bool(number), table.mouths))))
        grid = placings[-1].after
        if Without.LOOP in without:
            placings[-1].meets_one_mouth_only()
    for place in tried:
        logic.clause(~placings[0].is_(place))
    for misfit in dict.fromkeys(card for option in options for card in option.stuck):
        needed = [sequence[number] for number, option in enumerate(options) if misfit in option.stuck]
        placings[1].fits_nowhere(misfit, logic.any_of(*needed))
    open_cells = _open_cells(grid)
    closed = ~logic.any_of(*open_cells.values())
    for number, option in enumerate(options):
        logic.clause(~sequence[number], TRUE if _may_win(position, option) else ~closed)
        logic.clause(~sequence[number], TRUE if goes_on(option.end) else closed)
    cost = [(sequence[number], cost_of_cards(option.end)) for number, option in enumerate(options)]
    cost += [(closed, CLOSED), *_cost_of_table(grid, open_cells)]
    if not (solution := _cheapest(logic, cost, budget)):
        return None
    total = sum(weight for lit, weight in cost if solution.holds(lit))
    return Plan([placing.place(solution) for placing in placings], total, solution.holds(closed))


def best_removal(position: Position, budget: Budget) -> Remove | None:
    """What a map should take."""
    logic, cards = Logic(budget), position.table.cards
    grid, gone = Maps(logic, cards).remove(Grid.of(logic, position.table), TRUE)
    goals = [(lit, -CLOSED) for place, lit in zip(cards, gone, strict=True) if place.card.kind in position.mode.goals]
    if not (solution := _cheapest(logic, [*goals, *_cost_of_table(grid, _open_cells(grid))], budget)):
        return None
    return Remove(tuple(place.cell for place, lit in zip(cards, gone, strict=True) if solution.holds(lit)))


def _may_win(position: Position, option: Sequence) -> bool:
    """A plan takes no account of what a map removes, so no win is planned beyond one."""
    kinds = [card.kind for card in option.cards]
    return set(missing_goals(position)) <= set(kinds) and Kind.MAP not in kinds[:-1]


def _open_cells(grid: Grid) -> dict[Cell, Lit]:
    cells = sorted(within(grid.covered, 1, ()))
    return {cell: lit for cell in cells if (lit := grid.is_open(cell)) != FALSE}


def _cost_of_table(grid: Grid, open_cells: dict[Cell, Lit]) -> Iterable[tuple[Lit, int]]:
    logic = grid.logic
    for (x, y), is_open in open_cells.items():
        yield is_open, OPEN_CELL
        around = [grid.is_covered(neighbour((x, y), side)) for side in DIRECTIONS]
        yield logic.all_of(is_open, *around), HOLE
        for side in DIRECTIONS:
            yield logic.all_of(is_open, around[side], ~grid.is_tunnel((x, y), side)), WALL
        for (dx, dy), weight in OPEN_NEIGHBOUR.items():
            yield logic.all_of(is_open, open_cells.get((x + dx, y + dy), FALSE)), weight


def _cheapest(logic: Logic, cost: Cost, budget: Budget) -> Assignment | None:
    try:
        return run(logic.posed([], minimise=cost), budget.part(positions=CONFLICTS))
    except OutOfBudgetError:
        if budget.over:
            raise
        return None
