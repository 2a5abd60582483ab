"""The deck that a user names: a built-in one, a deck file or a saved game."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from os.path import exists
from pathlib import Path
from typing import Any, TypeAlias

from solver.files.deck_list import DECK_FORM, embedded_deck, listed_deck
from solver.files.documents import read_document
from solver.files.game_file import from_json, holds_game
from solver.files.migration import default_deck_for
from solver.game.cards import plain_text
from solver.game.decks import DEFAULT_DECK, OWN_DECK, Deck, built_in_decks
from solver.game.errors import GameFileError, located
from solver.game.record import Game

DeckLike: TypeAlias = str | PathLike[str] | Deck | Game | Mapping[str, Any] | Sequence[str]


def load_deck(deck: DeckLike = DEFAULT_DECK) -> Deck:
    """A built-in deck by its name, or the deck of a deck file or saved game, given by its path or as a value."""
    if isinstance(deck, Deck):
        return deck
    if isinstance(deck, Game):
        return deck_of(deck, OWN_DECK)
    if not isinstance(deck, str | PathLike):
        with located("deck"):
            return deck_from_json(deck, OWN_DECK)
    if isinstance(deck, str) and plain_text(deck) in built_in_decks():
        return built_in_decks()[plain_text(deck)]
    path = fspath(deck)
    with located(f"deck {path}"):
        if not exists(path):
            raise GameFileError(f"there is no such file, and the built-in decks are {', '.join(built_in_decks())}")
        return deck_from_json(read_document(path, DECK_FORM), Path(path).stem)


def deck_from_json(document: object, name: str) -> Deck:
    """The deck in a parsed deck file or saved game."""
    return deck_of(from_json(document), name) if holds_game(document) else listed_deck(document, name)


def deck_of(game: Game, name: str) -> Deck:
    """The deck that a game names, or else all of its cards."""
    box = game.extra.get("box")
    if isinstance(box, str) and plain_text(box) in built_in_decks():
        return built_in_decks()[plain_text(box)]
    if isinstance(box, Mapping | list):
        with located("box"):
            return listed_deck(box, name)
    if game.rest_unknown:
        built_in = game.rest_unknown.name
        return built_in_decks()[built_in] if built_in else Deck.of(name, game.rest_unknown.cards)
    if "par" in game.extra and game.table:  # an endgame challenge holds only a part of its deck
        return embedded_deck(game.extra.get("deck") or default_deck_for(game.listed_cards), "deck")
    return Deck.of(name, game.listed_cards)


def check_against_box(game: Game, deck: DeckLike) -> None:
    """Refuse a game that holds more of a card than this box does, as after a slip in typing it."""
    if surplus := load_deck(deck).surplus(game.listed_cards, game.mode):
        raise GameFileError(surplus)
