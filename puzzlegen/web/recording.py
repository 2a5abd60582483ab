"""A game entered card by card. The record may be unfinished or wrong anywhere, and is replayed as far as it goes."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from puzzlegen.web.own_deck import OwnDeck
from puzzlegen.web.views import Json, names
from solver.game import file
from solver.game.cards import GOAL_KINDS, Card, Kind, parse_card
from solver.game.errors import BandidaError, IllegalMoveError
from solver.game.moves import Move, parse_move
from solver.game.position import ALARM5_CARDS, HAND_LIMIT, Position
from solver.game.record import Game
from solver.game.unseen import RememberedPosition, RestUnknown, UnknownDrawError


@dataclass
class Step:
    """A move with the cards drawn after it, so that a correction of one move leaves the others their draws."""

    move: Move
    draws: list[Card] = field(default_factory=list)


@dataclass
class Recording:
    setup: Game  # no cards and no moves; its rest_unknown is the deck
    hands: list[list[Card]]
    steps: list[Step]
    rest: list[Card]  # the top of the pile after the last step, if the players looked
    from_file: bool  # then the hands need not be whole deals

    @staticmethod
    def from_json(document: Json) -> "Recording":
        """`file` is the text of the game file that the record began as. It has the keys that the page leaves alone."""
        try:
            return Recording._read(document)
        except (KeyError, TypeError, AttributeError):
            raise BandidaError("the record is damaged; start a new one") from None

    @staticmethod
    def _read(document: Json) -> "Recording":
        opened = file.loads(document["file"]).to_json() if document.get("file") else {}
        chosen = {key: document[key] for key in ("mode", "start", "rules")} | {"rest_unknown": document["deck"]}
        if len(document["steps"]) > file.MOST_MOVES:
            raise BandidaError(f"the record has too many moves; the limit is {file.MOST_MOVES}")
        return Recording(
            file.from_json(opened | chosen | {"hands": [[] for _ in document["hands"]], "pile": [], "moves": []}),
            [_cards(hand) for hand in document["hands"]],
            [Step(parse_move(step["move"]), _cards(step["draws"])) for step in document["steps"]],
            _cards(document["rest"]),
            bool(opened),
        )

    def cards_to_json(self) -> Json:
        return {
            "hands": list(map(names, self.hands)),
            "steps": [{"move": str(step.move), "draws": names(step.draws)} for step in self.steps],
            "rest": names(self.rest),
        }

    @property
    def dealt_to(self) -> int | None:
        """The first player who still lacks cards of the deal."""
        short = (seat for seat, hand in enumerate(self.hands) if len(hand) < HAND_LIMIT)
        return None if self.from_file else next(short, None)


def recording_of(game: Game) -> Json:
    """A game whose pile is known only as far as it was drawn, as the recorder holds it."""
    assert game.rest_unknown
    coming = [position.coming for position in game.positions() if isinstance(position, RememberedPosition)]
    draws = [before[: len(before) - len(after)] for before, after in pairwise(coming)]
    steps = [Step(move, list(drawn)) for move, drawn in zip(game.moves, draws, strict=True)]
    # Draws that have not happened yet skip the five cards under an alarm5, so only those up to it have a known place.
    last = next((index for index, card in enumerate(coming[-1]) if card.kind is Kind.ALARM5), len(coming[-1]))
    recording = Recording(game, list(map(list, game.hands)), steps, list(coming[-1][: last + 1]), True)
    document = game.to_json()
    return recording.cards_to_json() | {
        "file": json.dumps(document),
        "mode": game.mode,
        "start": game.start,
        "rules": document.get("rules", {}),
        "deck": document["rest_unknown"],
    }


class Replay:
    """Plays a recording up to step `stop`, or to the first step that is illegal or lacks a drawn card.

    It tidies the recording on the way: a step keeps only the draws that it needs.
    """

    def __init__(self, recording: Recording, stop: int | None = None) -> None:
        assert recording.setup.rest_unknown
        self.recording = recording
        self.deck = OwnDeck(recording.setup.rest_unknown.cards)
        self.movers: list[int] = []  # of the steps that were played
        self.fault = ""  # why the next step is illegal
        self.drawing = False  # the next step is legal, but a card drawn after it is missing
        self.unseen = self.deck.cards - Counter(place.card.in_hand for place in recording.setup.table)
        self._see(card for hand in recording.hands for card in hand)
        opening = file.from_json(self._game(()).to_json()).opening
        assert isinstance(opening, RememberedPosition)
        self.position = opening
        if recording.dealt_to is None and all(map(self._play, recording.steps[:stop])) and self.whole:
            del recording.rest[self.position.shuffled :]
            self._see(recording.rest)

    @property
    def whole(self) -> bool:
        return self.recording.dealt_to is None and len(self.movers) == len(self.recording.steps)

    def game(self) -> Game:
        """The game of a whole recording: an ordinary one if all of the pile is known."""
        moves = [step.move for step in self.recording.steps]
        drawn = [card for step in self.recording.steps for card in step.draws]
        to_come = _draws(self.recording.rest.copy())
        return self._with_whole_pile(drawn, moves) or self._game([*drawn, *to_come]).play(*moves)

    def _game(self, drawn: Iterable[Card]) -> Game:
        setup = self.recording.setup
        deck = RestUnknown(tuple(sorted(self.deck.cards.elements()))) if self.deck.surprises else setup.rest_unknown
        return replace(setup, hands=tuple(map(tuple, self.recording.hands)), pile=tuple(drawn), rest_unknown=deck)

    def _with_whole_pile(self, drawn: list[Card], moves: list[Move]) -> Game | None:
        """The cards that nobody saw are those that an alarm5 set aside, so they go right below it."""
        if len(self.recording.rest) < self.position.shuffled:
            return None
        set_aside = sorted(self.unseen.elements())
        pile: list[Card] = []
        for card in drawn:
            pile.append(card)
            if card.kind is Kind.ALARM5:
                pile, set_aside = pile + set_aside[:ALARM5_CARDS], set_aside[ALARM5_CARDS:]
        try:
            game = replace(self._game([*pile, *self.recording.rest]), rest_unknown=None).play(*moves)
        except IllegalMoveError:
            return None  # the alarm met a goal card, and real hands did not shuffle as the seed does
        same = game.position.pile == (*self.recording.rest, *self.position.under)
        return game if same and game.position.hands == self.position.hands else None

    def _play(self, step: Step) -> bool:
        if reason := self.position.why_not(step.move):
            self.fault = reason
            return False
        listed = iter(step.draws)
        looked_at = _draws(self.recording.rest if step is self.recording.steps[-1] else [])
        draws: list[Card] = []
        first_seen: list[Card] = []
        while not (after := self._after(step.move, draws, first_seen)):
            if self.fault:
                return False
            if not (card := next(listed, None) or next(looked_at, None)):
                step.draws, self.drawing = draws, True
                return False
            draws.append(card)
            if self.unseen[card] or card not in self.position.under:  # after alarm5 an exchanged card may come early
                self._see([card])
                first_seen.append(card)
        self.movers.append(self.position.mover)
        step.draws, self.position, self.unseen = draws, after, Counter(after.unseen)
        return True

    def _after(self, move: Move, draws: list[Card], first_seen: list[Card]) -> RememberedPosition | None:
        """None if the move draws more cards than these, or cannot draw these."""
        unseen = tuple(sorted([*self.unseen.elements(), *first_seen]))
        try:
            after: Position = replace(self.position, coming=tuple(draws), unseen=unseen).play(move)
        except IllegalMoveError as error:
            self.fault = "" if isinstance(error, UnknownDrawError) else str(error)
            return None
        assert isinstance(after, RememberedPosition)
        return after

    def _see(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self.unseen = self.deck.admit(card, self.unseen) - Counter([card])


def _draws(pile: list[Card]) -> Iterator[Card]:
    """Takes cards off the known top of a pile as they would be drawn."""
    while pile:
        card = pile.pop(0)
        if card.kind is Kind.ALARM5:
            reshuffled = any(below.kind in GOAL_KINDS for below in pile[:ALARM5_CARDS])
            del pile[: len(pile) if reshuffled else ALARM5_CARDS]
        yield card


def _cards(texts: list[str]) -> list[Card]:
    if len(texts) > file.MOST_CARDS:
        raise BandidaError(f"the record has too many cards; the limit is {file.MOST_CARDS}")
    return list(map(parse_card, texts))
