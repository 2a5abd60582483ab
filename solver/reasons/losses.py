"""Why a game cannot be won, in words that a player can check at the table."""

from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

from solver.game.cards import Kind
from solver.game.grid import DIRECTIONS, Cell, cell_name, neighbour
from solver.game.position import Decision, Position
from solver.game.restrictions import Without
from solver.game.table import Table
from solver.reasons.supply import Supply, supply
from solver.words.english import counted, listed_cells

Slots: TypeAlias = set[frozenset[Cell]]  # the pairs of cells where some card that is left fits

_GOAL_NAMES = {Kind.LADDER: "the ladder", Kind.BANDIDO: "Bandido's card"}


class ReasonName(StrEnum):
    GOAL_GONE = "goal-gone"
    NO_ROOM_FOR_GOALS = "no-room-for-goals"
    GOAL_TOO_DEEP = "goal-too-deep"
    HOLE = "hole"  # an open cell with no empty neighbour
    DEAD_CELL = "dead-cell"  # an open cell that no card left fits
    TOO_FEW_CARDS = "too-few-cards"


class Reason(NamedTuple):
    cause: ReasonName
    text: str
    culprits: tuple[Cell, ...] = ()  # the cells that the text speaks of

    def to_json(self) -> dict[str, Any]:
        return {"cause": str(self.cause), "text": self.text, "culprits": list(map(cell_name, self.culprits))}


def simple_reason(position: Position, *, pile_seen: bool = True) -> Reason | None:
    """A plain cause why no win follows from a position that is still in play. It is a proof by itself.

    Unless `pile_seen`, it gives away nothing about the order of the pile.
    """
    left = supply(position, pile_seen=pile_seen)
    return _goal_reason(position, left) or (None if _map_may_help(position, left) else _table_reason(position, left))


def reason_for_loss(position: Position, without: Without = Without.NOTHING) -> Reason | None:
    """The plainest cause of a loss that an engine has proven, so it may say that no line gets round it."""
    left = supply(position)
    if reason := _goal_reason(position, left):
        return reason
    reason = _table_reason(position, left)
    if reason and _map_may_help(position, supply(position, without=without)):
        return reason._replace(text=f"{reason.text}, and no line with a map mends that")
    return reason


def goal_too_deep(position: Position) -> Reason | None:
    """The words for a loss in which the search has shown that a goal card is not drawn in time without exchanges."""
    depths = {card.kind: depth for depth, card in reversed(list(enumerate(position.pile, 1)))}
    buried = [(depths[kind], kind) for kind in _missing_goals(position) if kind in depths]
    if not buried:
        return None
    depth, kind = max(buried)
    return Reason(
        ReasonName.GOAL_TOO_DEEP,
        f"{_GOAL_NAMES[kind]} lies {depth} cards down the pile: too deep to be drawn and placed with only "
        f"{_more_cards(supply(position))}, and no line that digs for it by exchanges wins",
    )


def dead_cells(position: Position) -> set[Cell]:
    """The open cells that no card fits. More cards around a cell only take away from what fits there."""
    return _in_no_slot(position.table, _fitting_slots(position.table, supply(position)))


def _missing_goals(position: Position) -> list[Kind]:
    return [kind for kind in position.mode.goals if not position.table.holds(kind)]


def _goal_reason(position: Position, left: Supply) -> Reason | None:
    missing = _missing_goals(position)
    for kind in missing:
        if all(card.kind is not kind for card in position.cards_left):
            return Reason(ReasonName.GOAL_GONE, f"{_GOAL_NAMES[kind]} is not on the table, in a hand or in the pile")
    if len(missing) > left.placements:
        goals = "both goal cards" if len(missing) > 1 else _GOAL_NAMES[missing[0]]
        return Reason(
            ReasonName.NO_ROOM_FOR_GOALS, f"{goals} must still be placed, and only {_more_cards(left)} may be"
        )
    return None


def _map_may_help(position: Position, left: Supply) -> bool:
    """A map that is the last card removes nothing."""
    in_game = any(card.kind is Kind.MAP for card in left.cards)
    return position.decision is Decision.MAP or (in_game and left.placements > 1)


def _in_no_slot(table: Table, slots: Slots) -> set[Cell]:
    return set(table.open_cells).difference(*slots)


def _fitting_slots(table: Table, left: Supply) -> Slots:
    return {frozenset(place.cells) for card in set(left.cards) for place in table.placements(card)}


def _table_reason(position: Position, left: Supply) -> Reason | None:
    """It holds only while no card leaves the table."""
    slots = _fitting_slots(position.table, left)
    return _unfillable(position.table, slots) or _too_few_cards(position.table, slots, left)


def _unfillable(table: Table, slots: Slots) -> Reason | None:
    dead = sorted(_in_no_slot(table, slots))
    for cell in dead:
        if all(neighbour(cell, side) in table.mouths for side in DIRECTIONS):
            return Reason(
                ReasonName.HOLE, f"a tunnel runs into {cell_name(cell)}, a hole too small for any card", (cell,)
            )
    if not dead:
        return None
    return Reason(ReasonName.DEAD_CELL, f"no card that is left can ever fill {listed_cells(dead)}", tuple(dead))


def _too_few_cards(table: Table, slots: Slots, left: Supply) -> Reason | None:
    """Count open cells of which no card can cover two.

    Those are the cells that share no slot with another open cell, and of the rest, all of one chessboard colour: a
    card covers one cell of each colour.
    """
    open_cells = set(table.open_cells)
    paired = {cell for cells in slots if cells <= open_cells for cell in cells}
    colours = [{cell for cell in paired if sum(cell) % 2 == colour} for colour in (0, 1)]
    apart = sorted(open_cells - paired | max(colours, key=len))
    if len(apart) <= left.placements:
        return None
    text = f"the tunnels at {listed_cells(apart)} need a card each, and only {_more_cards(left)} can be placed"
    return Reason(ReasonName.TOO_FEW_CARDS, text, tuple(apart))


def _more_cards(left: Supply) -> str:
    return counted(left.placements, "more card")
