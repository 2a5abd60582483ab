"""Opening what was stored while `bandida` was the name of the deck that is now `bandida-assumed`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from solver.game.cards import GOAL_KINDS, Card, plain_text
from solver.game.decks import ASSUMED_DECK, DEFAULT_DECK, built_in_decks

DECK_KEYS = ("rest_unknown", "deck", "box")


def default_deck_for(cards: Iterable[Card]) -> str:
    """The name of the real deck, unless these cards fit only the assumed one. The file format did not change."""
    held = Counter(card for card in cards if card.kind not in GOAL_KINDS)
    real, assumed = (held <= Counter(built_in_decks()[name].cards) for name in (DEFAULT_DECK, ASSUMED_DECK))
    return ASSUMED_DECK if assumed and not real else DEFAULT_DECK


def with_decks_renamed(document: Mapping[str, Any], cards: Iterable[Card]) -> Mapping[str, Any]:
    """A game file that holds these cards, with today's name for the deck that it was saved with."""
    keys = [key for key in DECK_KEYS if isinstance(name := document.get(key), str) and plain_text(name) == DEFAULT_DECK]
    if "par" in document and "seed" in document and document.get("deck") is None:
        keys.append("deck")  # a dealt challenge that names no deck means the default one
    if keys and default_deck_for(cards) == ASSUMED_DECK:
        return {**document, **dict.fromkeys(keys, ASSUMED_DECK)}
    return document
