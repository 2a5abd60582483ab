"""Decks: the built-in ones, and those that a file lists."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from solver.game.cards import BANDIDO, GOAL_KINDS, LADDER, Card, Kind, parse_card
from solver.game.documents import one_of, read_document, shown, whole_number
from solver.game.errors import GameFileError, located, quote
from solver.game.immutable import FrozenDict
from solver.game.limits import MOST_CARDS, check_counts
from solver.game.position import Mode
from solver.game.slips import refuse_slips

DEFAULT_DECK = "bandida"
OWN_DECK = "custom"  # the name of a deck that comes from no file
STANDARD_GOAL_CARDS = {Kind.LADDER: LADDER, Kind.BANDIDO: BANDIDO}


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]  # sorted by name, so that the order of a deck file does not change its deals
    about: str = ""

    @staticmethod
    def of(name: str, cards: Iterable[Card], about: str = "") -> "Deck":
        ordered = tuple(sorted(cards, key=str))
        if not ordered:
            raise GameFileError("the deck has no cards")
        return Deck(name, ordered, about)

    def cards_for(self, mode: Mode) -> list[Card]:
        """The cards that are shuffled in a mode. A goal card that the deck lists stands in for the standard one."""
        cards = [card for card in self.cards if card.kind not in GOAL_KINDS]
        for kind in mode.goals:
            cards += [card for card in self.cards if card.kind is kind] or [STANDARD_GOAL_CARDS[kind]]
        return cards

    def counts(self) -> dict[str, int]:
        """The deck as a deck file's `cards` holds it."""
        return dict(Counter(map(str, self.cards)))


@cache
def built_in_decks() -> Mapping[str, Deck]:
    documents = read_document(Path(__file__).with_name("decks.json"))
    return FrozenDict({name: listed_deck(document, name) for name, document in documents.items()})


def embedded_deck(value: object, place: str) -> Deck:
    """A deck inside a game file: a built-in one by name, or one written out. Never a path, so no other file is read."""
    if not isinstance(value, Mapping | list):
        return built_in_decks()[one_of(value, place, built_in_decks())]
    with located(place):
        return listed_deck(value, OWN_DECK)


def listed_deck(document: object, name: str) -> Deck:
    """A deck from `{"cards": ...}` or from the cards alone: counts by card name, or a list of names."""
    about = ""
    if isinstance(document, Mapping) and len(document) == 1:
        (named,) = document.values()  # one entry copied from the built-in decks, with its name
        document = named if isinstance(named, Mapping) and "cards" in named else document
    if isinstance(document, Mapping):
        refuse_slips(document, ["cards"])
    if isinstance(document, Mapping) and "cards" in document:
        about, document = str(document.get("about", "")), document["cards"]
    if not isinstance(document, Mapping | list | tuple) or not document:
        raise GameFileError('a deck lists its cards, as in {"cards": {"W-x": 3, "N-S:dynamite": 1}}')
    cards: list[Card] = []
    for text, count in document.items() if isinstance(document, Mapping) else ((text, 1) for text in document):
        if not isinstance(text, str):
            raise GameFileError(f"expected a card in quotes, not {shown(text)}")
        cards += [parse_card(text)] * whole_number(count, f"the count of {quote(text)}", 0, MOST_CARDS)
        check_counts(cards)
    return Deck.of(name, cards, about)
