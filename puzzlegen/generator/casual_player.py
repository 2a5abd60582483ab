"""A newcomer who keeps few tunnels open, looks no further, and sometimes slips."""

from collections.abc import Sequence

from solver.game.cards import Kind
from solver.game.moves import Discard, Move, Place
from solver.game.position import Position, Status

CARE = 0.9  # the share of moves that are no slip
BANDIDO_TUNNELS = 3  # what it expects that card to open; otherwise it would never place it


def casual_chance(start: Position, answer: Sequence[Move]) -> float:
    """How often this player lays the answer's table, choosing at random among the moves that open the fewest tunnels.

    A slip counts as a loss. So do an exchange and a map, for which a newcomer would not plan.
    """
    right = {frozenset(move.halves) for move in answer if isinstance(move, Place)}
    known: dict[object, float] = {}

    def chance(position: Position) -> float:
        if position.status is not Status.PLAYING:
            return float(position.status is Status.WON)
        key = frozenset(position.table.cards), position.players, position.pile, position.mover, position.decision
        if key not in known:
            best = _best_moves(position)
            good = (move for move in best if isinstance(move, Discard) or frozenset(move.halves) in right)
            known[key] = sum(CARE * chance(position.play(move)) / len(best) for move in good)
        return known[key]

    return chance(start)


def _best_moves(position: Position) -> list[Place | Discard]:
    def opened(move: Place | Discard) -> int:
        if isinstance(move, Discard):
            return 0
        met = sum(position.table.open_cells.get(cell, 0).bit_count() for cell in move.cells)
        return move.card.mouths - 2 * met - BANDIDO_TUNNELS * (move.card.kind is Kind.BANDIDO)

    moves = [move for move in position.legal_moves() if isinstance(move, Place | Discard)]
    fewest = min(map(opened, moves), default=0)
    return [move for move in moves if opened(move) == fewest]
