"""Old names, until the review has stopped using them."""

from solver.engines.replay import length_of_win as length_of_sure_win
from solver.game.cards import Card
from solver.game.position import Position
from solver.game.unseen import RememberedPosition

__all__ = ["known_part", "length_of_sure_win", "sure_draws"]


def known_part(position: Position) -> Position:
    return position.known_part()


def sure_draws(position: RememberedPosition) -> tuple[Card, ...]:
    return position.sure_draws
