"""The course of the game: whose turn it is, and which cards they hold, place, exchange and draw.

It goes in steps. In each, at most one card is placed or buried, and then at most one is drawn. So a plain turn is one
step. Of the table it knows only what `Script` says.
"""

from collections import Counter, defaultdict
from enum import Enum, auto
from typing import NamedTuple

from solver.engines.cpsat.hands import Gear, Seat
from solver.engines.cpsat.logic import FALSE, Choice, Lit, Logic, constant, equals, known
from solver.engines.cpsat.pile import Pile
from solver.engines.cpsat.script import Script
from solver.game.cards import ALARMS, Card, Kind
from solver.game.position import HAND_LIMIT, Position
from solver.game.restrictions import Without


class Phase(Enum):
    """What a step begins with."""

    TURN = auto()
    DYNAMITE = auto()
    BURY = auto()  # another card of the same exchange
    AFTER_EXCHANGE = auto()
    ALARM = auto()
    DRAW = auto()
    MAP = auto()  # this and the next only in a first step: later they are part of the step that places the card
    DISCARD = auto()
    OVER = auto()


class Step(NamedTuple):
    """What happens in a step: enough to read its moves from a solution."""

    phase: Choice[Phase]
    turn: Choice[int]
    places: Lit
    buries: Lit
    buries_more: Lit
    given: list[dict[Card, Lit]]  # by each player: placed, buried or discarded


class Turns:
    """The game after the steps so far."""

    def __init__(self, logic: Logic, position: Position, script: Script) -> None:
        self.logic = logic
        self.steps: list[Step] = []
        self._position = position
        self._script = script
        copies = Counter(position.cards_left)
        backpacks = sum(card.kind is Kind.BACKPACK for card in position.cards_left)
        limits = [max(HAND_LIMIT, player.limit) + len(player.waiting) + backpacks for player in position.players]
        self._largest_hand = max(*limits, *map(len, position.hands), position.draw_to)
        self._seats = [
            Seat(logic, player, copies, max(limit, position.draw_to))
            for player, limit in zip(position.players, limits, strict=True)
        ]
        self._pile = Pile(logic, position, self._largest_hand)
        self._phase = known(Phase[position.decision.name])
        self._turn = known(position.turn)
        self._placed = known(0)
        self._alarm = {position.alarm: constant(True)} if position.alarm else {}
        self._exchanging = constant(position.exchanging)
        held = len(position.hands[position.turn]) - (position.turn in position.discarders)
        self._owed = known(max(0, position.draw_to - held))  # cards that the current draw still lacks
        self._set_aside: dict[Card, list[Lit]] = defaultdict(list)

    @property
    def over(self) -> Lit:
        """Whether the script's last card has been placed."""
        return self._in(Phase.OVER)

    @property
    def no_unseen_shuffle(self) -> list[Lit]:
        return [~lit for lit in self._pile.unseen_shuffles]

    def set_aside(self, card: Card) -> list[Lit]:
        """Each way in which a copy of the card may have left the game without being placed."""
        return [*self._set_aside[card], *self._pile.set_aside[card]]

    def add_step(self) -> None:
        logic = self.logic
        places, buries, declines = self._choose_action()
        ends = logic.all_of(places, self._script.is_last(self._placed))
        alarm1, alarm5 = (logic.all_of(self._is_kind(self._alarm, kind), ~ends) for kind in (Kind.ALARM1, Kind.ALARM5))
        from_hand = logic.all_of(places, ~self._in(Phase.ALARM))
        stays_short = self._alarm1_shortens_the_draw(alarm1)

        held, placed = [seat.holds for seat in self._seats], self._placed
        given = self._give_up_cards(logic.any_of(from_hand, buries), alarm1)
        buries_more = self._buries_more(buries)
        self.steps.append(Step(self._phase, self._turn, places, buries, buries_more, given))
        moved = {card: logic.any_of(*[cards.get(card, FALSE) for cards in given]) for cards in given for card in cards}
        self._follow_the_script(moved, places, from_hand, declines)
        self._do_without_themes(buries, logic.all_of(from_hand, self._is_kind(moved, Kind.LADDER)), held, placed)
        self._pile.bury(moved, buries)
        self._pile.apply_alarm5(alarm5)

        goes_on = logic.all_of(from_hand, ~ends)
        dynamite = logic.all_of(goes_on, self._is_kind(moved, Kind.DYNAMITE))
        refills = logic.any_of(
            logic.all_of(goes_on, ~dynamite), logic.all_of(declines, ~self._in(Phase.ALARM)), self._in(Phase.MAP)
        )
        self._owed = logic.apply(self._owed_after, self._owed, buries, stays_short)
        self._use_objects(moved, goes_on, alarm1)
        self._refill(refills)
        self._exchanging = logic.any_of(self._exchanging, buries)
        draws_on = logic.all_of(~ends, ~dynamite, ~buries_more, ~self.over)
        alarm, done = self._draw(draws_on)
        exchanged = logic.all_of(done, self._exchanging)
        turn_ends = logic.all_of(done, ~self._exchanging)
        self._exchanging = logic.all_of(self._exchanging, ~done)
        self._end_turn(turn_ends)
        phases = {
            Phase.OVER: logic.any_of(ends, self.over),
            Phase.DYNAMITE: dynamite,
            Phase.BURY: buries_more,
            Phase.ALARM: alarm,
            Phase.AFTER_EXCHANGE: exchanged,
            Phase.TURN: turn_ends,
            Phase.DRAW: logic.all_of(draws_on, ~alarm, ~done),
        }
        self._phase = {phase: lit for phase, lit in phases.items() if lit != FALSE}
        logic.at_most_one(self._phase.values())

    def _choose_action(self) -> tuple[Lit, Lit, Lit]:
        """Place, bury or decline. Only after an exchange may a player decline while a card fits."""
        logic, at_turn = self.logic, self._in(Phase.TURN)
        may_place = self._in(Phase.TURN, Phase.DYNAMITE, Phase.AFTER_EXCHANGE, Phase.ALARM)
        places = logic.all_of(may_place, logic.new())
        empty_handed = self._of_mover([seat.is_empty for seat in self._seats])
        begins_exchange = logic.all_of(at_turn, ~places, ~empty_handed, ~self._pile.is_empty)
        stuck = logic.all_of(self._in(Phase.TURN, Phase.DYNAMITE), ~places)
        needs_no_fit: dict[Card, list[tuple[Lit, ...]]] = defaultdict(list)
        for number, seat in enumerate(self._seats):
            for card, held in seat.holds.items():
                needs_no_fit[card].append((stuck, equals(self._turn, number), held))
        for card, drawn in self._alarm.items():
            needs_no_fit[card].append((drawn, ~places))
        for card, cases in needs_no_fit.items():
            self._script.fits_nowhere(card, self._placed, cases)
        buries = logic.any_of(begins_exchange, self._in(Phase.BURY))
        return places, buries, logic.all_of(may_place, ~places, ~begins_exchange)

    def _buries_more(self, buries: Lit) -> Lit:
        """Whether the exchange goes on, now that this step's card has left the hand."""
        if not self._position.rules.exchange_whole_hand:
            return self.logic.all_of(buries, self.logic.new())
        return self.logic.all_of(buries, ~self._of_mover([seat.is_empty for seat in self._seats]))

    def _do_without_themes(
        self, buries: Lit, places_ladder: Lit, held: list[dict[Card, Lit]], placed: Choice[int]
    ) -> None:
        """The themes that are about the course of a turn. `held` and `placed` are from before this step."""
        if Without.EXCHANGE in self._script.without:
            self.logic.clause(~buries)
        if Without.HOLD_LADDER in self._script.without:
            chooses = self._in(Phase.TURN, Phase.DYNAMITE, Phase.AFTER_EXCHANGE)
            for number, hand in enumerate(held):
                for card, holds in hand.items():
                    if card.kind is Kind.LADDER:
                        keeps_it = (chooses, equals(self._turn, number), holds, ~places_ladder)
                        self._script.fits_nowhere(card, placed, [keeps_it])

    def _alarm1_shortens_the_draw(self, alarm1: Lit) -> Lit:
        """The draw aims for one card less. That changes what it lacks only if the drawer has none to discard."""
        return self.logic.all_of(alarm1, self._of_mover([seat.is_empty for seat in self._seats]))

    def _owed_after(self, owed: int, buries: bool, shortened: bool) -> int | None:
        owed = max(1, owed - 1) if shortened else owed + buries
        return owed if owed <= self._largest_hand else None

    def _give_up_cards(self, mover_gives: Lit, alarm1: Lit) -> list[dict[Card, Lit]]:
        logic, given = self.logic, []
        for number, seat in enumerate(self._seats):
            asked = self._in(Phase.DISCARD) if number in self._position.discarders else FALSE
            discards = logic.any_of(asked, logic.all_of(alarm1, ~seat.is_empty))
            given.append(seat.give(logic.any_of(discards, logic.all_of(mover_gives, equals(self._turn, number)))))
            for card, lit in given[-1].items():
                self._set_aside[card].append(logic.all_of(discards, lit))
        return given

    def _follow_the_script(self, moved: dict[Card, Lit], places: Lit, from_hand: Lit, declines: Lit) -> None:
        self._script.places(moved, self._placed, from_hand)
        self._script.places(self._alarm, self._placed, self.logic.all_of(places, self._in(Phase.ALARM)))
        for card, drawn in self._alarm.items():
            self._set_aside[card].append(self.logic.all_of(drawn, declines))
        most = self._script.most
        self._placed = self.logic.apply(lambda placed, more: min(most - 1, placed + more), self._placed, places)

    def _use_objects(self, moved: dict[Card, Lit], placed: Lit, alarm1: Lit) -> None:
        logic = self.logic
        backpack, shovel = (logic.all_of(placed, self._is_kind(moved, kind)) for kind in (Kind.BACKPACK, Kind.SHOVEL))
        for number, seat in enumerate(self._seats):
            turn = equals(self._turn, number)
            seat.gear = logic.apply(
                Gear.with_object, seat.gear, logic.all_of(turn, backpack), logic.all_of(turn, shovel)
            )
            seat.gear = logic.apply(Gear.after_alarm1, seat.gear, alarm1)

    def _refill(self, when: Lit) -> None:
        logic, owed = self.logic, []
        for number, seat in enumerate(self._seats):
            if (now := logic.all_of(when, equals(self._turn, number))) != FALSE:
                if self._position.rules.objects_at_once:
                    seat.take_hold(now)
                owed.append((now, logic.apply(Gear.owed, seat.gear, seat.size)))
                seat.gear = logic.apply(Gear.after_refill, seat.gear, logic.all_of(now, seat.is_empty))
        self._owed = logic.select(owed, self._owed)

    def _draw(self, when: Lit) -> tuple[Lit, Lit]:
        """Draw one card, if one is owed. Gives whether that is an alarm, and whether the draw is done."""
        logic = self.logic
        draws = logic.all_of(when, ~equals(self._owed, 0), ~self._pile.is_empty)
        drawn = self._pile.draw(draws)
        self._alarm = {card: lit for card, lit in drawn.items() if card.kind in ALARMS}
        alarm = logic.any_of(*self._alarm.values())
        kept = logic.all_of(draws, ~alarm)
        for number, seat in enumerate(self._seats):
            seat.take(drawn, equals(self._turn, number), kept)
        self._owed = logic.apply(lambda owed, fewer: max(0, owed - fewer), self._owed, kept)
        done = logic.all_of(when, ~alarm, logic.any_of(equals(self._owed, 0), self._pile.is_empty))
        self._owed = logic.select([(done, known(0))], self._owed)
        return alarm, done

    def _end_turn(self, when: Lit) -> None:
        if not self._position.rules.play_out_hands:
            self.logic.clause(~when, ~self._pile.is_empty)
        players = len(self._seats)
        self._turn = self.logic.apply(lambda turn, ends: (turn + ends) % players, self._turn, when)
        for number, seat in enumerate(self._seats):
            seat.take_hold(self.logic.all_of(when, equals(self._turn, number)))

    def _in(self, *phases: Phase) -> Lit:
        return self.logic.any_of(*[equals(self._phase, phase) for phase in phases])

    def _of_mover(self, by_seat: list[Lit]) -> Lit:
        return self.logic.any_of(*[self.logic.all_of(turn, by_seat[number]) for number, turn in self._turn.items()])

    def _is_kind(self, cards: dict[Card, Lit], kind: Kind) -> Lit:
        return self.logic.any_of(*[lit for card, lit in cards.items() if card.kind is kind])
