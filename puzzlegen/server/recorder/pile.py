"""The pile as it was entered: from its first card on, whatever has been drawn since. So no edit of a move changes it.

Play cannot always go on down that list. Alarm5 may set aside cards that nobody saw, or meet a goal card and shuffle.
The list then has a break, None, and after it the cards that lay on top once the alarm had done its work.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from solver.game.cards import Card, Kind
from solver.game.position import ALARM5_CARDS, alarm5_shuffles

Pile: TypeAlias = tuple[Card | None, ...]


class Order(NamedTuple):
    """What play makes of an entered pile. It is the same whatever moves are made."""

    draws: dict[int, Card]  # by their place in the list
    set_aside: list[Card]
    unreached: list[Card] | None  # if the list needs a break at its end: the cards after its last alarm5

    @property
    def cards(self) -> list[Card]:
        """Each real card once, though the list names it again after a shuffle."""
        return [*self.draws.values(), *self.set_aside, *(self.unreached or ())]


def order_of(pile: Pile) -> Order:
    draws: dict[int, Card] = {}
    set_aside: list[Card] = []
    place = 0
    while place < len(pile):
        card, place = pile[place], place + 1
        if card is None:
            continue
        draws[place - 1] = card
        if card.kind is Kind.ALARM5:
            below = before_the_break(pile[place:])
            if len(below) >= ALARM5_CARDS and not alarm5_shuffles(below):
                set_aside += (below := below[:ALARM5_CARDS])
            elif place + len(below) == len(pile):
                return Order(draws, set_aside, list(below))
            place += len(below)
    return Order(draws, set_aside, None)


def before_the_break(pile: Pile) -> tuple[Card, ...]:
    return tuple(filter(None, takewhile(bool, pile)))


def pile_of_draws(draws: Sequence[Card]) -> Pile:
    pile = [each for card in draws for each in ([card, None] if card.kind is Kind.ALARM5 else [card])]
    return tuple(pile[:-1] if pile and pile[-1] is None else pile)
