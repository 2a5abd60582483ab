"""What a person has entered. It may be unfinished or wrong anywhere, and nothing here changes or drops any of it.

The page keeps the record as JSON; static/recorder/record.js describes its keys.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from puzzlegen.server.recorder.box import Box
from puzzlegen.website.page import Json
from solver.files import game_file as file
from solver.files.deck_list import embedded_deck
from solver.files.documents import items, whole_number
from solver.game import limits
from solver.game.cards import Card, Kind, parse_card
from solver.game.decks import DEFAULT_DECK, Deck, built_in_decks
from solver.game.errors import BandidaError
from solver.game.moves import Move, Place, parse_move
from solver.game.position import ALARM5_CARDS, HAND_LIMIT, Mode
from solver.game.record import Game
from solver.game.unseen import UNKNOWN, RememberedPosition

BOX_KEY = "box"  # of a game file whose own cards are not the whole deck
ENTERED_KEYS = ("mode", "start", "rules", "hands", "pile", "table", "moves", "rest_unknown")


class Step(NamedTuple):
    """A move with the cards drawn after it, so that a correction of one move leaves the others their draws."""

    move: Move
    draws: tuple[Card, ...] | None  # None: they are still to be taken from the top of the record's pile


@dataclass(frozen=True)
class Record:
    setup: Game  # with the table and the hands of those who play, but no pile and no moves
    deck: Deck
    sizes: tuple[int, ...]  # how many cards each player was dealt
    steps: tuple[Step, ...]
    pile: tuple[Card, ...]  # top first
    whole: bool  # True: `pile` is all of it, before the first move. False: it is the top, after the last move.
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

    def box(self) -> Box:
        """The deck before any card is seen."""
        drawn = (card for step in self.steps for card in step.draws or ())
        return Box(self.deck, self.setup.mode, [*cards_out(self.setup), *drawn, *self.pile])


def cards_out(game: Game) -> Iterator[Card]:
    """The cards that are not in the pile before the first move."""
    yield from (place.card.in_hand for place in game.table)
    yield from (card for hand in game.hands for card in hand)


def record_of(game: Game) -> Json:
    """Any game as the page keeps it. Saved unchanged, it is the same game again."""
    document = game.to_json()
    steps, pile = _remembered_draws(game) if game.rest_unknown else ([() for _ in game.moves], game.pile)
    return {
        "kind": "table" if game.table and game.pile_known and not game.moves and not game.max_cards else "game",
        "mode": game.mode,
        "start": game.start,
        "rules": document.get("rules", {}),
        "deck": document.get("rest_unknown") or _deck_of(game),
        "players": len(game.hands),
        "hands": document["hands"],
        "sizes": list(map(len, game.hands)),
        "table": document.get("table", []),
        "steps": [{"move": str(move), "draws": names(drawn)} for move, drawn in zip(game.moves, steps, strict=True)],
        "pile": names(pile),
        "whole": game.pile_known,
        "file": json.dumps({key: value for key, value in document.items() if key not in ENTERED_KEYS}),
    }


def names(cards: Iterable[Card]) -> list[str]:
    return list(map(str, cards))


def _remembered_draws(game: Game) -> tuple[list[tuple[Card, ...]], tuple[Card, ...]]:
    """The cards drawn after each move, and the top of the pile after the last."""
    coming = [position.coming for position in game.positions() if isinstance(position, RememberedPosition)]
    pile: list[Card] = []
    for card in coming[-1]:
        # The file lists draws, which skip the cards under an alarm5.
        pile += [card, *[UNKNOWN] * ALARM5_CARDS] if card.kind is Kind.ALARM5 else [card]
    while pile and pile[-1] is UNKNOWN:
        pile.pop()
    return [before[: len(before) - len(after)] for before, after in pairwise(coming)], tuple(pile)


def _deck_of(game: Game) -> str | dict[str, int]:
    """The file's own word, or else a built-in deck that holds its cards, or else the default corrected."""
    with suppress(BandidaError):  # there may be none, or the key may be a publisher's own
        return embedded_deck(game.extra.get(BOX_KEY), BOX_KEY).counts()
    cards = [*cards_out(game), *game.pile]
    decks = built_in_decks()
    holding = [name for name, deck in decks.items() if Counter(cards) <= Counter(deck.cards_for(Mode.LOVERS))]
    if holding:
        return next((name for name in holding if len(decks[name].cards_for(game.mode)) == len(cards)), holding[0])
    box = Box(decks[DEFAULT_DECK], Mode.LOVERS, cards)
    for card in cards:
        box.see(card)
    return box.counts()


def _read(document: Json) -> Record:
    players = whole_number(document["players"], "players", 1, limits.MOST_PLAYERS)
    others = json.loads(document["file"] or "{}")
    chosen = {key: document[key] for key in ("mode", "start", "rules")}
    blank = file.from_json(
        others | chosen | {"hands": [[]], "pile": [], "table": [], "moves": [], "rest_unknown": None}
    )
    hands: list[list[str]] = [*document["hands"], *[[]] * players][:players]
    setup = replace(
        blank,
        hands=tuple(_cards(hand, f"hand {seat}") for seat, hand in enumerate(hands, 1)),
        table=items(document["table"], "the table", "card", _placement, limits.MOST_CARDS),
    )
    if len(document["steps"]) > limits.MOST_MOVES:
        raise BandidaError(f"the record has too many moves; the limit is {limits.MOST_MOVES}")
    steps = tuple(
        Step(parse_move(step["move"]), None if step["draws"] is None else _cards(step["draws"], "a draw"))
        for step in document["steps"]
    )
    sizes = [*document["sizes"], *[HAND_LIMIT] * players][:players]
    return Record(
        setup,
        deck=embedded_deck(document["deck"], "the deck"),
        sizes=tuple(whole_number(size, "the size of a hand", 0, limits.LARGEST_HAND) for size in sizes),
        steps=steps,
        pile=_cards(document["pile"], "the pile"),
        whole=bool(document["whole"]),
        final_table=document["kind"] == "table",
    )


def _cards(texts: list[str], place: str) -> tuple[Card, ...]:
    return items(texts, place, "card", lambda text: UNKNOWN if text == "?" else parse_card(text), limits.MOST_CARDS)


def _placement(text: str) -> Place:
    if not isinstance(move := parse_move(text), Place):
        raise TypeError(text)
    return move
