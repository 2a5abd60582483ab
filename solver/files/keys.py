"""The one rule for keys that are not ours.

Such a key is the publisher's own, and is kept. But if its name or its value is plainly one of ours that the file
lacks, the file is refused: to ignore the key would change the game, and so the verdict.
"""

import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import permutations, product
from typing import Any

from msgspec import Struct

from solver.files.model import GameFile, read_value
from solver.game.cards import START_SIDES, parse_card, plain_text
from solver.game.decks import built_in_decks
from solver.game.errors import GameFileError, NotationError, quote
from solver.game.house_rules import HOUSE_RULES
from solver.game.moves import parse_move

KEYS = tuple(key for key in GameFile.__struct_fields__ if key != "face_down")  # that one stays in `Game.extra`
# Ours too, though they do not change the game: their values may well look like a mode, a deck or moves.
LABELS = ("id", "title", "lesson", "solution", "box", "page", "face_down")
OTHER_NAMES = {
    "rules": ("house_rules",),
    "mode": ("game_mode",),
    "reshuffle_seed": ("reshuffle", "shuffle_seed"),
    "max_cards": ("maximum_cards", "card_limit", "limit"),
    "table": ("board", "layout"),
}
SETTINGS = ("mode", "start", "max_cards", "reshuffle_seed", "rules")
_START_CARDS = [plain_text(str(side)) for side in START_SIDES.values()]
ORDINARY_WORDS = ("star", "stars", "stat", "speed")  # each is one slip away from a key of ours
OR_ELSE = {
    "rest_unknown": ' That is for a "pile" that lists only the cards drawn. If the pile is whole, call the key "box".',
    "moves": ' If these cards lay there before the first move, call the key "table".',
}
LONGEST_KEY = 100  # only so much of a key is compared
# `bandida check --json` prints these beside the hands and the pile that are left after the moves.
CHECK_KEYS = ("status", "legal_moves", "placed", "open_tunnels")


def unwrapped(document: Any) -> Any:
    """The game itself, if it stands under the key `game`."""
    is_wrapped = isinstance(document, Mapping) and isinstance(document.get("game"), Mapping) and "hands" not in document
    return document["game"] if is_wrapped else document


def game_id(document: object) -> str | int | None:
    """The `id` beside the game, or else in it."""
    for holder in (document, unwrapped(document)):
        if isinstance(holder, Mapping) and type(found := holder.get("id")) in (str, int):
            return found
    return None


def refuse_misread_keys(document: Mapping[str, Any]) -> None:
    """For a game file, wrapped or not."""
    game = unwrapped(document)
    if "format" not in game and all(key in game for key in CHECK_KEYS):
        raise GameFileError("it is what `bandida check` says of a game, and lacks the table: give the game file itself")
    lacking = [key for key in GameFile.__struct_fields__ if _is_empty(game.get(key))]
    for key in lacking:
        if not _is_empty(document.get(key)):
            raise GameFileError(f'the key "{key}" belongs inside "game"')
    refuse_misnamed(game, GameFile, own=LABELS)
    rules = game.get("rules")
    unset = tuple(rule for rule in HOUSE_RULES if not isinstance(rules, Mapping) or rule not in rules)
    for key, value in game.items():
        if key not in (*KEYS, *LABELS) and not _is_empty(value):
            if rule := respelt(key, unset) or mistyped(key, unset):
                raise GameFileError(f'unknown key {quote(key)}: the house rule "{rule}" belongs inside "rules"')
            if meant := next((ours for ours in lacking if _is_plainly(ours, key, value, game)), None):
                raise GameFileError(f'unknown key {quote(key)}: did you mean "{meant}"?{OR_ELSE.get(meant, "")}')


def refuse_misnamed(document: Mapping[str, Any], model: type[Struct], own: Collection[str] = ()) -> None:
    """Refuse a key whose name is that of one of the model's which the document lacks."""
    ours = model.__struct_fields__
    lacking = tuple(key for key in ours if _is_empty(document.get(key)))
    for key, value in document.items():
        if key not in (*ours, *own) and not _is_empty(value):
            # A name that is only near to ours counts if its value would do as well.
            near = (name for name in lacking if mistyped(key, (name,)) or respelt(key, OTHER_NAMES.get(name, ())))
            fitting = (name for name in near if read_value(model, name, value) is not None)
            if meant := respelt(key, lacking) or next(fitting, None):
                raise GameFileError(f'unknown key {quote(key)}: did you mean "{meant}"?')


@lru_cache(maxsize=1024)  # the games of a batch have the same keys
def respelt(key: str, ours: tuple[str, ...]) -> str | None:
    """The one of our keys that this is, but for letter case, separators, the order of its words, and plurals."""
    letters = _letters(key)
    return next((name for name in ours if letters in _spellings(name)), None)


@cache
def _spellings(name: str) -> frozenset[str]:
    stems = [word.removesuffix("s") for word in name.split("_")]
    words = [(stem, f"{stem}s", re.sub("y$", "ies", stem)) for stem in stems]
    return frozenset("".join(order) for forms in product(*words) for order in permutations(forms))


@lru_cache(maxsize=1024)
def mistyped(key: str, ours: tuple[str, ...]) -> str | None:
    """The one of our keys that this is, but for a slip of the finger."""
    names = {_letters(name): name for name in ours if _letters(key) not in ORDINARY_WORDS}
    return next((names[near] for near in get_close_matches(_letters(key), names, n=1, cutoff=0.8)), None)


def lists(parse: Callable[[str], object], value: object) -> bool:
    """Whether a value is a list of things in our notation, or an object that has them as its keys."""
    if not isinstance(value, list | tuple | Mapping) or not all(isinstance(each, str) for each in value):
        return False
    try:
        return bool([parse(each) for each in value])
    except NotationError:
        return False


def _is_plainly(ours: str, key: str, value: Any, game: Mapping[str, Any]) -> bool:
    """Whether only this key of ours could have such a value."""
    is_puzzle = "par" in game or "max_cards" in game
    if ours in SETTINGS and isinstance(value, Mapping) and read_value(GameFile, ours, value.get(ours)) is not None:
        return True  # it stands in a section, such as "settings"
    match ours:
        case "start":
            is_card = isinstance(value, str) and plain_text(value) in _START_CARDS
            named = re.search("exit|start.*(card|side|tunnel)", _letters(key))
            return bool(named and (is_card or read_value(GameFile, ours, value)))
        case "mode":
            return read_value(GameFile, ours, value) is not None
        case "hands":
            return isinstance(value, list) and all(lists(parse_card, hand) for hand in value)
        case "pile":
            return ("pile" not in game or bool(re.search("draw|stock", _letters(key)))) and lists(parse_card, value)
        case "rules":
            names = value if isinstance(value, list | Mapping) else [value]
            return any(isinstance(name, str) and respelt(name, HOUSE_RULES) for name in names)
        case "moves":  # beside a challenge, moves are more likely an answer than a record
            return "par" not in game and _cards_listed(game) > 0 and _is_record(value)
        case "rest_unknown":  # a puzzle names its deck too, and so may a deal that lists all of it
            deck = built_in_decks().get(plain_text(value)) if isinstance(value, str) and not is_puzzle else None
            return bool(deck and re.search("deck|^box$", _letters(key)) and 0 < _cards_listed(game) < len(deck.cards))
    return False


def _is_record(value: object) -> bool:
    """Moves in a list, each alone or in a list or object for its turn. Some may have a slip."""
    if not isinstance(value, list | tuple):
        return lists(parse_move, value)
    turns = (
        turn.values() if isinstance(turn, Mapping) else turn if isinstance(turn, list) else [turn] for turn in value
    )
    return 2 * sum(any(lists(parse_move, [each]) for each in turn) for turn in turns) >= len(value)


def _cards_listed(game: Mapping[str, Any]) -> int:
    hands = game.get("hands")
    parts = (game.get("pile"), game.get("table"), *(hands if isinstance(hands, list | tuple) else ()))
    return sum(len(part) for part in parts if isinstance(part, list | tuple))


def _is_empty(value: object) -> bool:
    return value is None or (isinstance(value, list | tuple | Mapping) and not value)


def _letters(key: str) -> str:
    return re.sub(r"[\W_]", "", plain_text(str(key)[:LONGEST_KEY]))
