"""A deck as a file lists it."""

from collections.abc import Mapping

from solver.files.documents import one_of, shown, whole_number
from solver.files.misspellings import refuse_slips
from solver.game.cards import Card, parse_card
from solver.game.decks import OWN_DECK, Deck, built_in_decks
from solver.game.errors import GameFileError, located, quote
from solver.game.limits import MOST_CARDS, check_counts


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
