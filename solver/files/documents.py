"""JSON as people save it: in any Unicode encoding, and with a plain cause where it is broken."""

import json
import math
import re
import unicodedata
from collections.abc import Callable, Collection
from os import PathLike, fspath
from typing import Any, TypeVar

from solver.game.cards import plain_text
from solver.game.errors import GameFileError, NotationError, quote

T = TypeVar("T")

MOST_BYTES = 1 << 20
DEEPEST_NESTING = 32
SEVERAL_GAMES = "several games go one a line in a file that ends in .jsonl"
GAME_FORM = 'a game file is JSON, as in {"mode": "catch", "hands": [["W-x", "N-S"]], "pile": ["W-E"]}'


def read_document(path: str | PathLike[str], form: str = GAME_FORM) -> Any:
    """The JSON in a file. Errors do not name the file: the caller does."""
    try:
        with open(fspath(path), "rb") as file:
            return parse_document(file.read(MOST_BYTES + 1), form)
    except OSError as error:
        raise GameFileError(f"cannot be read: {error.strerror}") from None


def parse_document(data: bytes | str, form: str = GAME_FORM) -> Any:
    """`form` says what was wanted, to someone who gave no JSON at all."""
    if len(data) > MOST_BYTES:
        raise GameFileError("it is larger than the limit of 1 MB a game")
    text = (decode(data) if isinstance(data, bytes) else data).removeprefix("\ufeff")
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_finite, parse_float=_finite)
        _check_nesting(document, DEEPEST_NESTING)
    except json.JSONDecodeError as error:
        raise GameFileError(_not_json(error, form) if text.strip() else "it is empty") from None
    except RecursionError:
        raise GameFileError(f"it is nested deeper than the limit of {DEEPEST_NESTING} levels") from None
    except GameFileError:
        raise
    except ValueError:
        raise GameFileError("it holds a number with too many digits") from None
    return document


def to_text(document: object, indent: int | None = None) -> str:
    """JSON in ASCII, which every locale can carry. Infinity and NaN, which JSON lacks, become null."""
    try:
        return json.dumps(document, indent=indent, allow_nan=False)
    except ValueError:
        return json.dumps(json.loads(json.dumps(document), parse_constant=lambda _: None), indent=indent)


def decode(data: bytes) -> str:
    """Text in any encoding that JSON may have."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise GameFileError(f"byte {error.start + 1} is not Unicode text: save the file as UTF-8") from None


def whole_number(value: object, place: str, least: int, most: int) -> int:
    """A whole number, also one in quotes or written as 5.0."""
    if isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,30}(\.0+)?", digits := plain_text(value)):
        value = int(digits.partition(".")[0])
    elif isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise GameFileError(f"{place} must be a whole number from {least} to {most}, not {shown(value)}")
    return value


def one_of(value: object, place: str, names: Collection[str]) -> str:
    if not isinstance(value, str) or plain_text(value) not in names:
        raise GameFileError(f"{place} must be one of {', '.join(names)}, not {shown(value)}")
    return plain_text(value)


def items(value: object, place: str, noun: str, parse: Callable[[str], T], most: int) -> tuple[T, ...]:
    """A list of at most `most` strings, each parsed."""
    if not isinstance(value, list | tuple):
        raise GameFileError(f"{place} must be a list of {noun}s, not {shown(value)}")
    if len(value) > most:
        raise GameFileError(f"{place} has {len(value)} {noun}s; the limit is {most}")
    parsed = []
    for number, text in enumerate(value, 1):
        if not isinstance(text, str):
            raise GameFileError(f"{place}, {noun} {number}: expected a {noun} in quotes, not {shown(text)}")
        try:
            parsed.append(parse(text))
        except NotationError as error:
            raise NotationError(f"{place}, {noun} {number}: {error}") from None
    return tuple(parsed)


def shown(value: object) -> str:
    """A JSON value as a message names it."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return quote(value) if isinstance(value, str) else quote(json.dumps(value, default=str))[1:-1]


def _not_json(error: json.JSONDecodeError, form: str) -> str:
    """Where the text stops being JSON, and the likely cause in the words of someone who typed it."""
    if error.msg.startswith("Illegal trailing comma"):  # Python 3.13 points at the comma, older ones at the bracket
        error = json.JSONDecodeError(error.msg, error.doc, len(error.doc) - len(error.doc[error.pos + 1 :].lstrip()))
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip(" \t\r\n")
    place = f"line {error.lineno}, column {error.colno}" if "\n" in error.doc.strip() else f"column {error.colno}"
    if not rest:
        cause = "the text ends before all its brackets are closed"
    elif not rest[0].isprintable():
        name = unicodedata.name(rest[0], "control character").lower()
        cause = f"an invisible {name} (U+{ord(rest[0]):04X}) stands there; delete it and any others like it"
    elif rest[0] in "]}" and before.endswith(","):
        cause = f"no comma may come before {rest[0]}"
    elif rest.startswith("```"):
        cause = "delete the lines of Markdown (```) around it"
    elif rest[0] != "/" and not before.lstrip().startswith(("{", "[")):
        return f"it is not JSON: {form}"
    elif rest[0] in "/#":
        cause = "JSON has no comments"
    elif rest[0] in "'\u2018\u2019\u201c\u201d\u201e":
        cause = f'use straight double quotes ("), not {rest[0]}'
    elif error.msg == "Extra data" and rest[0] == "{":
        cause = f"a second document begins; {SEVERAL_GAMES}"
    else:
        cause = f"{error.msg.removesuffix(' at').lower()} at {quote(rest[:20].splitlines()[0])}"
    return f"not JSON at {place}: {cause}"


def _check_nesting(value: object, levels: int) -> None:
    """What Python can just parse, it could not copy or send to a worker."""
    if isinstance(value, list | dict):
        if not levels:
            raise RecursionError
        for each in value.values() if isinstance(value, dict) else value:
            if not isinstance(each, str):
                _check_nesting(each, levels - 1)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for key, value in pairs:
        if key in document:
            raise GameFileError(f"the key {quote(key)} appears twice")
        document[key] = value
    return document


def _finite(text: str) -> float:
    """NaN and infinity could be read, but not written back as JSON."""
    if not math.isfinite(number := float(text)):
        raise GameFileError(f"{quote(text)} is not a number that JSON can hold")
    return number
