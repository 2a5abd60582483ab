"""The model of a line of play: placements, maps and turns, and the ways in which a line may end."""

from collections import Counter

from solver.engines.budget import Budget
from solver.engines.cpsat.bounds import maps_to_come, may_be_open, most_cards
from solver.engines.cpsat.grid import Grid
from solver.engines.cpsat.logic import Lit, Logic, constant, equals
from solver.engines.cpsat.maps import Maps
from solver.engines.cpsat.placement import Placing
from solver.engines.cpsat.script import Script
from solver.engines.cpsat.turns import Turns
from solver.game.cards import Card, Kind
from solver.game.grid import DIRECTIONS, Cell, neighbour
from solver.game.position import Decision, Position
from solver.game.restrictions import Without


class Model:
    """The lines that place exactly `len(placings)` more cards. It grows by a card or by a step at a time.

    A line may take more steps than the model has. From there on the model lets it place any card that is still in
    the game. So the model holds every legal line, and a solution is a legal line if `turns.over` holds.
    """

    def __init__(self, position: Position, budget: Budget, most: int, without: Without) -> None:
        self.position = position
        self.logic = Logic(budget)
        self.script = Script(self.logic, position.cards_left, most, without)
        self.turns = Turns(self.logic, position, self.script)
        self.placings: list[Placing] = []
        self.removals: list[list[Lit]] = []  # before each placing, whether each card laid so far is removed
        self.open_cells: list[dict[Cell, Lit]] = []  # after each placing, whether a tunnel runs into each cell
        self._maps = Maps(self.logic, position.table.cards)
        self._grid = Grid.of(self.logic, position.table)
        self._checked: set[tuple[int, Card]] = set()

    def add_card(self) -> None:
        number = len(self.placings)
        if self.placings:
            map_played = self._places(self.placings[-1], Kind.MAP)
            self.logic.clause(*self.open_cells[-1].values())  # else the game has ended, before any map takes effect
        else:
            map_played = constant(self.position.decision is Decision.MAP)
        grid, gone = self._maps.remove(self._grid, map_played)
        placing = Placing(grid, self.script.card(number), may_be_open(self.position, number))
        if Without.LOOP in self.script.without:
            placing.meets_one_mouth_only()
        self._maps.lay(placing)
        self.removals.append(gone)
        self.placings.append(placing)
        self._grid = placing.after
        reach = sorted(may_be_open(self.position, number + 1))
        self.open_cells.append({cell: placing.after.is_open(cell) for cell in reach})

    def add_steps(self, total: int) -> None:
        while len(self.turns.steps) < total:
            self.turns.add_step()

    def line(self) -> list[Lit]:
        """What must hold in any line that ends with the last card added."""
        for key, lit in self.script.no_fit.items():
            if key[0] < len(self.placings) and key not in self._checked:
                self._checked.add(key)
                self.placings[key[0]].fits_nowhere(key[1], lit)
        enough = self.logic.new()
        for card, copies in Counter(self.position.cards_left).items():
            self.logic.count(self._uses(card), 0, copies, when=enough)
        return [self.script.last[len(self.placings) - 1], enough]

    def won(self) -> list[Lit]:
        """What must hold as well if that card wins."""
        closed = [~lit for lit in self.open_cells[-1].values()]
        return [*closed, *map(self._on_table, self.position.mode.goals), self._can_close(0)]

    def goes_on(self) -> list[Lit]:
        """What must hold as well if a longer line wins."""
        spare = most_cards(self.position) - len(self.placings)
        holds = [self.logic.any_of(*self.open_cells[-1].values()), self._can_close(spare)]
        if not maps_to_come(self.position):
            holds += [~hole for hole in self._holes()]
        return [*holds, *map(self._still_in_game, self.position.mode.goals)]

    def _holes(self) -> list[Lit]:
        """For each cell, whether it is open after the last card and has no empty neighbour. No card fits there."""
        return [
            self.logic.all_of(is_open, *[self._grid.is_covered(neighbour(cell, side)) for side in DIRECTIONS])
            for cell, is_open in self.open_cells[-1].items()
        ]

    def _still_in_game(self, kind: Kind) -> Lit:
        """Such a card lies on the table, or one is neither placed nor set aside."""
        cards = [card for card in self.position.cards_left if card.kind is kind]
        to_come = self.logic.new()
        uses = [lit for card in dict.fromkeys(cards) for lit in self._uses(card)]
        self.logic.count([*uses, to_come], 0, len(cards))
        return self.logic.any_of(self._on_table(kind), to_come)

    def _uses(self, card: Card) -> list[Lit]:
        return [*[equals(placing.card, card) for placing in self.placings], *self.turns.set_aside(card)]

    def _can_close(self, spare: int) -> Lit:
        """After each card, enough are left to fill the open cells, unless a map may yet take their tunnels away.

        Colour the grid like a chessboard: a card covers one cell of each colour.
        """
        logic, holds = self.logic, self.logic.new()
        map_follows = constant(spare > 0 and maps_to_come(self.position) > 0)
        for to_come, (placing, cells) in enumerate(zip(self.placings[::-1], self.open_cells[::-1], strict=True), spare):
            if to_come:
                map_follows = logic.any_of(map_follows, self._places(placing, Kind.MAP))
            for colour in (0, 1):
                same_colour = [lit for cell, lit in cells.items() if sum(cell) % 2 == colour]
                logic.count(same_colour, 0, to_come, when=logic.all_of(holds, ~map_follows))
        return holds

    def _places(self, placing: Placing, kind: Kind) -> Lit:
        return self.logic.where(placing.card, lambda card: card.kind is kind)

    def _on_table(self, kind: Kind) -> Lit:
        given = [constant(place.card.kind is kind) for place in self.position.table.cards]
        placed = [self._places(placing, kind) for placing in self.placings]
        cards = zip([*given, *placed], self._maps.on_table, strict=True)
        return self.logic.any_of(*[self.logic.all_of(*both) for both in cards])
