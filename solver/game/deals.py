"""The deal that a seed gives with a deck. A seed's deal must never change: tests pin it."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from os.path import exists
from pathlib import Path
from typing import Any, TypeAlias

from solver.game.cards import ALARMS, START_SIDES, USUAL_START, Card, plain_text
from solver.game.decks import DEFAULT_DECK, OWN_DECK, Deck, built_in_decks, embedded_deck, listed_deck
from solver.game.documents import one_of, read_document, whole_number
from solver.game.errors import GameFileError, located
from solver.game.file import from_json, holds_game, warned
from solver.game.house_rules import HouseRules, RuleNames
from solver.game.limits import MOST_PLAYERS, check_counts
from solver.game.position import HAND_LIMIT, Mode
from solver.game.record import Game
from solver.game.splitmix import MASK, SplitMix64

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
        return deck_from_json(read_document(path), Path(path).stem)


def deck_from_json(document: object, name: str) -> Deck:
    """The deck in a parsed deck file or saved game."""
    return deck_of(warned(from_json(document), name), name) if holds_game(document) else listed_deck(document, name)


def deck_of(game: Game, name: str) -> Deck:
    """The deck that a game names, or else all of its cards."""
    if isinstance(box := game.extra.get("box"), Mapping | list):
        with located("box"):
            return listed_deck(box, name)
    if game.rest_unknown:
        built_in = game.rest_unknown.name
        return built_in_decks()[built_in] if built_in else Deck.of(name, game.rest_unknown.cards)
    if "par" in game.extra and game.table:  # an endgame challenge holds only a part of its deck
        return embedded_deck(game.extra.get("deck") or DEFAULT_DECK, "deck")
    held = (card for hand in game.hands for card in hand)
    return Deck.of(name, [*held, *game.pile, *(place.card.in_hand for place in game.table)])


def deal(
    seed: int,
    *,
    mode: Mode | str = Mode.CATCH,
    players: int = 1,
    start: int = USUAL_START,
    deck: DeckLike = DEFAULT_DECK,
    rule: RuleNames = (),
) -> Game:
    """Shuffle a deck and deal it. The same arguments give the same game everywhere.

    Args:
        seed: From 0 to 2**64 - 1.
        mode: What it takes to win: "catch", "escape" or "lovers".
        players: From 1 to 4.
        start: The exits of the start card, 5 or 6.
        deck: The name of a built-in deck; or a deck file or saved game, as a path, a dict or a `Game`.
        rule: The names of the house rules to turn on. They do not change the cards that are dealt.

    Returns:
        The game before its first move.

    Raises:
        GameFileError: An argument is out of range, or the deck cannot be read or is too small.
    """
    rules = HouseRules.of(rule)
    mode = Mode(one_of(mode, "mode", list(Mode)))
    players = whole_number(players, "players", 1, MOST_PLAYERS)
    start = whole_number(start, "start", min(START_SIDES), max(START_SIDES))
    random = SplitMix64(whole_number(seed, "seed", 0, MASK))
    pile = load_deck(deck).cards_for(mode)
    check_counts(pile)
    if sum(card.kind not in ALARMS for card in pile) <= HAND_LIMIT * players:
        raise GameFileError(f"the deck has too few cards to deal {players} hands of {HAND_LIMIT} and leave a pile")
    random.shuffle(pile)
    hands = tuple(tuple(_deal_card(pile) for _ in range(HAND_LIMIT)) for _ in range(players))
    # 31 bits, so that every JSON reader keeps the number exact.
    return Game(hands, tuple(pile), mode, start, reshuffle_seed=random.next() >> 33, rules=rules)


def _deal_card(pile: list[Card]) -> Card:
    """The top card. An alarm goes back into the middle, and always below a card that can be dealt."""
    while (card := pile.pop(0)).kind in ALARMS:
        first_other = next(index for index, other in enumerate(pile) if other.kind not in ALARMS)
        pile.insert(max(len(pile) // 2, first_other + 1), card)
    return card
