"""Verdicts on a game whose pile is known only as far as it was drawn. They hold for every order of the rest."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from solver.budget import Budget
from solver.game.cards import Card, Kind
from solver.game.errors import IllegalMoveError
from solver.game.moves import Move
from solver.game.position import ALARM5_CARDS, Position, Status
from solver.game.unseen import UNKNOWN, RememberedPosition
from solver.result import Result, Verdict

DEPENDS = "the rest of the pile is unknown, and no win was found that draws only known cards"


def solve_every_order(position: RememberedPosition, budget: Budget, search: Callable[[Position], Result]) -> Result:
    """`search` solves an ordinary position within the budget. Only its wins count here, and only if they replay."""
    if position.status is Status.WON:
        cards = position.placed
        return Result(verdict=Verdict.SOLVABLE, cards=cards, shortest=True, at_least=cards, engine="rules")
    if position.status is Status.LOST:
        return Result(verdict=Verdict.UNSOLVABLE, reason=position.ending, at_least=position.placed, engine="rules")
    found = replace(search(known_part(position)), shortest=False, at_least=position.placed + 1, culprits=())
    if found.verdict is Verdict.SOLVABLE and wins(position, found.solution):
        return found
    return replace(found, verdict=Verdict.UNKNOWN, solution=(), cards=None, reason=DEPENDS)


def known_part(position: RememberedPosition) -> Position:
    """An ordinary position whose pile ends where the remembered draws do. It is for finding wins, never for proofs."""
    blank = Card(*UNKNOWN)
    pile: list[Card] = [blank] * ALARM5_CARDS if position.alarm and position.alarm.kind is Kind.ALARM5 else []
    for card in position.coming:
        pile += [card, *[blank] * ALARM5_CARDS] if card.kind is Kind.ALARM5 else [card]
    pile = pile[: position.shuffled]
    # One blank keeps the last turn from ending on an empty pile.
    return position.with_pile((*pile, blank) if len(pile) < position.shuffled else (*pile, *position.under))


def wins(position: Position, moves: Iterable[Move]) -> bool:
    """Whether the reference rules accept the moves as a win."""
    try:
        for move in moves:
            position = position.play(move)
    except IllegalMoveError:
        return False
    return position.status is Status.WON
