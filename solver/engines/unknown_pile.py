"""Verdicts on a game whose pile is known only as far as it was drawn. They hold for every order of the rest."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from solver.engines.replay import length_of_win
from solver.engines.result import Result, Verdict
from solver.game.cards import GOAL_KINDS, Card, Kind
from solver.game.moves import Move
from solver.game.position import ALARM5_CARDS, Position
from solver.game.unseen import UNKNOWN, RememberedPosition
from solver.reasons.losses import simple_reason

DEPENDS = "the rest of the pile is unknown, and no win was found that draws only known cards"


def solve_every_order(position: RememberedPosition, search: Callable[[Position], Result]) -> Result:
    """For a position in play. `search` solves an ordinary position."""
    if reason := simple_reason(position):  # it looks only at which cards may be left, never at their order
        return Result(
            verdict=Verdict.UNSOLVABLE,
            reason=reason.text,
            culprits=reason.culprits,
            at_least=position.placed + 1,
            engine="rules",
        )
    found = search(known_part(position))
    if found.verdict is not Verdict.SOLVABLE and _nothing_unknown_matters(position):
        return found
    found = replace(found, shortest=False, at_least=position.placed + 1, culprits=())
    if found.verdict is Verdict.SOLVABLE and length_of_sure_win(position, found.solution) is not None:
        return found
    return replace(found, verdict=Verdict.UNKNOWN, solution=(), cards=None, reason=DEPENDS)


def length_of_sure_win(position: Position, moves: Iterable[Move]) -> int | None:
    """Like `length_of_win`, but with an unknown pile the moves must win however the rest of it lies."""
    moves = tuple(moves)
    if isinstance(position, RememberedPosition):
        cautious = replace(position, coming=sure_draws(position))
        if length_of_win(cautious, moves) is None:
            return None
    return length_of_win(position, moves)


def known_part(position: RememberedPosition) -> Position:
    """An ordinary position whose pile ends where the remembered draws do."""
    pile = _known_top(position)
    # One blank keeps the last turn from ending on an empty pile.
    return position.with_pile((*pile, Card(*UNKNOWN)) if len(pile) < position.shuffled else (*pile, *position.under))


def sure_draws(position: RememberedPosition) -> tuple[Card, ...]:
    """The remembered draws that come in this order whatever is played.

    They end with an alarm5 that may meet a goal card and so shuffle the pile. The outcome of that shuffle depends on
    the size of the pile, and so on the exchanges before it: the draws after it are known only for the game as played.
    An alarm5 that is already drawn does no such harm, since no exchange can come before its shuffle any more.
    """
    goals = Counter(card for card in (*position.unseen, *position.under) if card.kind in GOAL_KINDS)
    left = position.shuffled - (ALARM5_CARDS if _alarm5_is_drawn(position) else 0)
    for count, card in enumerate(position.coming, 1):
        goals -= Counter([card])
        left -= 1
        if card.kind is Kind.ALARM5:
            left -= ALARM5_CARDS
            if goals or left < 0:  # past the shuffled cards it reaches exchanged ones, which may be goal cards
                return position.coming[:count]
    return position.coming


def _alarm5_is_drawn(position: Position) -> bool:
    return position.alarm is not None and position.alarm.kind is Kind.ALARM5


def _known_top(position: RememberedPosition) -> list[Card]:
    """The sure draws, with blanks for the cards that alarm5 takes between them."""
    blanks = [Card(*UNKNOWN)] * ALARM5_CARDS
    pile = blanks.copy() if _alarm5_is_drawn(position) else []
    for card in sure_draws(position):
        pile += [card, *blanks] if card.kind is Kind.ALARM5 else [card]
    return pile[: position.shuffled]


def _nothing_unknown_matters(position: RememberedPosition) -> bool:
    """Whether `known_part` plays just as the real pile does: each card that can be drawn is known, and stays put."""
    kinds = {card.kind for card in position.cards_left}
    may_be_shuffled = Kind.ALARM5 in kinds and not GOAL_KINDS.isdisjoint(kinds)
    return len(_known_top(position)) == position.shuffled and not may_be_shuffled
