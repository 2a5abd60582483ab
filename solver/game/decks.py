"""Decks: the built-in ones, and those that a file lists."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from solver.game.cards import BANDIDO, GOAL_KINDS, LADDER, Card, Kind, parse_card
from solver.game.errors import GameFileError, quote
from solver.game.immutable import FrozenDict
from solver.game.position import Mode

DEFAULT_DECK = "bandida"
ASSUMED_DECK = "bandida-assumed"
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

    def surplus(self, cards: Iterable[Card], mode: Mode) -> str | None:
        """A sentence that names a card of which these hold more than this deck does."""
        held, box = Counter(cards), Counter(self.cards_for(mode))
        for card in held - box:
            where = f"in mode {mode} the deck" if card.kind in GOAL_KINDS else "the deck"
            return f"the game holds {held[card]} of {card}, but {where} {quote(self.name)} has {box[card] or 'none'}"
        return None

    def counts(self) -> dict[str, int]:
        """The deck as a deck file's `cards` holds it."""
        return dict(Counter(map(str, self.cards)))


@cache
def built_in_decks() -> Mapping[str, Deck]:
    documents = json.loads(Path(__file__).with_name("decks.json").read_bytes())
    return FrozenDict(
        {
            name: Deck.of(name, map(parse_card, Counter(deck["cards"]).elements()), deck["about"])
            for name, deck in documents.items()
        }
    )
