"""What a person has entered. It may be unfinished or wrong anywhere, and nothing here changes or drops any of it.

The page edits the record as JSON; static/recorder/record.js describes its keys.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from puzzlegen.server.recorder.pile import Pile
from puzzlegen.website.page import Json
from solver.files.deck_list import embedded_deck
from solver.files.documents import items, whole_number
from solver.files.game_file import from_json
from solver.files.keys import KEYS
from solver.game import limits
from solver.game.cards import USUAL_START, Card, parse_card
from solver.game.decks import DEFAULT_DECK, Deck
from solver.game.errors import BandidaError
from solver.game.moves import Move, Place, parse_move
from solver.game.position import HAND_LIMIT, Mode
from solver.game.record import Game
from solver.game.unseen import UNKNOWN

SET_UP: Json = {"kind": "game", "mode": Mode.CATCH, "start": USUAL_START, "rules": {}, "players": 2}
ENTRIES = ("hands", "table", "steps", "pile")
BLANK = SET_UP | {"deck": DEFAULT_DECK, "whole": False, "file": ""} | {key: [] for key in (*ENTRIES, "sizes", "open")}


class Step(NamedTuple):
    """A move with the cards drawn after it, so that a correction of one move leaves the others their draws."""

    move: Move
    draws: tuple[Card, ...]  # UNKNOWN for one that is forgotten. They count only while the record has no pile.


@dataclass(frozen=True)
class Record:
    setup: Game  # with the table and the hands of those who play, but no pile and no moves
    deck: Deck
    sizes: tuple[int, ...]  # how many cards each player was dealt
    steps: tuple[Step, ...]
    pile: Pile
    whole: bool  # the pile is all there is, even if the deck has more cards
    final_table: bool

    @staticmethod
    def from_json(document: Json) -> "Record":
        try:
            return _read(document)
        except (KeyError, TypeError, AttributeError, json.JSONDecodeError):
            raise BandidaError("the record is damaged; undo the last change, or start a new one") from None

    @property
    def dealt_to(self) -> int | None:
        """The first player who still lacks cards of the deal."""
        short = (seat for seat, hand in enumerate(self.setup.hands) if len(hand) < self.sizes[seat])
        return None if self.final_table else next(short, None)


def is_blank(document: Json) -> bool:
    return not document["file"] and not any(any(document[key]) for key in ENTRIES)


def names(cards: Iterable[Card | None]) -> list[str | None]:
    return [card and str(card) for card in cards]


def _read(document: Json) -> Record:
    players = whole_number(document["players"], "players", 1, limits.MOST_PLAYERS)
    others = json.loads(document["file"] or "{}")
    chosen = {key: document[key] for key in ("mode", "start", "rules")}
    chosen |= {key: others.get(key) for key in ("reshuffle_seed", "max_cards")}
    hands: list[list[str]] = [*document["hands"], *[[]] * players][:players]
    setup = replace(
        from_json(chosen | {"hands": [[]], "pile": []}),
        hands=tuple(_cards(hand, f"hand {seat}") for seat, hand in enumerate(hands, 1)),
        table=items(document["table"], "the table", "card", _placement, limits.MOST_CARDS),
        extra={key: value for key, value in others.items() if key not in KEYS},
    )
    if max(len(document["steps"]), len(document["pile"])) > limits.MOST_MOVES:
        raise BandidaError(f"the record is too long; the limit is {limits.MOST_MOVES} moves")
    sizes = [*document["sizes"], *[HAND_LIMIT] * players][:players]
    final_table = document["kind"] == "table"
    return Record(
        setup,
        deck=embedded_deck(document["deck"], "the deck"),
        sizes=tuple(whole_number(size, "the size of a hand", 0, limits.LARGEST_HAND) for size in sizes),
        steps=tuple(Step(parse_move(step["move"]), _cards(step["draws"], "a draw")) for step in document["steps"]),
        pile=tuple(None if text is None else _card(text) for text in document["pile"]),
        whole=bool(document["whole"]) or final_table,
        final_table=final_table,
    )


def _card(text: str) -> Card:
    return UNKNOWN if text == str(UNKNOWN) else parse_card(text)


def _cards(texts: list[str], place: str) -> tuple[Card, ...]:
    return items(texts, place, "card", _card, limits.MOST_CARDS)


def _placement(text: str) -> Place:
    if not isinstance(move := parse_move(text), Place):
        raise TypeError(text)
    return move
