"""One player: the cards in their hand, and what decides how many they draw."""

from collections import Counter
from typing import NamedTuple

from solver.engines.cpsat.logic import FALSE, Choice, Lit, Logic, equals, known
from solver.game.cards import ALARMS, Card, Kind
from solver.game.position import HAND_LIMIT, Player


class Gear(NamedTuple):
    """What objects and alarms have done to a player. A turn ends with at most one object waiting."""

    limit: int
    shovelling: bool
    waiting: Kind | None

    def with_object(self, backpack: bool, shovel: bool) -> "Gear":
        return self._replace(waiting=Kind.BACKPACK if backpack else Kind.SHOVEL if shovel else self.waiting)

    def taking_hold(self, now: bool) -> "Gear":
        if not now or not self.waiting:
            return self
        if self.waiting is Kind.BACKPACK:
            return Gear(self.limit + 1, self.shovelling, None)
        return Gear(min(self.limit, HAND_LIMIT), True, None)

    def after_alarm1(self, now: bool) -> "Gear":
        return self._replace(limit=max(1, self.limit - now))

    def owed(self, held: int) -> int:
        """How many cards the player draws at the end of a turn."""
        if self.shovelling:
            return 0 if held else HAND_LIMIT
        return max(0, self.limit - held)

    def after_refill(self, empty_handed: bool) -> "Gear":
        return self._replace(shovelling=self.shovelling and not empty_handed)


class Seat:
    """A player after the steps so far. Each method moves them on."""

    def __init__(self, logic: Logic, player: Player, copies: Counter[Card], highest_limit: int) -> None:
        self.logic = logic
        self.size = known(len(player.hand))
        self.gear = known(Gear(player.limit, player.shovelling, next(iter(player.waiting), None)))
        self._held = {card: known(player.hand.count(card)) for card in copies if card.kind not in ALARMS}
        self._copies = copies
        self._highest_limit = highest_limit
        self._largest = max(highest_limit, len(player.hand))

    @property
    def is_empty(self) -> Lit:
        return equals(self.size, 0)

    @property
    def holds(self) -> dict[Card, Lit]:
        return {card: ~equals(count, 0) for card, count in self._held.items() if list(count) != [0]}

    def give(self, when: Lit) -> dict[Card, Lit]:
        """The player gives up one card of their choice. For each card, whether it is that one."""
        if when == FALSE:
            return {}
        given = {card: self.logic.new() for card in self.holds}
        self.logic.at_most_one([~when, *given.values()])
        self.logic.clause(~when, *given.values())
        self._change(given, when, -1)
        return given

    def take(self, drawn: dict[Card, Lit], turn: Lit, kept: Lit) -> None:
        """If it is this player's turn and the card is to be kept, it goes into their hand."""
        if turn != FALSE:
            taken = {card: self.logic.all_of(turn, lit) for card, lit in drawn.items() if card in self._held}
            self._change(taken, self.logic.all_of(turn, kept), 1)

    def take_hold(self, when: Lit) -> None:
        def within_reach(gear: Gear, now: bool) -> Gear | None:
            after = gear.taking_hold(now)
            return after if after.limit <= self._highest_limit else None

        self.gear = self.logic.apply(within_reach, self.gear, when)

    def _change(self, cards: dict[Card, Lit], any_card: Lit, by: int) -> None:
        for card, lit in cards.items():
            self._held[card] = self._added(self._held[card], lit, by, min(self._copies[card], self._largest))
        self.size = self._added(self.size, any_card, by, self._largest)

    def _added(self, number: Choice[int], when: Lit, by: int, most: int) -> Choice[int]:
        return self.logic.apply(lambda old, now: new if 0 <= (new := old + by * now) <= most else None, number, when)
