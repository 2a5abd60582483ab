"""A record played by the reference rules as far as it goes: to a step that is illegal, or that lacks a drawn card."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from puzzlegen.server.recorder.record import BOX_KEY, Record, Step, cards_out
from solver.files import game_file as file
from solver.game.cards import GOAL_KINDS, Card, Kind
from solver.game.decks import built_in_decks
from solver.game.errors import BandidaError, IllegalMoveError
from solver.game.moves import Move
from solver.game.position import ALARM5_CARDS, Position
from solver.game.record import Game
from solver.game.unseen import UNKNOWN, RememberedPosition, RestUnknown, UnknownDrawError


class Played(NamedTuple):
    """A step that the rules took."""

    player: int
    draws: tuple[Card, ...]
    places: tuple[int, ...] = ()  # in a whole pile, the index of each of these cards


def replay(record: Record, stop: int | None = None) -> "Replay":
    """With `stop`, it ends before that step at the latest."""
    run = _WholePile(record) if record.whole else _UnknownPile(record)
    run.play(stop)
    return run


class Replay(ABC):
    def __init__(self, record: Record) -> None:
        self.record = record
        self.box = record.box()
        self.position: Position | None = None  # None if the rules refuse the set-up
        self.played: list[Played] = []
        self.fault = ""  # why the set-up or the next step is refused
        self.drawn: tuple[Card, ...] | None = None  # the next step's draws so far, if it needs another
        self.pile = list(record.pile)  # without what a step has taken from it
        self.complete = False  # all was played, so the record makes a game file

    def play(self, stop: int | None) -> None:
        try:
            deal = self._deal()
            file.from_json(deal.to_json())  # refuses what no game file may hold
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
        except BandidaError as error:
            self.fault = str(error)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.record.steps)

    @property
    @abstractmethod
    def unknown(self) -> int:
        """How many cards of the pile have not been entered; negative if there are too many."""

    @abstractmethod
    def game(self) -> Game:
        """The game of a complete record."""

    @abstractmethod
    def _deal(self) -> Game:
        """The game before the first move."""

    @abstractmethod
    def _after(self, position: Position, step: Step) -> Position | None:
        """The position after a legal move, or None if a card drawn after it is missing."""

    def _finish(self) -> None:  # noqa: B027
        """Take in what was entered after the last step."""

    def _in_mode(self, card: Card) -> bool:
        return card.kind not in GOAL_KINDS or card.kind in self.record.setup.mode.goals


class _WholePile(Replay):
    """The pile is known from the start, so the rules themselves draw. It may hold any cards."""

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._cards = tuple(Card(*card) for card in record.pile)  # new objects, so that id() tells equal cards apart
        self._places = {id(card): index for index, card in enumerate(self._cards)}
        for card in (*cards_out(record.setup), *record.pile):
            if self._in_mode(card):
                self.box.see(card)

    @property
    def unknown(self) -> int:
        return 0

    def game(self) -> Game:
        game = replace(self._deal(), moves=self.moves)
        return replace(game, extra={**game.extra, BOX_KEY: self.box.counts()}) if self.record.final_table else game

    def _deal(self) -> Game:
        return replace(self.record.setup, pile=self._cards)

    def _after(self, position: Position, step: Step) -> Position:
        after = position.play(step.move)
        out = {id(card) for card in (*after.players[position.turn].hand, after.alarm)}
        drawn = tuple(card for card in position.pile if id(card) in out and id(card) in self._places)
        self.played.append(Played(position.mover, drawn, tuple(self._places[id(card)] for card in drawn)))
        return after


class _UnknownPile(Replay):
    """Each step brings its own draws. Those that it does not need stay in the record, and are passed over."""

    _shuffled = 0  # the size of the pile after the last step, without the cards that were put under it

    @property
    def unknown(self) -> int:
        return self._shuffled - len(self.pile) if self.complete else 0

    def game(self) -> Game:
        drawn = [card for step in self.played for card in step.draws]
        to_come = _draws(self.pile[: self._shuffled])
        return self._with_whole_pile(drawn) or replace(self._remembered(), pile=(*drawn, *to_come), moves=self.moves)

    def _deal(self) -> Game:
        for card in cards_out(self.record.setup):
            self._see(card)
        return self._remembered()

    def _remembered(self) -> Game:
        built_in = self.record.deck.name in built_in_decks() and not self.box.surprises
        name = self.record.deck.name if built_in else None
        return replace(self.record.setup, rest_unknown=RestUnknown(tuple(sorted(self.box.cards.elements())), name))

    def _after(self, position: Position, step: Step) -> Position | None:
        assert isinstance(position, RememberedPosition)
        listed = _draws(self.pile) if step.draws is None else iter(step.draws)
        draws: tuple[Card, ...] = ()
        while True:
            try:
                after = replace(position, coming=draws).play(step.move)
                break
            except UnknownDrawError:
                if not (card := next(listed, None)):
                    self.drawn = draws
                    return None
                position = self._able_to_draw(position, card)
                draws += (card,)
        assert isinstance(after, RememberedPosition)
        self.played.append(Played(position.mover, draws))
        self.box.unseen = Counter(after.unseen)
        return after

    def _able_to_draw(self, position: RememberedPosition, card: Card) -> RememberedPosition:
        """The position before a step, with the deck corrected if need be so that the step can draw this card too."""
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
        size = self.box.cards.total()
        for card in self.pile[: self.position.shuffled]:
            if card is not UNKNOWN:
                self._see(card)
        self._shuffled = self.position.shuffled + self.box.cards.total() - size

    def _see(self, card: Card) -> None:
        if not self._in_mode(card):
            name = "the ladder" if card.kind is Kind.LADDER else "Bandido's card"
            raise BandidaError(f"{name} is not in the game in the mode {self.record.setup.mode}")
        self.box.see(card)

    def _with_whole_pile(self, drawn: list[Card]) -> Game | None:
        """The cards that nobody saw are those that an alarm5 set aside, so they go right below it."""
        assert isinstance(self.position, RememberedPosition)
        rest = self.pile[: self._shuffled]
        if self.unknown > 0 or UNKNOWN in rest:
            return None
        set_aside = sorted(self.box.unseen.elements())
        pile: list[Card] = []
        for card in drawn:
            pile.append(card)
            if card.kind is Kind.ALARM5:
                pile, set_aside = pile + set_aside[:ALARM5_CARDS], set_aside[ALARM5_CARDS:]
        try:
            game = replace(self.record.setup, pile=(*pile, *rest)).play(*self.moves)
        except IllegalMoveError:
            return None  # the alarm met a goal card, and real hands did not shuffle as the seed does
        same = game.position.pile == (*rest, *self.position.under) and game.position.hands == self.position.hands
        return game if same else None


def _draws(pile: list[Card]) -> Iterator[Card]:
    """Takes cards off the known top of a pile as they would be drawn."""
    while pile and pile[0] is not UNKNOWN:
        card = pile.pop(0)
        if card.kind is Kind.ALARM5:
            reshuffled = any(below.kind in GOAL_KINDS for below in pile[:ALARM5_CARDS])
            del pile[: len(pile) if reshuffled else ALARM5_CARDS]
        yield card
