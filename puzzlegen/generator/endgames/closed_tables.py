"""Closed tables made to order. The seed draws a footprint, and CP-SAT cuts the tunnels into it.

Which of a model's solutions CP-SAT returns can change with its version. So the model has exactly one optimum: the
seed ranks the edges, and opening an edge is worth more than opening all the edges ranked below it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ortools.sat.python import cp_model

from puzzlegen.generator.dice import Dice
from puzzlegen.generator.endgames.footprint import Footprint, Outline, grow_footprint
from solver.engines.result import EngineError
from solver.game.cards import Card, Kind
from solver.game.grid import DIRECTIONS, EAST, SOUTH, Cell, Mouths, neighbour
from solver.game.moves import Place
from solver.game.table import Table, poses

Edge: TypeAlias = tuple[Cell, Cell]  # where two cards touch

MOST_EDGES = 52  # CP-SAT compares objectives as doubles, which are exact below 2**53
MOST_CONFLICTS = 50_000  # far more than the built-in decks need; it keeps an odd deck from running for ever


@dataclass(frozen=True, kw_only=True)
class LayoutOrder:
    supply: tuple[Card, ...]  # the cards that may be used, each once
    cards: int  # how many lie beside the start card
    loops: int
    start: int = 5
    holding: tuple[Card, ...] = ()  # cards of the supply that must be among them


def design_layout(order: LayoutOrder, dice: Dice) -> Table | None:
    """A closed table as ordered, or None if the footprint that was drawn has none.

    Its cards are plain shapes, but for those in `order.holding`.
    """
    bandido = any(card.kind is Kind.BANDIDO for card in order.holding)
    footprint = grow_footprint(dice, order.start, order.cards, bandido=bandido)
    if not footprint:
        return None
    design = LayoutModel(footprint, order, dice)
    places = design.solve(repeatable_solver()) if len(design.mouth) <= MOST_EDGES else None
    if places is None:
        return None
    for card in order.holding:
        if card.kind is not Kind.BANDIDO:
            number = dice.choice([number for number, place in enumerate(places) if place.card == shape(card)])
            places[number] = Place.of(card, places[number].cell, places[number].direction)
    return Table.of([*footprint.fixed, *places])


def shape(card: Card) -> Card:
    return card._replace(kind=Kind.PLAIN)


def repeatable_solver() -> cp_model.CpSolver:
    """Trying the edges in their rank finds the optimum first. Presolve and the LP cost more than they save."""
    solver = cp_model.CpSolver()
    solver.parameters.max_number_of_conflicts = MOST_CONFLICTS
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    solver.parameters.search_branching = solver.parameters.FIXED_SEARCH
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.linearization_level = 0
    solver.parameters.symmetry_level = 0
    return solver


class LayoutModel:
    """A Boolean for each edge where two cards touch (is it a tunnel?), and one for each way to fill an outline."""

    def __init__(self, footprint: Footprint, order: LayoutOrder, dice: Dice) -> None:
        self.model = cp_model.CpModel()
        outlines = [*(place.cells for place in footprint.fixed), *footprint.outlines]
        self.owner = {cell: number for number, outline in enumerate(outlines) for cell in outline}
        self.mouth = {edge: self.model.new_bool_var("") for edge in self._touching_edges()}
        self.lies: dict[Place, cp_model.IntVar] = {}
        supply = _shapes(order.supply)
        for place in footprint.fixed:
            self._fix(place)
        for outline in footprint.outlines:
            self._fill(outline, list(supply))
        self._keep_within(supply, _shapes(order.holding))
        self._join_to_start(len(outlines))
        self.model.add(sum(self.mouth.values()) == len(outlines) - 1 + order.loops)
        self._prefer(self._ranked_edges(dice))

    def solve(self, solver: cp_model.CpSolver) -> list[Place] | None:
        status = solver.solve(self.model)
        if status == cp_model.MODEL_INVALID:
            raise EngineError(f"the model of a layout is invalid: {self.model.validate()}")
        if status != cp_model.OPTIMAL:
            return None
        return [place for place, lies in self.lies.items() if solver.boolean_value(lies)]

    def _touching_edges(self) -> Iterator[Edge]:
        for cell, number in self.owner.items():
            for side in (EAST, SOUTH):
                if self.owner.get(beyond := neighbour(cell, side), number) != number:
                    yield cell, beyond

    def _edges_of(self, cell: Cell) -> dict[Mouths, cp_model.IntVar]:
        edges = ((1 << side, min(cell, other), max(cell, other)) for side, other in enumerate(_around(cell)))
        return {bit: self.mouth[low, high] for bit, low, high in edges if (low, high) in self.mouth}

    def _fix(self, place: Place) -> None:
        for cell, mouths in place.halves:
            for bit, mouth in self._edges_of(cell).items():
                self.model.add(mouth == bool(mouths & bit))

    def _fill(self, outline: Outline, shapes: Sequence[Card]) -> None:
        """One card lies here, with a mouth just where an edge is a tunnel. None faces an empty cell: it is closed."""
        edges = [self._edges_of(cell) for cell in outline]
        first_room, second_room = map(sum, edges)
        toward = _around(outline[0]).index(outline[1])
        ways = {}
        for card in shapes:
            for face, direction, first, second in poses(card):
                if direction == toward and not first & ~first_room and not second & ~second_room:
                    ways[first, second] = self.lies[Place.of(face, outline[0], toward)] = self.model.new_bool_var("")
        self.model.add_exactly_one(ways.values())
        for half in (0, 1):
            for bit, mouth in edges[half].items():
                self.model.add_exactly_one([~mouth, *(lies for halves, lies in ways.items() if halves[half] & bit)])

    def _keep_within(self, supply: Counter[Card], wanted: Counter[Card]) -> None:
        used = defaultdict(list)
        for place, lies in self.lies.items():
            used[place.card].append(lies)
        for card, count in supply.items():
            self.model.add_linear_constraint(cp_model.LinearExpr.sum(used[card]), wanted[card], count)

    def _join_to_start(self, cards: int) -> None:
        """Each card but the start card has a tunnel to a card that is nearer to the start."""
        distance = [self.model.new_int_var(0, cards - 1, "") for _ in range(cards)]
        ways_home: list[list[cp_model.IntVar]] = [[] for _ in range(cards)]
        for (one, other), mouth in self.mouth.items():
            for far, near in ((self.owner[one], self.owner[other]), (self.owner[other], self.owner[one])):
                if far:
                    ways_home[far].append(way := self.model.new_bool_var(""))
                    self.model.add_implication(way, mouth)
                    self.model.add(distance[near] < distance[far]).only_enforce_if(way)
        for ways in ways_home[1:]:
            self.model.add_bool_or(ways)

    def _ranked_edges(self, dice: Dice) -> list[Edge]:
        """A random spanning tree first, so that the search seldom meets a table that falls apart."""
        group = {number: number for number in self.owner.values()}
        tree, others = [], []
        for edge in dice.shuffled(self.mouth):
            one, other = (group[self.owner[cell]] for cell in edge)
            if one == other:
                others.append(edge)
            else:
                tree.append(edge)
                group = {number: one if old == other else old for number, old in group.items()}
        return tree + others

    def _prefer(self, ranked: list[Edge]) -> None:
        mouths = [self.mouth[edge] for edge in ranked[:MOST_EDGES]]
        self.model.maximize(cp_model.LinearExpr.weighted_sum(mouths[::-1], [1 << rank for rank in range(len(mouths))]))
        self.model.add_decision_strategy(mouths, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)


def _around(cell: Cell) -> list[Cell]:
    return [neighbour(cell, side) for side in DIRECTIONS]


def _shapes(cards: Sequence[Card]) -> Counter[Card]:
    """Bandido's card is left out: the footprint has already placed it."""
    return Counter(shape(card) for card in cards if card.kind is not Kind.BANDIDO)
