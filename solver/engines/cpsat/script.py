"""All that the turns and the table know of each other: the cards in the order placed, and what fits in between."""

from collections.abc import Iterable

from solver.engines.cpsat.logic import FALSE, Choice, Lit, Logic
from solver.game.cards import Card, Kind
from solver.game.restrictions import Without


class Script:
    """Placements are numbered from 0, and there are at most `most` of them, each of one of `cards`.

    No card is placed that `without` bans.
    """

    def __init__(self, logic: Logic, cards: Iterable[Card], most: int, without: Without) -> None:
        self.logic = logic
        self.most = most
        self.without = without
        self.last = logic.choose(range(most))  # the placement that ends the line
        self.no_fit: dict[tuple[int, Card], Lit] = {}  # the shape fits nowhere before this placement
        self._among = [card for card in dict.fromkeys(cards) if not without.bans(card.kind)]
        self._cards: dict[int, Choice[Card]] = {}

    def card(self, number: int) -> Choice[Card]:
        if number not in self._cards:
            self._cards[number] = self.logic.choose(self._among)
        return self._cards[number]

    def is_last(self, number: Choice[int]) -> Lit:
        return self.logic.any_of(*[self.logic.all_of(lit, self.last[value]) for value, lit in number.items()])

    def places(self, card: dict[Card, Lit], number: Choice[int], when: Lit) -> None:
        for value, lit in number.items():
            self.logic.force(self.card(value), card, when=self.logic.all_of(when, lit))

    def fits_nowhere(self, card: Card, number: Choice[int], cases: Iterable[tuple[Lit, ...]]) -> None:
        """In each of the cases, where all its literals hold, the card fits nowhere before this placement."""
        if not (possible := [case for case in cases if FALSE not in case]):
            return
        now = self.logic.new()
        for case in possible:
            self.logic.clause(now, *[~lit for lit in case])
        shape = card if card.kind is Kind.BANDIDO else card._replace(kind=Kind.PLAIN)
        for value, lit in number.items():
            if (value, shape) not in self.no_fit:
                self.no_fit[value, shape] = self.logic.new()
            self.logic.clause(~now, ~lit, self.no_fit[value, shape])
