"""The keys of a game file and the form of their values. The reader and the JSON Schema both follow this model.

Each description completes "... must be", for the message that refuses a wrong value.
"""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from solver.files.documents import shown
from solver.game.cards import START_SIDES, USUAL_START, plain_text
from solver.game.errors import GameFileError
from solver.game.house_rules import HOUSE_RULES
from solver.game.limits import LARGEST_HAND, LARGEST_MAX_CARDS, MOST_CARDS, MOST_MOVES, MOST_PLAYERS
from solver.game.position import Mode

Model = TypeVar("Model", bound=Struct)


def described(text: str, **limits: Any) -> Meta:
    return Meta(description=text, **limits)


def whole(least: int, most: int) -> Meta:
    return described(f"a whole number from {least} to {most}", ge=least, le=most)


def choice(*names: str) -> Meta:
    return described(f"one of {', '.join(names)}")


def listing(noun: str, most: int, example: str) -> Meta:
    return described(f'a list of at most {most} {noun}, as in ["{example}"]', max_length=most)


# The reader parses the notation itself, to name the cause of a mistake. The patterns are only for the schema.
_CARD = "(x|[NSW]{1,3})-(x|[NES]{1,3})(:[a-z0-9]+)?"
_CELL = "-?[0-9]+,-?[0-9]+"
_PLACEMENT = f"{_CARD} {_CELL} [NESW]"
_MOVE = f"{_PLACEMENT}|remove( {_CELL})+|discard {_CARD}|exchange( {_CARD})+|pass"
CardText = Annotated[str, Meta(extra_json_schema={"pattern": f"^{_CARD}$"})]
PlacementText = Annotated[str, Meta(extra_json_schema={"pattern": f"^{_PLACEMENT}$"})]
MoveText = Annotated[str, Meta(extra_json_schema={"pattern": f"^({_MOVE})$"})]

Moves = Annotated[tuple[MoveText, ...], listing("moves", MOST_MOVES, "W-x 2,0 E")]
Seed = Annotated[int, described("a whole number from 0 to 2^64 - 1", ge=0)]  # msgspec takes no bound that high
DeckValue = Annotated[
    str | dict[str, Any] | list[CardText], described('the name of a built-in deck, or a deck as in {"W-x": 3}')
]
Hands = Annotated[
    tuple[Annotated[tuple[CardText, ...], Meta(max_length=LARGEST_HAND)], ...],
    described(
        f'a list of at most {LARGEST_HAND} cards for each of 1 to {MOST_PLAYERS} players, as in [["W-x", "N-S"]]',
        min_length=1,
        max_length=MOST_PLAYERS,
    ),
]


class GameFile(Struct, kw_only=True):
    """A deal, a position or a recorded game. A final table has a table, and neither hands nor pile."""

    format: Annotated[Literal["bandida/1"], choice("bandida/1")] = "bandida/1"
    mode: Annotated[Mode, choice(*Mode)] = Mode.CATCH
    start: Annotated[int, whole(min(START_SIDES), max(START_SIDES))] = USUAL_START
    hands: Hands | None = None
    pile: Annotated[tuple[CardText, ...], listing("cards", MOST_CARDS, "W-x")] | None = None
    reshuffle_seed: Seed | None = None
    max_cards: Annotated[int, whole(1, LARGEST_MAX_CARDS)] | None = None
    rules: Annotated[dict[str, bool], described(f'an object such as {{"{HOUSE_RULES[0]}": true}}')] | None = None
    table: Annotated[tuple[PlacementText, ...], listing("placements", MOST_CARDS, "W-x 2,0 E")] | None = None
    moves: Moves | None = None
    rest_unknown: DeckValue | None = None
    face_down: Annotated[bool, described("true or false")] | None = None


def read_model(model: type[Model], document: Mapping[str, Any]) -> Model:
    """The model's keys of a document. A key that is null has its default."""
    values = {}
    for field in _fields(model).values():
        if (value := document.get(field.name)) is not None:
            if (read := read_value(model, field.name, value)) is None:
                but = "" if isinstance(value, list | tuple | Mapping) else f", not {shown(value)}"
                raise GameFileError(f"{field.name} must be {_description(field.type)}{but}")
            values[field.name] = read
        elif field.required:
            raise GameFileError(f'the key "{field.name}" is missing')
    return model(**values)


def read_value(model: type[Struct], key: str, value: object) -> Any:
    """The value in the form that this key has, or None. A number or a name may be typed in quotes and in any case."""
    for spelling in (value, plain_text(value)) if isinstance(value, str) else (value,):
        try:
            return msgspec.convert(spelling, _fields(model)[key].type, strict=False)
        except msgspec.ValidationError:
            continue
    return None


@cache
def _fields(model: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.name: field for field in msgspec.structs.fields(model)}


def _description(annotation: Any) -> str:
    """Of an annotated type, which may be optional."""
    annotated = annotation if hasattr(annotation, "__metadata__") else annotation.__args__[0]
    return str(annotated.__metadata__[0].description)
