"""The pile, as a tape that is read at its head and written at its tail.

Nothing on a tape ever moves, so a card that is drawn or buried costs few clauses. An alarm5 copies what it leaves of
the pile to a new tape.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from solver.engines.cpsat.logic import FALSE, Choice, Lit, Logic, equals, known
from solver.game.cards import ALARMS, GOAL_KINDS, Card, Kind
from solver.game.position import ALARM5_CARDS, Position
from solver.game.splitmix import SplitMix64


class Spot(NamedTuple):
    tape: int  # how many alarm5 came before
    number: int

    def next(self, moves_on: bool) -> "Spot":
        return Spot(self.tape, self.number + moves_on)


class Alarm5(NamedTuple):
    """The pile that an alarm5 meets, if it happens, and the size that it leaves."""

    happens: Lit
    head: Choice[Spot]
    size: Choice[int]
    size_after: Choice[int]


class Pile:
    """The pile after the steps so far. Each method moves it on, in the lines in which `when` holds."""

    def __init__(self, logic: Logic, position: Position, largest_hand: int) -> None:
        self.logic = logic
        self.size = known(len(position.pile))
        self.set_aside: dict[Card, list[Lit]] = defaultdict(list)
        self.unseen_shuffles: list[Lit] = []  # for each alarm5, whether it shuffles the pile with no seed
        self._position = position
        self._most = len(position.pile) + largest_hand  # an exchange buries before it draws
        self._tapes = 1 + sum(card.kind is Kind.ALARM5 for card in position.cards_left)
        self._head = known(Spot(0, 0))
        self._tail = known(Spot(0, len(position.pile)))
        self._written = {Spot(0, number): known(card) for number, card in enumerate(position.pile)}
        self._alarms: dict[int, Alarm5] = {}

    @property
    def is_empty(self) -> Lit:
        return equals(self.size, 0)

    def bury(self, card: dict[Card, Lit], when: Lit) -> None:
        if when == FALSE:
            return
        for spot, here in self._tail.items():
            self.logic.force(self._card_at(spot), card, when=self.logic.all_of(when, here))
        self._tail = self.logic.apply(Spot.next, self._tail, when)
        self.size = self.logic.apply(lambda size, more: self._possible(size + more), self.size, when)

    def draw(self, when: Lit) -> dict[Card, Lit]:
        """For each card, whether it is the one drawn."""
        if when == FALSE:
            return {}
        top = self._card_below(self._head, 0)
        self._head = self.logic.apply(Spot.next, self._head, when)
        self.size = self.logic.apply(lambda size, fewer: self._possible(size - fewer), self.size, when)
        return {card: self.logic.all_of(when, lit) for card, lit in top.items()}

    def apply_alarm5(self, when: Lit) -> None:
        """The pile goes on at the head of the next tape, which holds what the alarm leaves of it."""
        if when == FALSE:
            return
        logic, heads, tails, sizes = self.logic, [], [], []
        for tape in sorted({spot.tape for spot in self._head}):
            on_tape = {spot: lit for spot, lit in self._head.items() if spot.tape == tape}
            now = logic.all_of(when, logic.any_of(*on_tape.values()))
            if tape + 1 == self._tapes:
                logic.clause(~now)
                continue
            if tape not in self._alarms:
                self._alarms[tape] = self._alarm5(tape)
            alarm = self._alarms[tape]
            logic.clause(~now, alarm.happens)
            logic.force(alarm.head, on_tape, when=now)
            logic.force(alarm.size, self.size, when=now)
            heads.append((now, known(Spot(tape + 1, 0))))
            tails.append((now, {Spot(tape + 1, size): lit for size, lit in alarm.size_after.items()}))
            sizes.append((now, alarm.size_after))
        self._head = logic.select(heads, self._head)
        self._tail = logic.select(tails, self._tail)
        self.size = logic.select(sizes, self.size)

    def _alarm5(self, tape: int) -> Alarm5:
        """Whenever it comes, there is only one alarm5 to end a tape, so its effect is written only once."""
        logic = self.logic
        happens = logic.new()
        head = logic.choose(Spot(tape, number) for number in self._heads_at_alarm5(tape))
        size = logic.choose(range(self._most + 1))
        gone, spared = known(0), FALSE
        kept = []
        for depth in range(self._most):
            card = self._card_below(head, depth)
            present = logic.where(size, depth.__lt__)
            met = logic.all_of(present, ~equals(gone, ALARM5_CARDS))
            goal = logic.where(card, lambda each: each.kind in GOAL_KINDS)
            goes = logic.all_of(met, ~goal)
            spared = logic.any_of(spared, logic.all_of(met, goal))
            kept.append((logic.all_of(present, ~goes), gone, card))
            gone = logic.apply(lambda gone, goes: min(ALARM5_CARDS, gone + goes), gone, goes)
            for each, lit in card.items():
                self.set_aside[each].append(logic.all_of(happens, goes, lit))
        size_after = logic.apply(lambda size, gone: self._possible(size - gone), size, gone)
        seeded, unseen = (FALSE, spared) if self._position.reshuffle_seed is None else (spared, FALSE)
        shuffled = logic.select([(seeded, size_after)], known(0))  # how many cards the seed's shuffle covers
        for depth, (stays, gone_above, card) in enumerate(kept):
            rank = {depth - count: lit for count, lit in gone_above.items()}
            for number, lit in logic.apply(self._after_shuffle, rank, shuffled).items():
                copied = logic.all_of(happens, ~unseen, stays, lit)
                logic.force(self._card_at(Spot(tape + 1, number)), card, when=copied)
        if unseen != FALSE:
            self.unseen_shuffles.append(logic.all_of(happens, unseen))
            self._in_any_order([(stays, card) for stays, _, card in kept], tape + 1, size_after)
        return Alarm5(happens, head, size, size_after)

    def _in_any_order(self, kept: list[tuple[Lit, Choice[Card]]], tape: int, size: Choice[int]) -> None:
        """The solver may choose the shuffle, so what it cannot win is lost under every shuffle."""
        logic = self.logic
        new = [(logic.where(size, depth.__lt__), self._card_at(Spot(tape, depth))) for depth in range(self._most)]
        for card in dict.fromkeys(self._position.cards_left):
            sides = ((kept, 1), (new, -1))
            terms = [(logic.all_of(there, equals(one, card)), sign) for pile, sign in sides for there, one in pile]
            logic.linear(terms, 0, 0, when=self.unseen_shuffles[-1])

    def _heads_at_alarm5(self, tape: int) -> Iterable[int]:
        """An alarm is never buried, so it is among the cards that its tape began with."""
        position = self._position
        if tape:
            return range(1, self._most + 1)
        if position.alarm and position.alarm.kind is Kind.ALARM5:
            return [0]
        return [1 + [card.kind for card in position.pile].index(Kind.ALARM5)]

    def _after_shuffle(self, rank: int, size: int) -> int:
        return _shuffled(size, self._position.reshuffle_seed or 0).get(rank, rank)

    def _card_below(self, head: Choice[Spot], depth: int) -> Choice[Card]:
        *cases, (_, last) = [(lit, self._card_at(Spot(tape, number + depth))) for (tape, number), lit in head.items()]
        return self.logic.select(cases, last)

    def _card_at(self, spot: Spot) -> Choice[Card]:
        """A spot past the tail may hold any card: it is not read before it is written."""
        if spot not in self._written:
            cards = dict.fromkeys(self._position.cards_left)
            buried = [card for card in cards if card.kind not in ALARMS]
            self._written[spot] = self.logic.choose(cards if spot.tape or not buried else buried)
        return self._written[spot]

    def _possible(self, size: int) -> int | None:
        return size if 0 <= size <= self._most else None


@lru_cache(maxsize=256)
def _shuffled(size: int, seed: int) -> dict[int, int]:
    """Where the shuffle takes each card of a pile."""
    order = list(range(size))
    SplitMix64(seed).shuffle(order)
    return {before: after for after, before in enumerate(order)}
