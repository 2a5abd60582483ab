"""A deck as a file lists it."""

from collections.abc import Mapping

from solver.files.documents import one_of, shown, whole_number
from solver.files.keys import lists, mistyped
from solver.game.cards import Card, parse_card
from solver.game.decks import OWN_DECK, Deck, built_in_decks
from solver.game.errors import GameFileError, located, quote
from solver.game.limits import MOST_CARDS, check_counts

DECK_FORM = 'a deck file is JSON that lists its cards, as in {"cards": {"W-x": 3, "N-S:dynamite": 1}}'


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
    if isinstance(document, Mapping) and (key := next((key for key in document if mistyped(key, ("cards",))), None)):
        key = "cards" if "cards" in document else key
        if others := [other for other, value in document.items() if other != key and lists(parse_card, value)]:
            raise GameFileError(f'unknown key {quote(others[0])}: its cards belong in "cards", with all the others')
        about, document = str(document.get("about") or ""), document[key]
    if not isinstance(document, Mapping | list | tuple) or not document:
        raise GameFileError(DECK_FORM)
    cards: list[Card] = []
    for text, count in document.items() if isinstance(document, Mapping) else ((text, 1) for text in document):
        if not isinstance(text, str):
            raise GameFileError(f"expected a card in quotes, not {shown(text)}")
        if isinstance(count, Mapping | list):
            raise GameFileError(f"{quote(text)} is not a card, and a deck has no sections: {DECK_FORM}")
        cards += [parse_card(text)] * whole_number(count, f"the count of {quote(text)}", 0, MOST_CARDS)
        check_counts(cards)
    return Deck.of(name, cards, about)
