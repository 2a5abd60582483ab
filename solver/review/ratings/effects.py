"""What a move did, in facts that a player can check at the table."""

from collections import Counter
from typing import NamedTuple

from solver.game.cards import Card
from solver.game.grid import DIRECTIONS, Cell, cell_name, neighbour
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove
from solver.game.position import Position
from solver.game.table import Table
from solver.reasons.losses import dead_cells

MOST_FACTS = 2


class Effect(NamedTuple):
    text: str  # it follows the word "it"
    dead: tuple[Cell, ...]  # the cells that the move left with no card to fit
    taken: tuple[Cell, ...]  # those that it covered and that the win needs for another card


def effect(before: Position, move: Move, after: Position, win: tuple[Move, ...]) -> Effect:
    """`win` is a win from before the move."""
    dead = tuple(sorted(dead_cells(after) - dead_cells(before)))
    lesser = _tunnels_fact(before, after), _card_fact(before, move, win), _place_fact(move, win)
    facts = [_dead_cell_fact(after, move, dead[0])] if dead else list(filter(None, lesser))
    return Effect(", and ".join(facts[:MOST_FACTS]) or _choice_fact(before, move, win[0]), dead, _taken(move, win)[:1])


def _choice_fact(before: Position, move: Move, better: Move) -> str:
    match move, better:
        case Remove(), Remove():
            stayed = set(before.removed_by(better)) - set(before.removed_by(move))
            return f"left {min(stayed)} on the table, which the win removes"
        case ((Exchange() | Discard()), (Exchange() | Discard())):
            if kept := Counter(named_cards(better)) - Counter(named_cards(move)):
                return f"kept {min(kept)}, which the win gives up"
            return "put other cards under the pile than the win, or in another order"
        case Place(), Pass():
            return "placed a card where the win passes"
    return f"laid a card on other cells than the win, which starts with {better}"


def _dead_cell_fact(after: Position, move: Move, cell: Cell) -> str:
    if all(neighbour(cell, side) in after.table.mouths for side in DIRECTIONS):
        return f"left a tunnel running into {cell_name(cell)}, a hole too small for any card"
    spent = named_cards(move)
    if any(cell in place.cells for card in spent for place in after.table.placements(card)):
        return f"used up the last card that fits {cell_name(cell)}"
    return f"left {cell_name(cell)} needing a card that is no longer in the game"


def _tunnels_fact(before: Position, after: Position) -> str | None:
    was, now = before.table.open_tunnels, after.table.open_tunnels
    if not now:
        return "closed the last tunnel too soon"
    return f"raised the open tunnels from {was} to {now}" if now > was else None


def _card_fact(before: Position, move: Move, win: tuple[Move, ...]) -> str | None:
    better = win[0]
    if isinstance(move, Pass) and isinstance(better, Place):
        return f"passed up {better}"
    if isinstance(move, Place) and isinstance(better, Place) and move.card == better.card and move not in win:
        return (
            f"laid the right card {'the wrong way round' if {*move.cells} == {*better.cells} else 'in the wrong place'}"
        )
    for card in named_cards(move):
        wanted = [place for place in win if isinstance(place, Place) and place.card.in_hand == card]
        none_to_spare = isinstance(move, Exchange) or len(wanted) >= before.cards_left.count(card)
        if wanted and move not in wanted and none_to_spare:
            verb = {Exchange: "exchanged", Discard: "discarded"}.get(type(move), "used")
            return f"{verb} {card}, which the win lays on {' and '.join(map(cell_name, wanted[0].cells))}"
    return None


def _place_fact(move: Move, win: tuple[Move, ...]) -> str | None:
    if not isinstance(move, Place):
        return None
    if move in win:
        return "came too early: the win lays this card there later"
    for cell in _taken(move, win):
        wanted = next(place for place in win if isinstance(place, Place) and cell in place.cells)
        return f"covered {cell_name(cell)}, where the win lays {wanted if wanted.card == move.card else wanted.card}"
    return None


def _taken(move: Move, win: tuple[Move, ...]) -> tuple[Cell, ...]:
    if not isinstance(move, Place) or move in win:
        return ()
    return tuple(cell for place in win if isinstance(place, Place) for cell in place.cells if cell in move.cells)


def named_cards(move: Move) -> tuple[Card, ...]:
    """The cards that a move takes from a hand, or the alarm that it places."""
    if isinstance(move, Place | Discard):
        return (move.card.in_hand,)
    return move.cards if isinstance(move, Exchange) else ()


def table_after(before: Position, move: Move) -> Table:
    """Unlike `play` this draws no card, so it also serves for a move whose draws nobody knows."""
    if isinstance(move, Remove):
        return before.table.without(before.removed_by(move))
    return before.table.lay(move) if isinstance(move, Place) else before.table
