"""Reading and checking the game file. See docs/format.md."""

import logging
import re
from collections import Counter
from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any, TypeAlias

from solver.files.deck_list import embedded_deck
from solver.files.documents import (
    SEVERAL_GAMES,
    items,
    one_of,
    parse_document,
    read_document,
    shown,
    truth,
    whole_number,
)
from solver.files.keys import KEYS, check_keys, key_warnings, unwrapped
from solver.files.migration import with_decks_renamed
from solver.files.misspellings import mistyped, respelt
from solver.game import tunnels
from solver.game.cards import ALARMS, START_SIDES, USUAL_START, Card, parse_card, plain_text
from solver.game.errors import GameFileError, NotationError, located, printable, quote
from solver.game.house_rules import HOUSE_RULES, HouseRules
from solver.game.limits import LARGEST_HAND, LARGEST_MAX_CARDS, MOST_CARDS, MOST_MOVES, MOST_PLAYERS, check_counts
from solver.game.moves import Exchange, Place, parse_move
from solver.game.position import Mode
from solver.game.record import FORMAT, Game
from solver.game.splitmix import MASK
from solver.game.table import Table
from solver.game.unseen import RestUnknown

GameLike: TypeAlias = Game | Mapping[str, Any]


def load(path: str | PathLike[str]) -> Game:
    """Read a game file and replay its moves.

    Args:
        path: A file with one game, as docs/format.md describes it.

    Returns:
        The game. Its `warnings` are also logged.

    Raises:
        BandidaError: The file cannot be read, is no game, or has an illegal move. The message names the file, the
            place and the cause.
    """
    with located(fspath(path)):
        return warned(from_json(read_document(path)), fspath(path))


def loads(text: str | bytes) -> Game:
    """Like `load`, with the same result and errors, from the `text` of a file as a string or as bytes."""
    return warned(from_json(parse_document(text)))


def warned(game: Game, name: str = "") -> Game:
    """The game, once its warnings are logged under the name of its file."""
    for warning in game.warnings:
        logging.getLogger(__name__).warning("%s", f"{printable(name)}: {warning}" if name else warning)
    return game


def from_json(document: object) -> Game:
    """Like `load`, from parsed JSON: a game, or an object that holds one under `game`. It logs nothing."""
    warnings = key_warnings(document)
    document = unwrapped(document)
    if not isinstance(document, Mapping):
        advice = f"; {SEVERAL_GAMES}" if isinstance(document, list) else ""
        raise GameFileError(f"a game is a JSON object, not {shown(document)}{advice}")
    _check_format(document.get("format", FORMAT))
    check_keys(document)
    given = {key: value for key, value in document.items() if value is not None}
    hands = _hands(given.get("hands"))
    pile = items(given.get("pile"), "pile", "card", parse_card, MOST_CARDS)
    table = items(given.get("table", []), "table", "card", _placement, MOST_CARDS)
    moves = items(given.get("moves", []), "moves", "move", parse_move, MOST_MOVES)
    mode = Mode(one_of(given.get("mode", "catch"), "mode", list(Mode)))
    cards = [*(card for hand in hands for card in hand), *(place.card.in_hand for place in table)]
    exchanged = Counter(card for move in moves if isinstance(move, Exchange) for card in move.cards)
    # A remembered pile lists an exchanged card again when it is drawn again.
    held = Counter(cards) + (Counter(pile) - exchanged if "rest_unknown" in given else Counter(pile))
    document = with_decks_renamed(document, held)
    rest_unknown = _rest_unknown(document["rest_unknown"], mode) if "rest_unknown" in given else None
    if rest_unknown:
        _check_against_deck(held, rest_unknown)
    else:
        check_counts([*cards, *pile])
    game = Game(
        hands=hands,
        pile=pile,
        mode=mode,
        start=whole_number(given.get("start", USUAL_START), "start", min(START_SIDES), max(START_SIDES)),
        reshuffle_seed=whole_number(given["reshuffle_seed"], "reshuffle_seed", 0, MASK)
        if "reshuffle_seed" in given
        else None,
        max_cards=whole_number(given["max_cards"], "max_cards", 1, LARGEST_MAX_CARDS) if "max_cards" in given else None,
        rules=_rules(given.get("rules", {})),
        table=table,
        extra={key: value for key, value in document.items() if key not in KEYS},
        rest_unknown=rest_unknown,
        warnings=warnings,
    )
    _check_table(game)
    return game.play(*moves)


def as_game(game: GameLike) -> Game:
    """For the API, which takes a game file's dict wherever it takes a Game."""
    return game if isinstance(game, Game) else warned(from_json(game))


def holds_game(document: object) -> bool:
    """Whether parsed JSON is meant as a game, and not as a deck."""
    game = unwrapped(document)
    return isinstance(game, Mapping) and isinstance(game.get("hands"), list) and "cards" not in game


def _rest_unknown(value: object, mode: Mode) -> RestUnknown:
    deck = embedded_deck(value, "rest_unknown")
    cards = sorted(deck.cards_for(mode))
    check_counts(cards)
    return RestUnknown(tuple(cards), deck.name if isinstance(value, str) else None)


def _check_against_deck(cards: Counter[Card], deck: RestUnknown) -> None:
    for card, count in cards.items():
        if count > (held := deck.cards.count(card)):
            raise GameFileError(
                f"the hands, table and pile hold {count} of {card}, but in this mode the deck in rest_unknown has "
                f"{held or 'none'}; if your deck differs, write its cards there in place of a name"
            )


def _check_format(name: object) -> None:
    tidy = plain_text(name) if isinstance(name, str) else ""
    if tidy != FORMAT:
        newer = re.fullmatch(r"bandida/([2-9]|[1-9][0-9]+)", tidy)
        cause = "is newer than this program, which reads" if newer else "is unknown; this program reads"
        raise GameFileError(f'format {shown(name)} {cause} "{FORMAT}"')


def _hands(value: object) -> tuple[tuple[Card, ...], ...]:
    if not isinstance(value, list | tuple) or any(isinstance(hand, str) for hand in value):
        raise GameFileError('hands must hold one list of cards for each player, as in [["W-x", "N-S", "W-E"]]')
    if not 1 <= len(value) <= MOST_PLAYERS:
        raise GameFileError(f"there are {len(value)} hands; the limit is 1 to {MOST_PLAYERS}")
    hands = tuple(items(hand, f"hand {seat}", "card", parse_card, LARGEST_HAND) for seat, hand in enumerate(value, 1))
    for seat, hand in enumerate(hands, 1):
        for card in hand:
            if card.kind in ALARMS:
                raise GameFileError(f"hand {seat} holds the alarm {card}; an alarm can only be in the pile")
    return hands


def _placement(text: str) -> Place:
    move = parse_move(text)
    if not isinstance(move, Place):
        raise NotationError(f'{quote(text)} is not a placement such as "W-x 2,0 E"')
    return move


def _rules(value: object) -> HouseRules:
    if not isinstance(value, Mapping):
        raise GameFileError(f"rules must be an object, not {shown(value)}")
    for name in value:
        if name not in HOUSE_RULES:
            meant = respelt(name, HOUSE_RULES) or mistyped(name, HOUSE_RULES)
            advice = f'did you mean "{meant}"?' if meant else f"there are {', '.join(HOUSE_RULES)}"
            raise GameFileError(f"rules: unknown house rule {quote(name)}; {advice}")
    return HouseRules(**{name: truth(on, f"rules: {name}") for name, on in value.items()})


def _check_table(game: Game) -> None:
    table = Table.with_start(game.start)
    in_playing_order = True
    for number, place in enumerate(game.table, 1):
        if clash := table.clash(place):
            raise GameFileError(f'table, card {number}, "{place}": {clash}')
        in_playing_order &= table.why_not(place) is None
        table = table.lay(place)
    if not in_playing_order and (stranded := tunnels.cut_off(table)):
        number = game.table.index(stranded[0]) + 1
        raise GameFileError(f'table, card {number}, "{stranded[0]}": no tunnel joins it to the start card')
