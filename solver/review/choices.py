"""What a player could choose from, and what a move leaves before anything is drawn."""

from itertools import islice

from solver.game.cards import Card
from solver.game.moves import Discard, Exchange, Move, Place, Remove
from solver.game.position import Decision, Position
from solver.game.table import Table
from solver.game.tunnels import MAP_REMOVES, cut_off


def is_forced(position: Position) -> bool:
    """Whether there is just one legal move."""
    if position.decision is Decision.MAP:
        # Its choices may be thousands. Each card that can go by itself is in one of them, so four make two choices.
        loose = (place for place in position.table.cards[:0:-1] if not cut_off(position.table, [place]))
        if len(list(islice(loose, MAP_REMOVES + 1))) > MAP_REMOVES:
            return False
    return len(position.legal_moves()) == 1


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
