"""Decks, and the deal that a seed gives. A seed's deal must never change: tests pin it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from os import PathLike, fspath
from os.path import exists
from pathlib import Path

from solver.game.cards import ALARMS, BANDIDO, GOAL_KINDS, LADDER, Card, Kind, parse_card, plain_text
from solver.game.documents import one_of, read_document, shown, whole_number
from solver.game.errors import GameFileError, located, quote
from solver.game.file import MOST_CARDS, MOST_PLAYERS, check_counts
from solver.game.position import HAND_LIMIT, Mode
from solver.game.record import Game
from solver.game.slips import refuse_slips
from solver.game.splitmix import MASK, SplitMix64

DEFAULT_DECK = "bandida"
STANDARD_GOAL_CARDS = {Kind.LADDER: LADDER, Kind.BANDIDO: BANDIDO}


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]  # sorted by name, so that the order of a deck file does not change its deals
    about: str = ""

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
def built_in_decks() -> dict[str, Deck]:
    documents = read_document(Path(__file__).with_name("decks.json"))
    return {name: deck_from_json(document, name) for name, document in documents.items()}


def load_deck(name: str | PathLike[str] | Deck = DEFAULT_DECK) -> Deck:
    """A built-in deck by its name, or the deck in a file."""
    if isinstance(name, Deck):
        return name
    if isinstance(name, str) and plain_text(name) in built_in_decks():
        return built_in_decks()[plain_text(name)]
    path = fspath(name)
    with located(f"deck {path}"):
        if not exists(path):
            raise GameFileError(f"there is no such file, and the built-in decks are {', '.join(built_in_decks())}")
        return deck_from_json(read_document(path), Path(path).stem)


def deck_from_json(document: object, name: str) -> Deck:
    """A deck from `{"cards": ...}` or from the cards alone: counts by card name, or a list of names."""
    about = ""
    if isinstance(document, Mapping) and len(document) == 1:
        (named,) = document.values()  # one entry copied from the built-in decks, with its name
        document = named if isinstance(named, Mapping) and "cards" in named else document
    if isinstance(document, Mapping):
        refuse_slips(document, ["cards"])
    if isinstance(document, Mapping) and "cards" in document:
        about, document = str(document.get("about", "")), document["cards"]
    if not isinstance(document, Mapping | list) or not document:
        raise GameFileError('a deck lists its cards, as in {"cards": {"W-x": 3, "N-S:dynamite": 1}}')
    cards: list[Card] = []
    for text, count in document.items() if isinstance(document, Mapping) else ((text, 1) for text in document):
        if not isinstance(text, str):
            raise GameFileError(f"expected a card in quotes, not {shown(text)}")
        cards += [parse_card(text)] * whole_number(count, f"the count of {quote(text)}", 0, MOST_CARDS)
        check_counts(cards)
    if not cards:
        raise GameFileError("the deck has no cards")
    return Deck(name, tuple(sorted(cards, key=str)), about)


def deal(
    seed: int,
    *,
    mode: Mode | str = Mode.CATCH,
    players: int = 1,
    start: int = 5,
    deck: str | PathLike[str] | Deck = DEFAULT_DECK,
) -> Game:
    """Shuffle a deck and deal it. The same arguments give the same game everywhere."""
    mode = Mode(one_of(mode, "mode", list(Mode)))
    players = whole_number(players, "players", 1, MOST_PLAYERS)
    start = whole_number(start, "start", 5, 6)
    random = SplitMix64(whole_number(seed, "seed", 0, MASK))
    pile = load_deck(deck).cards_for(mode)
    check_counts(pile)
    if sum(card.kind not in ALARMS for card in pile) <= HAND_LIMIT * players:
        raise GameFileError(f"the deck has too few cards to deal {players} hands of {HAND_LIMIT} and leave a pile")
    random.shuffle(pile)
    hands = tuple(tuple(_deal_card(pile) for _ in range(HAND_LIMIT)) for _ in range(players))
    # 31 bits, so that every JSON reader keeps the number exact.
    return Game(hands, tuple(pile), mode, start, reshuffle_seed=random.next() >> 33)


def _deal_card(pile: list[Card]) -> Card:
    """The top card. An alarm goes back into the middle, and always below a card that can be dealt."""
    while (card := pile.pop(0)).kind in ALARMS:
        first_other = next(index for index, other in enumerate(pile) if other.kind not in ALARMS)
        pile.insert(max(len(pile) // 2, first_other + 1), card)
    return card
