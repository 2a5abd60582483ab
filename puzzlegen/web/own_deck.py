"""A real box may differ from the built-in deck, above all in which shapes carry the objects."""

from collections import Counter
from collections.abc import Iterable

from solver.game.cards import GOAL_KINDS, Card
from solver.game.errors import BandidaError


class OwnDeck:
    """A deck that is corrected as cards turn up that it does not list. It keeps its size and its objects."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = Counter(cards)
        self.surprises: list[Card] = []

    def admit(self, card: Card, unseen: Counter[Card]) -> Counter[Card]:
        """The unseen cards, changed if need be so that `card` is among them. The deck changes with them."""
        if unseen[card]:
            return unseen
        same_kind = next((other for other in unseen if other.kind is card.kind), None)
        if same_kind is None:
            raise BandidaError(f"{card} cannot be: in this mode the deck has no further {card.kind} card")
        shaped = (other for other in unseen if other[:2] == card[:2] and other.kind not in GOAL_KINDS)
        gone, come = Counter([same_kind]), Counter([card])
        if card.kind not in GOAL_KINDS and (same_shape := next(shaped, None)):
            # The two cards trade their objects, so the deck also keeps its shapes.
            gone[same_shape] += 1
            come[same_kind._replace(kind=same_shape.kind)] += 1
        self.cards = self.cards - gone + come
        self.surprises.append(card)
        return unseen - gone + come
