"""Makes the JSON Schema in puzzles/schema from the reader's own constants: `python -m puzzlegen.challenges.schema`.

It takes what the reader takes, in the spellings that the reader forgives. docs/format.md lists what no schema can see.
Patterns are written in lower case and with plain spaces and dashes, and `_text` loosens them.
"""

import json
import re
from collections.abc import Iterable
from itertools import chain, permutations
from pathlib import Path
from typing import Any

import puzzles
from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme
from solver.files.keys import CHALLENGE_KEYS, CHECK_KEYS, CLAIMS, KEYS, REQUIRED_CLAIMS, REQUIRED_KEYS
from solver.files.misspellings import OTHER_WORDS
from solver.game.cards import ALARMS, BANDIDO_FACES, START_SIDES, USUAL_START, Kind
from solver.game.decks import built_in_decks
from solver.game.house_rules import FIRST_HOUSE_RULES, HOUSE_RULES
from solver.game.limits import LARGEST_HAND, LARGEST_MAX_CARDS, MOST_CARDS, MOST_MOVES, MOST_OF, MOST_PLAYERS
from solver.game.moves import CELL_DIGITS, LIST_CLOSING, LIST_OPENING, LONGEST_MOVE
from solver.game.position import Mode
from solver.game.record import FORMAT
from solver.game.splitmix import MASK
from solver.game.tunnels import MAP_REMOVES

Schema = dict[str, Any]

FILE = Path(puzzles.__file__).parent / "schema" / "bandida-1.schema.json"
DASH = r"[-\u2010-\u2015\u2212]"
SPECIAL_KINDS = [kind for kind in Kind if kind is not Kind.PLAIN]
HELD_KINDS = [kind for kind in SPECIAL_KINDS if kind not in ALARMS]
LEAP_YEAR = "[0-9]{2}(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00"
DAY_OF_ANY_YEAR = "(?:0?[1-9]|1[0-2])-(?:0?[1-9]|1[0-9]|2[0-8])|(?:0?[13-9]|1[0-2])-(?:29|30)|(?:0?[13578]|1[02])-31"


def schema() -> Schema:
    wrapped = {"required": ["game"], "not": {"required": ["hands"]}}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Bandida game or challenge",
        "description": f"{FORMAT}. A document with par is a challenge. Other keys are a publisher's own.",
        "type": "object",
        "if": wrapped,
        "then": {"properties": {"game": _ref("game_or_challenge")}},
        "else": _ref("game_or_challenge"),
        "$defs": {
            "game_or_challenge": _ref("game") | {"if": {"required": ["par"]}, "then": _ref("challenge")},
            "game": _game(),
            "challenge": _challenge(),
            **_decks(),
            **_notation(),
            "no_slip": {"enum": sorted({*KEYS, *CHALLENGE_KEYS, *OTHER_WORDS})},
            "seed": _whole(0, MASK),
            "truth": {"anyOf": [{"type": "boolean"}, _text("true|false")]},
        },
    }


def _game() -> Schema:
    hand = _list("held_card", LARGEST_HAND) | _ref("few_of_each_kind")
    rules = {"type": "object", "additionalProperties": False, "properties": dict.fromkeys(HOUSE_RULES, _ref("truth"))}
    start = _whole(min(START_SIDES), max(START_SIDES))
    return {
        "type": "object",
        "required": list(REQUIRED_KEYS),
        "properties": {
            "format": _one_of([FORMAT]),
            "mode": _optional("What it takes to win.", _one_of(Mode)) | {"default": Mode.CATCH},
            "start": _optional("The exits of the start card.", start) | {"default": USUAL_START},
            "hands": {
                "description": "One list of cards for each player, in turn order.",
                "type": "array",
                "items": hand,
                "minItems": 1,
                "maxItems": MOST_PLAYERS,
            },
            "pile": {"description": "The draw pile, top first."} | _list("card", MOST_CARDS),
            "reshuffle_seed": _optional("Seeds the shuffle after alarm5.", _ref("seed")),
            "max_cards": _optional("A win may place at most this many cards.", _whole(1, LARGEST_MAX_CARDS)),
            "rules": _optional("The house rules.", rules),
            "table": _optional("Cards that already lie beside the start card.", _list("placement", MOST_CARDS)),
            "moves": _optional("What has been played since.", _list("move", MOST_MOVES)),
            "rest_unknown": _optional("The deck, if pile lists only the cards drawn so far.", _ref("deck")),
            "box": {"description": "The whole deck, for --deck. It changes nothing in the game."},
            **dict.fromkeys(FIRST_HOUSE_RULES, False),
        },
        # With rest_unknown, pile lists a card again each time that it is drawn again.
        "if": {"properties": {"rest_unknown": {"type": "null"}}},
        "then": {"properties": {"pile": _ref("few_of_each_kind")}},
        "allOf": [{"anyOf": [{"required": ["format"]}, {"not": {"required": list(CHECK_KEYS)}}]}, *_no_slips(KEYS)],
    }


def _challenge() -> Schema:
    text = {"type": ["string", "integer"]}
    rating = [
        {"type": "number", "exclusiveMinimum": -1e15, "exclusiveMaximum": 1e15},
        _text(r"(?:-|\+)?[0-9]{1,15}(?:\.[0-9]+)?"),
    ]
    themes = {"type": "array", "items": {"type": "string", "examples": list(Theme)}, "maxItems": 100}
    date = _text(f"[0-9]{{4}}-(?:{DAY_OF_ANY_YEAR})|(?:{LEAP_YEAR})-0?2-29") | {"not": _text("0000.*")}
    return {
        "required": list(REQUIRED_CLAIMS),
        "properties": {
            "id": text,
            "kind": _one_of(ChallengeKind),
            "par": {"description": "The length of the shortest win."} | _whole(0, LARGEST_MAX_CARDS),
            "difficulty": _one_of(Difficulty),
            "rating": {"description": "Higher is harder.", "anyOf": rating},
            "themes": _optional("What every win within max_cards needs. A publisher may name their own.", themes),
            "unique": _optional("True if it is proven that every win ends in the same table.", _ref("truth")),
            "solution": _optional("A win of par cards. A publisher may leave it out.", _list("move", MOST_MOVES)),
            "seed": _optional("For a deal: the seed that gives its hands and pile.", _ref("seed")),
            "deck": _optional("The deck that its cards are from.", _ref("deck")),
            "date": _optional("YYYY-MM-DD", date),
            "title": _optional("Its name.", text),
            "lesson": _optional("What a tutorial puzzle teaches.", text),
            "generator": _optional("The version of the generator that made it.", _whole(1, 10**9)),
        },
        "allOf": _no_slips(CLAIMS),
    }


def _decks() -> Schema:
    endings = {kind: _loosened(f": *{kind} *$") for kind in SPECIAL_KINDS}
    most = {ending: _whole(0, MOST_OF[kind]) for kind, ending in endings.items()}
    counts = {"type": "object", "propertyNames": _ref("card"), "additionalProperties": _whole(0, MOST_CARDS)}
    counts |= {"patternProperties": most, "not": {"additionalProperties": _whole(0, 0)}}
    names = _list("card", MOST_CARDS) | {"minItems": 1} | _ref("few_of_each_kind")
    named = {"type": "object", "minProperties": 1, "maxProperties": 1, "additionalProperties": _ref("deck_file")}
    few = [
        {
            "if": {"minItems": MOST_OF[kind] + 1},  # spares a validator most of its time
            "then": {"contains": {"pattern": ending}, "minContains": 0, "maxContains": MOST_OF[kind]},
        }
        for kind, ending in endings.items()
    ]
    return {
        "deck": {
            "description": "A built-in deck by its name, or a deck written out.",
            "anyOf": [_one_of(built_in_decks()), _ref("deck_cards"), _ref("deck_file"), named],
        },
        "deck_file": {
            "type": "object",
            "required": ["cards"],
            "properties": {"cards": _ref("deck_cards")},
            "allOf": _no_slips(["cards"]),
        },
        "deck_cards": {"description": "The count of each card, or a list of cards.", "anyOf": [counts, names]},
        "few_of_each_kind": {"allOf": few},
    }


def _notation() -> Schema:
    number = f"(?:- *)?[0-9]{{1,{CELL_DIGITS}}}"
    cell, gap, card, held = f"{number} *, *{number}", "(?: +| *, *)", _card(SPECIAL_KINDS), _card(HELD_KINDS)

    def move(description: str, pattern: str) -> Schema:
        listed = _text(f"{LIST_OPENING}{pattern}[{LIST_CLOSING}]*")
        return {"description": description, "maxLength": LONGEST_MOVE} | listed

    return {
        "card": {"description": "As in NW-S or N-S:dynamite."} | _text(card),
        "held_card": {"description": "Any card but an alarm."} | _text(held),
        "placement": move(
            "A card, the cell of its first half, and the direction of its second, as in NW-E 2,0 S.",
            f"{card}{gap}{cell}{gap}[NESWnesw]",
        ),
        "move": {
            "anyOf": [
                _ref("placement"),
                move("The map's choice, as in remove 2,0 0,-1 1,1.", f"remove(?:{gap}{cell}){{1,{MAP_REMOVES}}}"),
                move("A choice after alarm1, as in discard W-x.", f"discard{gap}{held}"),
                move("Cards that go under the pile, as in exchange N-S W-E.", f"exchange(?:{gap}{held})+"),
                move("pass", "pass"),
            ]
        },
    }


def _card(kinds: Iterable[Kind]) -> str:
    def half(*spellings: Iterable[Iterable[str]]) -> str:
        return _either(map("".join, chain(*spellings)))

    first, second = (half("x", *(permutations(sides, count) for count in (1, 2, 3))) for sides in ("nsw", "nes"))
    ordinary = f"{first} *- *{second}(?: *: *{_either(kind for kind in kinds if kind is not Kind.BANDIDO)})?"
    faces = dict.fromkeys(way._replace(kind=Kind.PLAIN) for face in BANDIDO_FACES for way in (face, face.half_turned()))
    shapes = (" *- *".join(half(permutations(sides)) for sides in str(face).lower().split("-")) for face in faces)
    return _either([ordinary], f"{_either(shapes)} *: *{Kind.BANDIDO}")


def _no_slips(keys: Iterable[str]) -> list[Schema]:
    """No key may be one of these in another case or with other separators, or one letter off one that is absent."""
    keys = list(keys)
    rules: list[Schema] = []
    for key in keys:
        splits = [(key[:index], key[index:]) for index in range(len(key) + 1)]
        added_changed_or_dropped = (f"{head}[a-z]?{tail[skip:]}" for head, tail in splits for skip in (0, 1))
        swapped = (head + tail[1] + tail[0] + tail[2:] for head, tail in splits[:-2])
        slip = {"pattern": f"^{_either(added_changed_or_dropped, *swapped)}$", "not": _ref("no_slip")}
        rules.append({"anyOf": [{"required": [key]}, {"propertyNames": {"not": slip}}]})
    gap = r"[\s_-]*"
    respelt = _loosened(f"^{gap}{_either(key.replace('_', gap) for key in keys)}{gap}$")
    return [{"propertyNames": {"anyOf": [{"enum": keys}, {"not": {"pattern": respelt}}]}}, *rules]


def _whole(least: int, most: int) -> Schema:
    quoted = _digits_up_to(most) | ({"not": _digits_up_to(least - 1)} if least else {})
    return {"anyOf": [{"type": "integer", "minimum": least, "maximum": most}, quoted]}


def _digits_up_to(most: int) -> Schema:
    """A number in quotes is in range if it is shorter than `most`, is `most`, or is lower at the first other digit."""
    digits = str(most)
    lower = (
        f"{digits[:index]}[0-{int(digit) - 1}][0-9]{{{len(digits) - index - 1}}}"
        for index, digit in enumerate(digits)
        if digit != "0"
    )
    shorter = [f"[0-9]{{1,{len(digits) - 1}}}"] if len(digits) > 1 else []
    return _text(rf"\+?0{{0,10}}{_either(shorter, digits, *lower)}(?:\.0+)?")


def _one_of(names: Iterable[str]) -> Schema:
    return {"anyOf": [{"enum": (listed := list(names))}, _text(_either(listed))]}


def _optional(description: str, value: Schema) -> Schema:
    return {"description": description, "anyOf": [value, {"type": "null"}]}


def _list(name: str, most: int) -> Schema:
    return {"type": "array", "items": _ref(name), "maxItems": most}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _either(patterns: Iterable[str], *more: str) -> str:
    return f"(?:{'|'.join([*patterns, *more])})"


def _text(pattern: str) -> Schema:
    return {"type": "string", "pattern": _loosened(f"^ *(?:{pattern}) *$")}


def _loosened(pattern: str) -> str:
    """The pattern for any letter case, space and dash. A schema has no flags. Escapes and classes stay as they are."""

    def loose(match: re.Match[str]) -> str:
        found = match[0]
        return {" ": r"\s", "-": DASH}.get(found, f"[{found.upper()}{found}]" if found.isalpha() else found)

    return re.sub(r"\\.|\[[^\]]*\]|[a-z -]", loose, pattern)


def schema_text() -> str:
    return json.dumps(schema(), indent=1) + "\n"


if __name__ == "__main__":
    FILE.write_text(schema_text(), encoding="ascii", newline="\n")
