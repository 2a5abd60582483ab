"""Why a game cannot be won, in words that a player can check at the table."""

from typing import NamedTuple, TypeAlias

from solver.core.supply import supply
from solver.game.cards import Kind
from solver.game.grid import DIRECTIONS, Cell, cell_name, neighbour
from solver.game.position import Decision, Position
from solver.game.table import Table

Slots: TypeAlias = set[frozenset[Cell]]  # the pairs of cells where some card that is left fits

_GOAL_NAMES = {Kind.LADDER: "the ladder", Kind.BANDIDO: "Bandido's card"}


class Reason(NamedTuple):
    text: str
    culprits: tuple[Cell, ...] = ()


def simple_reason(position: Position) -> Reason | None:
    """A plain cause why no win follows from a position that is still in play. It is a proof by itself."""
    return _goal_reason(position) or (None if _map_may_help(position) else _table_reason(position))


def reason_for_loss(position: Position) -> Reason | None:
    """The plainest cause of a loss that an engine has proven, so it may say that no line gets round it."""
    if reason := simple_reason(position):
        return reason
    if _map_may_help(position) and (reason := _table_reason(position)):
        return Reason(f"{reason.text}, and no line with a map mends that", reason.culprits)
    return None


def goal_too_deep(position: Position) -> Reason | None:
    """The words for a loss in which the search has shown that a goal card is not drawn in time without exchanges."""
    depths = {card.kind: depth for depth, card in reversed(list(enumerate(position.pile, 1)))}
    buried = [(depths[kind], kind) for kind in _missing_goals(position) if kind in depths]
    if buried:
        depth, kind = max(buried)
        return Reason(
            f"{_GOAL_NAMES[kind]} lies {depth} cards down the pile: too deep to be drawn and placed with only "
            f"{_cards(supply(position).placements)}, and no line that digs for it by exchanges wins"
        )
    return None


def _missing_goals(position: Position) -> list[Kind]:
    return [kind for kind in position.mode.goals if not position.table.holds(kind)]


def _goal_reason(position: Position) -> Reason | None:
    missing, allowed = _missing_goals(position), supply(position).placements
    for kind in missing:
        if all(card.kind is not kind for card in position.cards_left):
            return Reason(f"{_GOAL_NAMES[kind]} is not on the table, in a hand or in the pile")
    if len(missing) > allowed:
        return Reason(f"both goal cards must still be placed, and only {_cards(allowed)} may be")
    return None


def _map_may_help(position: Position) -> bool:
    """A map that is the last card removes nothing."""
    left = supply(position)
    in_game = any(card.kind is Kind.MAP for card in left.cards)
    return position.decision is Decision.MAP or (in_game and left.placements > 1)


def dead_cells(position: Position) -> set[Cell]:
    """The open cells that no card fits. More cards around a cell only take away from what fits there."""
    return _in_no_slot(position.table, _fitting_slots(position))


def _in_no_slot(table: Table, slots: Slots) -> set[Cell]:
    return set(table.open_cells).difference(*slots)


def _fitting_slots(position: Position) -> Slots:
    cards = set(supply(position).cards)
    return {frozenset(place.cells) for card in cards for place in position.table.placements(card)}


def _table_reason(position: Position) -> Reason | None:
    slots = _fitting_slots(position)
    return _unfillable(position.table, slots) or _too_few_cards(position, slots)


def _unfillable(table: Table, slots: Slots) -> Reason | None:
    dead = sorted(_in_no_slot(table, slots))
    for cell in dead:
        if all(neighbour(cell, side) in table.mouths for side in DIRECTIONS):
            return Reason(f"a tunnel runs into {cell_name(cell)}, a hole too small for any card", (cell,))
    return Reason(f"no card that is left can ever fill {_cells(dead)}", tuple(dead)) if dead else None


def _too_few_cards(position: Position, slots: Slots) -> Reason | None:
    """Open cells of which no card can cover two: those without a partner, and the others of one chessboard colour."""
    open_cells, allowed = set(position.table.open_cells), supply(position).placements
    paired = {cell for cells in slots if cells <= open_cells for cell in cells}
    colours = [{cell for cell in paired if sum(cell) % 2 == colour} for colour in (0, 1)]
    apart = sorted(open_cells - paired | max(colours, key=len))
    if len(apart) <= allowed:
        return None
    text = f"the tunnels at {_cells(apart)} need a card each, and only {_cards(allowed)} can be placed"
    return Reason(text, tuple(apart))


def _cards(count: int) -> str:
    return "1 more card" if count == 1 else f"{count} more cards"


def _cells(cells: list[Cell]) -> str:
    names = list(map(cell_name, cells))
    return names[0] if len(names) == 1 else f"{'; '.join(names[:-1])} and {names[-1]}"
