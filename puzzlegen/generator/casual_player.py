"""A newcomer who keeps few tunnels open, looks no further, and sometimes slips."""

from solver.game.cards import Kind
from solver.game.moves import Exchange, Move, Place
from solver.game.position import Position, Status

CARE = 0.9  # the share of moves that are no slip
BANDIDO_TUNNELS = 3  # what it expects that card to open; otherwise it would never place it


def casual_chance(start: Position) -> float:
    """How often this player wins, choosing at random among the moves that leave the fewest tunnels open.

    A slip counts as a loss, and so does getting stuck: a newcomer would not plan for an exchange.
    """
    known: dict[object, float] = {}

    def chance(position: Position) -> float:
        if position.status is not Status.PLAYING:
            return float(position.status is Status.WON)
        key = frozenset(position.table.cards), position.players, position.pile, position.mover, position.decision
        if key not in known:
            moves = {move: _opened(position, move) for move in position.legal_moves() if not isinstance(move, Exchange)}
            fewest = min(moves.values(), default=0)
            best = [move for move, opened in moves.items() if opened == fewest]
            known[key] = sum(CARE * chance(position.play(move)) / len(best) for move in best)
        return known[key]

    return chance(start)


def _opened(position: Position, move: Move) -> int:
    """How many more tunnels are open after the move."""
    table = position.table
    if not isinstance(move, Place):
        return position.play(move).table.open_tunnels - table.open_tunnels
    met = sum(table.open_cells.get(cell, 0).bit_count() for cell in move.cells)
    return move.card.mouths - 2 * met - BANDIDO_TUNNELS * (move.card.kind is Kind.BANDIDO)
