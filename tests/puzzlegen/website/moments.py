"""Moments from the reference games at which each kind of decision comes up."""

from functools import cache

from solver.files.game_file import from_json
from solver.game.cards import Kind
from solver.game.moves import Exchange, Pass, Place
from solver.game.position import Decision
from tests.reference import rows


def _bandido(exits):
    def both_sides_fit(position, move):
        if not (isinstance(move, Place) and move.card.kind is Kind.BANDIDO and move.card.mouths == exits):
            return False
        return len({place.card for place in position.table.placements(move.card.in_hand)}) == 2

    return both_sides_fit


DECISIONS = {
    "exchange": lambda position, move: isinstance(move, Exchange) and len(set(move.cards)) > 1,
    "pass": lambda position, move: isinstance(move, Pass) and position.decision is Decision.AFTER_EXCHANGE,
    "map": lambda position, move: position.decision is Decision.MAP and len(position.table.cards) > 6,
    "discard": lambda position, move: position.decision is Decision.DISCARD and position.mover != position.turn,
    "bandido-5": _bandido(5),
}


@cache
def moment(decision):
    """A game up to such a decision, and the move that was made there."""
    for row in rows("traces"):
        game = from_json(row)
        for count, (position, move) in enumerate(zip(game.positions(), game.moves, strict=False)):
            if count < 25 and DECISIONS[decision](position, move):
                return game.after(count), move
    raise AssertionError(f"no reference game has this decision: {decision}")
