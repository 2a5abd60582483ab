"""JSON as people save it: any Unicode encoding, checked against the limits before it is parsed."""

import codecs
import json
import math
import re
from collections.abc import Callable, Collection, Iterator
from itertools import accumulate
from os import PathLike, fspath
from typing import Any, TypeVar

from solver.game.cards import plain_text
from solver.game.errors import GameFileError, NotationError, quote

T = TypeVar("T")

MOST_BYTES = 1 << 20
DEEPEST_NESTING = 32
SEVERAL_GAMES = "several games go one a line in a file that ends in .jsonl"

_NOT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)


def read_document(path: str | PathLike[str]) -> Any:
    """The JSON in a file. Errors do not name the file: the caller does."""
    try:
        with open(fspath(path), "rb") as file:
            return parse_document(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise GameFileError(f"cannot be read: {error.strerror}") from None


def parse_document(data: bytes | str) -> Any:
    if len(data) > MOST_BYTES:
        raise GameFileError("it is larger than the limit of 1 MB a game")
    text = (decode(data) if isinstance(data, bytes) else data).removeprefix("\ufeff")
    if not text.strip():
        raise GameFileError("it is empty")
    _check_nesting(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_finite, parse_float=_finite)
    except json.JSONDecodeError as error:
        raise GameFileError(_not_json(error)) from None
    except GameFileError:
        raise
    except ValueError:
        raise GameFileError("it holds a number with too many digits") from None


def to_text(document: object, indent: int | None = None) -> str:
    """JSON in ASCII, which every locale can carry. Infinity and NaN, which JSON lacks, become null."""
    try:
        return json.dumps(document, indent=indent, allow_nan=False)
    except ValueError:
        return json.dumps(json.loads(json.dumps(document), parse_constant=lambda _: None), indent=indent)


def encoding_of(head: bytes) -> str:
    """The encoding of a JSON text, from its byte-order mark or from where its first zero bytes are."""
    return json.detect_encoding(head[:4])


def decode(data: bytes) -> str:
    encoding = encoding_of(data)
    try:
        return codecs.decode(data, encoding)
    except UnicodeDecodeError as error:
        raise GameFileError(f"byte {error.start + 1} is not {encoding.upper()} text: save the file as UTF-8") from None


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


def truth(value: object, place: str) -> bool:
    if isinstance(value, str) and plain_text(value) in ("true", "false"):
        return plain_text(value) == "true"
    if not isinstance(value, bool):
        raise GameFileError(f"{place} must be true or false, not {shown(value)}")
    return value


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


def depth_changes(text: str) -> Iterator[int]:
    """1 for each bracket that opens and -1 for each that closes, leaving out those in strings."""
    return (1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", text))


def _not_json(error: json.JSONDecodeError) -> str:
    """Where the text stops being JSON, and the likely cause in the words of someone who typed it."""
    if error.msg.startswith("Illegal trailing comma"):  # Python 3.13 points at the comma, older ones at the bracket
        error = json.JSONDecodeError(error.msg, error.doc, len(error.doc) - len(error.doc[error.pos + 1 :].lstrip()))
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    place = f"line {error.lineno}, column {error.colno}" if "\n" in error.doc.strip() else f"column {error.colno}"
    if not rest:
        cause = "the text ends before all its brackets are closed"
    elif rest[0] in "]}" and before.endswith(","):
        cause = f"no comma may come before {rest[0]}"
    elif rest.startswith("```"):
        cause = "delete the lines of Markdown (```) around it"
    elif rest[0] in "/#":
        cause = "JSON has no comments"
    elif rest[0] in "'\u2018\u2019\u201c\u201d\u201e":
        cause = f'use straight double quotes ("), not {rest[0]}'
    elif error.msg == "Extra data" and rest[0] == "{":
        cause = f"a second document begins; {SEVERAL_GAMES}"
    else:
        cause = f"{error.msg.removesuffix(' at').lower()} at {quote(rest[:20].splitlines()[0])}"
    return f"not JSON at {place}: {cause}"


def _check_nesting(text: str) -> None:
    if any(depth > DEEPEST_NESTING for depth in accumulate(depth_changes(text))):
        raise GameFileError(f"it is nested deeper than the limit of {DEEPEST_NESTING} levels")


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
