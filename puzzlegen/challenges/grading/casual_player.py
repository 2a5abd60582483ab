"""A newcomer who keeps few tunnels open, looks no further, and sometimes slips."""

from fractions import Fraction

from puzzlegen.challenges.grading.frontier import Frontier
from puzzlegen.challenges.grading.grades import NARROW
from puzzlegen.challenges.grading.model_player import CERTAIN, Taste, chance_of_winning, follow_lines
from solver.game.cards import Kind
from solver.game.moves import Exchange
from solver.game.position import Mode, Position, Status

CARE = Fraction(9, 10)  # the share of moves that are no slip
BANDIDO_TUNNELS = 3  # what it expects that card to open; otherwise it would never place it
UNLIKELY = Fraction(1, 100)  # a line that is less likely than this is not followed


def may_win_often(position: Position, chance: Fraction) -> bool:
    """A quick look by compiled code, at a player who never slips and never makes a move that loses at once."""
    layers = follow_lines(Frontier(position), Taste(tunnel=1, no_bandido=BANDIDO_TUNNELS), NARROW)
    return Fraction(chance_of_winning(layers), CERTAIN) >= chance


def casual_chance(position: Position, reached: Fraction = Fraction(1)) -> Fraction:
    """At least how often this player wins, choosing at random among the moves that leave the fewest tunnels open.

    A slip counts as a loss, and so does getting stuck: a newcomer would not plan for an exchange.
    """
    if position.status is not Status.PLAYING:
        return reached if position.status is Status.WON else Fraction(0)
    moves = position.legal_moves()
    if reached < UNLIKELY or isinstance(moves[0], Exchange):
        return Fraction(0)
    choices = list(map(position.play, moves))
    fewest = min(map(_tunnels, choices))
    best = [after for after in choices if _tunnels(after) == fewest]
    return sum((casual_chance(after, reached * CARE / len(best)) for after in best), Fraction(0))


def _tunnels(position: Position) -> int:
    to_come = position.mode is Mode.LOVERS and not position.table.holds(Kind.BANDIDO)
    return position.table.open_tunnels + BANDIDO_TUNNELS * to_come
