"""A real box may differ from the deck that was chosen for it, above all in which shapes carry the objects."""

from collections import Counter
from collections.abc import Iterable

from solver.game.cards import GOAL_KINDS, Card, Kind
from solver.game.decks import STANDARD_GOAL_CARDS, Deck
from solver.game.position import Mode


class Box:
    """A deck whose cards are seen one by one, and which is corrected when one turns up that it lacks."""

    def __init__(self, deck: Deck, mode: Mode, recorded: Iterable[Card]) -> None:
        """A correction never gives up a card that is among the `recorded` ones, which would then be blamed too."""
        self.cards = Counter(deck.cards_for(mode))
        self.unseen = self.cards.copy()
        self.surprises: list[Card] = []
        self.of_other_modes = Counter(deck.cards_for(Mode.LOVERS)) - self.cards
        self._recorded = Counter(recorded)

    def see(self, card: Card) -> None:
        if not self.unseen[card]:
            self._admit(card)
        self.unseen -= Counter([card])

    def counts(self) -> dict[str, int]:
        """The corrected deck as a deck file holds it, for every mode."""
        cards = self.cards + self.of_other_modes
        for kind, standard in STANDARD_GOAL_CARDS.items():
            if [card for card in cards.elements() if card.kind is kind] == [standard]:
                del cards[standard]  # the mode adds it
        return dict(sorted((str(card), count) for card, count in cards.items()))

    def _admit(self, card: Card) -> None:
        """Change as little as may be: the deck keeps its shapes, its objects and its size wherever it can."""
        spare = sorted(self.unseen & (self.cards - self._recorded))
        same_kind = next((other for other in spare if other.kind is card.kind), None)
        shaped = (other for other in spare if other[:2] == card[:2] and GOAL_KINDS.isdisjoint([card.kind, other.kind]))
        same_shape = next(shaped, None)
        gone, come = Counter(filter(None, [same_kind])), Counter([card])
        if same_kind and same_shape:  # the two cards trade their objects
            gone[same_shape] += 1
            come[same_kind._replace(kind=same_shape.kind)] += 1
        elif same_shape and same_shape.kind is Kind.PLAIN:  # a further object, on a card that was thought to be plain
            gone[same_shape] += 1
        self.cards = self.cards - gone + come
        self.unseen = self.unseen - gone + come
        self.surprises.append(card)
