"""Reading and checking the game file. See docs/format.md."""

import re
from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any, TypeAlias

from solver.files.deck_list import embedded_deck
from solver.files.documents import SEVERAL_GAMES, items, parse_document, read_document, shown, whole_number
from solver.files.keys import KEYS, mistyped, refuse_misread_keys, respelt, unwrapped
from solver.files.migration import with_decks_renamed
from solver.files.model import GameFile, read_model
from solver.game import tunnels
from solver.game.cards import ALARMS, GOAL_KINDS, Card, parse_card, plain_text
from solver.game.decks import DEFAULT_DECK
from solver.game.errors import GameFileError, NotationError, located, quote
from solver.game.house_rules import HOUSE_RULES, HouseRules
from solver.game.limits import LARGEST_HAND, MOST_CARDS, MOST_MOVES, check_counts
from solver.game.moves import Place, parse_move
from solver.game.position import Mode
from solver.game.record import FORMAT, Game, listed_cards
from solver.game.splitmix import MASK
from solver.game.table import Table
from solver.game.unseen import RestUnknown

GameLike: TypeAlias = Game | Mapping[str, Any]


def load(path: str | PathLike[str]) -> Game:
    """Read a game file and replay its moves.

    Args:
        path: A file with one game, as docs/format.md describes it.

    Returns:
        The game.

    Raises:
        BandidaError: The file cannot be read, is no game, or has an illegal move. The message names the file, the
            place and the cause.
    """
    with located(fspath(path)):
        return from_json(read_document(path))


def loads(text: str | bytes) -> Game:
    """Like `load`, with the same result and errors, from the `text` of a file as a string or as bytes."""
    return from_json(parse_document(text))


def from_json(document: Any) -> Game:
    """Like `load`, from parsed JSON: a game, or an object that holds one under `game`."""
    document = _complete(document)
    given = read_model(GameFile, document)
    hands = tuple(_hand(hand, seat) for seat, hand in enumerate(given.hands or (), 1))
    pile = items(given.pile, "pile", "card", parse_card, MOST_CARDS)
    table = items(given.table or (), "table", "card", _placement, MOST_CARDS)
    moves = items(given.moves or (), "moves", "move", parse_move, MOST_MOVES)

    cards = listed_cards(hands, pile, table, moves if given.rest_unknown else ())
    check_counts(cards)
    if document.get("mode") is None:
        _check_is_catch(cards)

    document = with_decks_renamed(document, cards)
    seed, extra = given.reshuffle_seed, {key: value for key, value in document.items() if key not in KEYS}
    if given.face_down is not None:
        extra["face_down"] = given.face_down  # it may be in quotes, and "false" would pass for true
    game = Game(
        hands=hands,
        pile=pile,
        mode=given.mode,
        start=given.start,
        reshuffle_seed=None if seed is None else whole_number(seed, "reshuffle_seed", 0, MASK),
        max_cards=given.max_cards,
        rules=_rules(given.rules or {}),
        table=table,
        extra=extra,
        rest_unknown=None if given.rest_unknown is None else _rest_unknown(document["rest_unknown"], given.mode, cards),
    )
    _check_table(game)
    return game.play(*moves)


def as_game(game: GameLike) -> Game:
    """For the API, which takes a game file's dict wherever it takes a Game."""
    return game if isinstance(game, Game) else from_json(game)


def holds_game(document: object) -> bool:
    """Whether parsed JSON is meant as a game, and not as a deck."""
    game = unwrapped(document)
    return isinstance(game, Mapping) and ("hands" in game or "table" in game) and "cards" not in game


def _complete(document: Any) -> Mapping[str, Any]:
    """The game in a document, with its hands and pile."""
    if not isinstance(game := unwrapped(document), Mapping):
        advice = f"; {SEVERAL_GAMES}" if isinstance(game, list) else ""
        raise GameFileError(f"a game is a JSON object, not {shown(game)}{advice}")
    _check_format(game.get("format") or FORMAT)
    refuse_misread_keys(document)
    missing = [key for key in ("hands", "pile") if game.get(key) is None]
    if missing and not any(isinstance(game.get(key), list | tuple) for key in ("hands", "pile", "table")):
        raise GameFileError(
            'it is not a game file, since it lists no "hands" and "pile"; if it is the result of a command, give the '
            "game file itself"
        )
    if len(missing) == 1:
        raise GameFileError(f'the key "{missing[0]}" is missing')
    if missing:  # a final table: nobody knows who held the rest of the box, or in what order it lay
        deck = game.get("rest_unknown") or game.get("box") or DEFAULT_DECK
        return {**game, "hands": [[]], "pile": [], "rest_unknown": deck}
    return game


def _check_is_catch(cards: list[Card]) -> None:
    """A box's goal card is shuffled in only for the modes that need it. Ladders of several shapes are no box's."""
    goals = sorted({card for card in cards if card.kind in GOAL_KINDS})
    if goals and len({card.kind for card in goals}) == len(goals):
        raise GameFileError(f'it holds {goals[0]}, but the key "mode" is missing: say escape or lovers, or else catch')


def _rest_unknown(value: object, mode: Mode, listed: list[Card]) -> RestUnknown:
    deck = embedded_deck(value, "rest_unknown")
    # A goal card that the mode does not ask for stays in the box, unless the game shows that it was shuffled in.
    extra = [card for card in deck.cards if card.kind in GOAL_KINDS - set(mode.goals) and card in listed]
    cards = sorted(deck.cards_for(mode) + extra)
    check_counts(cards)
    if surplus := deck.surplus([card for card in listed if card not in extra], mode):
        raise GameFileError(f'{surplus}; if your deck differs, write its cards out under "rest_unknown"')
    return RestUnknown(tuple(cards), deck.name if isinstance(value, str) else None)


def _check_format(name: object) -> None:
    tidy = plain_text(name) if isinstance(name, str) else ""
    if tidy != FORMAT:
        newer = re.fullmatch(r"bandida/([2-9]|[1-9][0-9]+)", tidy)
        cause = "is newer than this program, which reads" if newer else "is unknown; this program reads"
        raise GameFileError(f'format {shown(name)} {cause} "{FORMAT}"')


def _hand(texts: tuple[str, ...], seat: int) -> tuple[Card, ...]:
    hand = items(texts, f"hand {seat}", "card", parse_card, LARGEST_HAND)
    if alarms := [card for card in hand if card.kind in ALARMS]:
        raise GameFileError(f"hand {seat} holds the alarm {alarms[0]}; an alarm can only be in the pile")
    return hand


def _placement(text: str) -> Place:
    move = parse_move(text)
    if not isinstance(move, Place):
        raise NotationError(f'{quote(text)} is not a placement such as "W-x 2,0 E"')
    return move


def _rules(value: dict[str, bool]) -> HouseRules:
    for name in value:
        if name not in HOUSE_RULES:
            meant = respelt(name, HOUSE_RULES) or mistyped(name, HOUSE_RULES)
            advice = f'did you mean "{meant}"?' if meant else f"there are {', '.join(HOUSE_RULES)}"
            raise GameFileError(f"rules: unknown house rule {quote(name)}; {advice}")
    return HouseRules(**value)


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
