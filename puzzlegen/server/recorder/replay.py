"""A record played by the reference rules as far as it goes: to a step that is illegal, or that lacks a drawn card."""

from abc import ABC, abstractmethod
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from puzzlegen.server.recorder.box import Box
from puzzlegen.server.recorder.pile import Pile, before_the_break, order_of, pile_of_draws
from puzzlegen.server.recorder.record import Record, Step
from solver.files.game_file import from_json
from solver.game.cards import GOAL_KINDS, Card, Kind
from solver.game.decks import OWN_DECK, Deck, built_in_decks
from solver.game.errors import BandidaError, IllegalMoveError
from solver.game.moves import Move
from solver.game.position import ALARM5_CARDS, Happening, Position
from solver.game.record import Game
from solver.game.unseen import UNKNOWN, RememberedPosition, RestUnknown, UnknownDrawError


class Played(NamedTuple):
    """A step that the rules took."""

    player: int
    drawer: int  # after alarm1, the last to discard is not the one whose turn it is
    draws: tuple[Card, ...]
    places: tuple[int, ...]  # of these cards in the entered pile, if there is one


class _ShuffledError(Exception):
    """Alarm5 has shuffled a pile that was known. Only the people at the table can tell what came next."""


def replay(record: Record, stop: int | None = None) -> "Replay":
    """With `stop`, it ends before that step at the latest."""
    pile = before_the_break(record.pile)
    cards, deck = [*record.setup.listed_cards, *pile], record.deck.cards_for(record.setup.mode)
    if record.whole or (len(cards) == len(deck) and UNKNOWN not in pile):
        with suppress(_ShuffledError):
            return _WholePile(record, stop)
        if record.whole and Counter(cards) != Counter(deck):
            record = replace(record, deck=Deck.of(OWN_DECK, cards))
    return _UnknownPile(record, stop)


class Replay(ABC):
    box: Box

    def __init__(self, record: Record, stop: int | None) -> None:
        self.record = record
        self.position: Position | None = None  # None if the rules refuse the set-up
        self.played: list[Played] = []
        self.fault = ""  # why the set-up or the next step is refused
        self.drawn: tuple[Card, ...] | None = None  # the next step's draws so far, if it needs another
        self.unknown = 0  # how many cards of the pile have not been entered; negative if there are too many
        self.pile = record.pile  # what the next card of the pile is to be added to
        self.complete = False  # every step was played
        try:
            self._play(stop)
        except BandidaError as error:
            self.fault = str(error)

    def _play(self, stop: int | None) -> None:
        deal = self._deal()
        from_json(replace(deal, extra={}).to_json())  # refuses what no game file may hold
        self.position = deal.opening
        if self.record.dealt_to is not None:
            return
        for step in self.record.steps[:stop]:
            if reason := self.position.why_not(step.move):
                raise IllegalMoveError(reason)
            if not (after := self._after(self.position, step)):
                return
            self.position = after
        if len(self.played) == len(self.record.steps):
            self._finish()
            self.complete = True

    @property
    def moves(self) -> tuple[Move, ...]:
        """Those that a game file can hold: it ends before the first one whose draws are not known."""
        known = takewhile(lambda played: all(card is not UNKNOWN for card in played.draws), self.played)
        return tuple(step.move for step, _ in zip(self.record.steps, known, strict=False))

    @abstractmethod
    def game(self) -> Game:
        """The game with `moves`."""

    @abstractmethod
    def _deal(self) -> Game:
        """The game before the first move."""

    @abstractmethod
    def _after(self, position: Position, step: Step) -> Position | None:
        """The position after a legal move, or None if a card drawn after it is missing."""

    def _finish(self) -> None:  # noqa: B027
        """Take in what was entered after the last step."""


class _WholePile(Replay):
    """The pile is known from the start, so the rules themselves draw. It may hold any cards."""

    def __init__(self, record: Record, stop: int | None) -> None:
        self._cards = tuple(Card(*card) for card in before_the_break(record.pile))  # so id() tells equal cards apart
        self._places = {id(card): place for place, card in enumerate(self._cards)}
        cards = [*record.setup.listed_cards, *self._cards]
        self.box = Box(record.deck, record.setup.mode, cards)
        for card in cards:
            if _in_mode(card, record):
                self.box.see(card)
        super().__init__(record, stop)

    def game(self) -> Game:
        return replace(self._deal(), moves=self.moves)

    def _deal(self) -> Game:
        # A seed belongs to the pile that came with it. No real hands shuffle by one.
        seed = self.record.setup.reshuffle_seed if self.record.whole else None
        return replace(self.record.setup, pile=self._cards, reshuffle_seed=seed)

    def _after(self, position: Position, step: Step) -> Position:
        if not (after := position.surely(step.move)):
            raise _ShuffledError
        drawn = (event.cards[0] for event in after.events if event.what is Happening.DRAWN)
        places = tuple(self._places[id(card)] for card in drawn if id(card) in self._places)  # else it was exchanged
        draws = tuple(self._cards[place] for place in places)
        self.played.append(Played(position.mover, position.turn, draws, places))
        return after


class _UnknownPile(Replay):
    """The steps draw from the entered pile, or else bring their own draws. Those not needed are passed over."""

    def __init__(self, record: Record, stop: int | None) -> None:
        order = order_of(record.pile)
        self._to_come = list(order.draws.items())
        own = () if record.pile else [card for step in record.steps for card in step.draws]
        self.box = Box(record.deck, record.setup.mode, [*record.setup.listed_cards, *order.cards, *own])
        super().__init__(record, stop)

    def game(self) -> Game:
        draws = [card for played in self.played[: len(self.moves)] for card in played.draws]
        if self.complete and len(self.moves) == len(self.played):
            if whole := self._with_whole_pile():
                return whole
            to_come = self._to_come[: max(0, len(self._to_come) + min(0, self.unknown))]
            draws += takewhile(lambda card: card is not UNKNOWN, (card for _, card in to_come))
        return replace(self._remembered(), pile=tuple(draws), moves=self.moves)

    def _deal(self) -> Game:
        for card in self.record.setup.listed_cards:
            self._see(card)
        return self._remembered()

    def _remembered(self) -> Game:
        built_in = self.record.deck.name in built_in_decks() and not self.box.surprises
        name = self.record.deck.name if built_in else None
        return replace(self.record.setup, rest_unknown=RestUnknown(tuple(sorted(self.box.cards.elements())), name))

    def _after(self, position: Position, step: Step) -> Position | None:
        assert isinstance(position, RememberedPosition)
        listed = [card for _, card in self._to_come] if self.record.pile else step.draws
        draws: tuple[Card, ...] = ()
        while True:
            try:
                after = replace(position, coming=draws).play(step.move)
                break
            except UnknownDrawError:
                if len(draws) == len(listed):
                    self.drawn, self.pile = draws, _ready_for_more(self.pile)
                    return None
                draws += (listed[len(draws)],)
                position = self._able_to_draw(position, draws[-1])
        assert isinstance(after, RememberedPosition)
        places = tuple(place for place, _ in self._to_come[: len(draws)])
        self.played.append(Played(position.mover, position.turn, draws, places))
        del self._to_come[: len(draws)]
        self.box.unseen = Counter(after.unseen)
        return after

    def _able_to_draw(self, position: RememberedPosition, card: Card) -> RememberedPosition:
        """The position before a step, with the deck corrected if need be so that the step can draw this card too."""
        if card is UNKNOWN:  # it stands in the hand for one of the unseen cards, which all stay unseen
            return replace(position, unseen=(card, *position.unseen))
        if not self.box.unseen[card] and card in position.under:
            return position  # after alarm5 has shuffled, an exchanged card may come early
        before = self.box.cards.copy()
        self._see(card)
        if self.box.cards == before:
            return position
        unseen = Counter(position.unseen) + self.box.cards - before
        more = self.box.cards.total() - before.total()
        pile = (*[UNKNOWN] * more, *position.pile)
        return replace(position, unseen=tuple(sorted(unseen.elements())), shuffled=position.shuffled + more, pile=pile)

    def _finish(self) -> None:
        assert isinstance(self.position, RememberedPosition)
        self.pile = self.pile or pile_of_draws([card for played in self.played for card in played.draws])
        ahead = [card for _, card in self._to_come]
        alarms = sum(card.kind is Kind.ALARM5 for card in filter(None, [self.position.alarm, *ahead]))
        if not alarms:
            self.pile = _ready_for_more(self.pile)
        order, size = order_of(self.pile), self.box.cards.total()
        for card in (*ahead, *order.set_aside, *(order.unreached or ())):
            if card is not UNKNOWN:
                self._see(card)
        entered = len(ahead) + ALARM5_CARDS * alarms
        if order.unreached is not None:
            entered += len(order.unreached) - ALARM5_CARDS
        self.unknown = self.position.shuffled + self.box.cards.total() - size - entered

    def _see(self, card: Card) -> None:
        if not _in_mode(card, self.record):
            name = "the ladder" if card.kind is Kind.LADDER else "Bandido's card"
            raise BandidaError(f"{name} is not in the game in the mode {self.record.setup.mode}")
        self.box.see(card)

    def _with_whole_pile(self) -> Game | None:
        """Once all the rest is entered, the cards that nobody saw are those that alarm5 set aside.

        That gives the pile from the start, unless a goal card lay below the alarm: then it may have been shuffled.
        """
        assert self.position
        above = before_the_break(self.pile)
        below = (*sorted(self.box.unseen.elements()), *filter(None, self.pile[len(above) :]))
        if self.unknown or self.pile.count(None) > 1 or any(card.kind in GOAL_KINDS for card in below):
            return None
        with suppress(IllegalMoveError):
            game = replace(self.record.setup, pile=(*above, *below), reshuffle_seed=None).play(*self.moves)
            same = (game.position.hands, len(game.listed_cards)) == (self.position.hands, self.box.cards.total())
            if same and UNKNOWN not in game.pile and not game.position.reshuffled:
                return game
        return None


def _in_mode(card: Card, record: Record) -> bool:
    return card.kind not in GOAL_KINDS or card.kind in record.setup.mode.goals


def _ready_for_more(pile: Pile) -> Pile:
    """For a pile whose every alarm5 has sounded."""
    return pile if order_of(pile).unreached is None else (*pile, None)
