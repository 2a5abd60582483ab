"""Why a game cannot be won, in words a player can check at the table. Each reason here is a proof by itself."""

from typing import NamedTuple

from solver.game.cards import Card, Kind
from solver.game.grid import DIRECTIONS, Cell, cell_name, neighbour
from solver.game.position import Decision, Position
from solver.game.table import Table

_GOAL_NAMES = {Kind.LADDER: "the ladder", Kind.BANDIDO: "Bandido's card"}


class Reason(NamedTuple):
    text: str
    culprits: tuple[Cell, ...] = ()


def simple_reason(position: Position) -> Reason | None:
    """A plain cause why no win follows from a position that is still in play, if there is one."""
    if reason := _goal_gone(position) or _goal_out_of_reach(position):
        return reason
    if _map_may_help(position):
        return None
    fitting = _cells_by_placement(position.table, set(position.cards_left))
    return _dead_cells(position, fitting) or _too_few_cards(position, fitting)


def cards_allowed(position: Position) -> int:
    """How many more cards can be placed at most."""
    left = len(position.cards_left)
    return left if position.max_cards is None else min(left, position.max_cards - position.placed)


def _missing_goals(position: Position) -> list[Kind]:
    return [kind for kind in position.mode.goals if not position.table.holds(kind)]


def _goal_gone(position: Position) -> Reason | None:
    for kind in _missing_goals(position):
        if all(card.kind is not kind for card in position.cards_left):
            return Reason(f"{_GOAL_NAMES[kind]} is not on the table, in a hand or in the pile")
    return None


def _goal_out_of_reach(position: Position) -> Reason | None:
    missing = _missing_goals(position)
    if len(missing) > (allowed := cards_allowed(position)):
        return Reason(f"both goal cards must still be placed, and only {_cards(allowed)} may be")
    return None


def _map_may_help(position: Position) -> bool:
    """A map that is the last card removes nothing."""
    in_game = any(card.kind is Kind.MAP for card in position.cards_left)
    return position.decision is Decision.MAP or (in_game and cards_allowed(position) > 1)


def _cells_by_placement(table: Table, cards: set[Card]) -> set[frozenset[Cell]]:
    return {frozenset(place.cells) for card in cards for place in table.placements(card)}


def _dead_cells(position: Position, fitting: set[frozenset[Cell]]) -> Reason | None:
    """More cards around a cell only take away from what fits there."""
    table = position.table
    dead = sorted(set(table.open_cells).difference(*fitting))
    if not dead:
        return None
    if all(neighbour(dead[0], side) in table.mouths for side in DIRECTIONS):
        return Reason(f"a tunnel runs into {cell_name(dead[0])}, a hole too small for any card", (dead[0],))
    return Reason(f"no card that is left can ever fill {_cells(dead)}", tuple(dead))


def _too_few_cards(position: Position, fitting: set[frozenset[Cell]]) -> Reason | None:
    """Open cells of which no card can cover two: those without a partner, and the others of one chessboard colour."""
    open_cells = set(position.table.open_cells)
    paired = {cell for cells in fitting if cells <= open_cells for cell in cells}
    colours = [{cell for cell in paired if sum(cell) % 2 == colour} for colour in (0, 1)]
    apart = sorted(open_cells - paired | max(colours, key=len))
    if len(apart) <= (allowed := cards_allowed(position)):
        return None
    text = f"the tunnels at {_cells(apart)} need a card each, and only {_cards(allowed)} can still be placed"
    return Reason(text, tuple(apart))


def _cards(count: int) -> str:
    return "1 more card" if count == 1 else f"{count} more cards"


def _cells(cells: list[Cell]) -> str:
    names = list(map(cell_name, cells))
    return names[0] if len(names) == 1 else f"{'; '.join(names[:-1])} and {names[-1]}"
