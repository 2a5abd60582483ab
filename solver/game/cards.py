"""Cards: their shapes, their kinds and their names."""

import re
import unicodedata
from difflib import get_close_matches
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from solver.game.errors import NotationError, quote
from solver.game.grid import DIRECTIONS, LETTERS, Mouths, turned


class Kind(StrEnum):
    PLAIN = "plain"
    BACKPACK = "backpack"
    DYNAMITE = "dynamite"
    SHOVEL = "shovel"
    MAP = "map"
    BOTTLE = "bottle"
    ALARM1 = "alarm1"
    ALARM5 = "alarm5"
    LADDER = "ladder"
    BANDIDO = "bandido"


ALARMS = frozenset({Kind.ALARM1, Kind.ALARM5})
GOAL_KINDS = frozenset({Kind.LADDER, Kind.BANDIDO})


class Card(NamedTuple):
    """A card lying with its first half on the left.

    `parse_card` and `upright` give each card one spelling, so equal cards compare equal.
    """

    first: Mouths
    second: Mouths
    kind: Kind = Kind.PLAIN

    def __str__(self) -> str:
        shape = f"{_half_name(self.first)}-{_half_name(self.second)}"
        return shape if self.kind is Kind.PLAIN else f"{shape}:{self.kind}"

    @property
    def mouths(self) -> int:
        return self.first.bit_count() + self.second.bit_count()

    @property
    def faces(self) -> tuple["Card", ...]:
        """What the card can show on the table. Only Bandido's card has two sides."""
        return BANDIDO_FACES if self.kind is Kind.BANDIDO else (self,)

    @property
    def in_hand(self) -> "Card":
        """The card that shows this face."""
        return BANDIDO if self.kind is Kind.BANDIDO else self

    def half_turned(self) -> "Card":
        return Card(turned(self.second, 2), turned(self.first, 2), self.kind)

    def upright(self) -> "Card":
        """The usual one of the card's two spellings: the half with more mouths first, as in the decks."""
        return _upright(self)


@lru_cache(maxsize=1024, typed=True)
def _upright(card: Card) -> Card:
    if card.kind is Kind.BANDIDO:
        return card if card in BANDIDO_FACES else card.half_turned()
    return min(card, card.half_turned(), key=lambda way: (way.second.bit_count(), str(way)))


START_SIDES = {5: Card(0b0101, 0b0111), 6: Card(0b1101, 0b0111)}  # by their exits: NS-NES and NSW-NES
USUAL_START = 5
BANDIDO_FACES = tuple(START_SIDES[exits]._replace(kind=Kind.BANDIDO) for exits in (6, 5))
BANDIDO = BANDIDO_FACES[0]
LADDER = Card(0b1000, 0, Kind.LADDER)  # W-x:ladder

_DASHES = re.compile("[\u2010-\u2015\u2212]")
_INVISIBLE_MARKS = re.compile("[\u034f\u115f\u1160\u2800\u3164\ufe00-\ufe0f\uffa0]")  # beside the format characters
_CARD = re.compile(r"([a-z]+)-([a-z]+)(?::(.*))?")


def plain_text(text: str) -> str:
    """Lower case, with the spaces and dashes of word processors made ordinary, and invisible characters gone."""
    if not text.isascii():
        text = _INVISIBLE_MARKS.sub("", "".join(each for each in text if unicodedata.category(each) != "Cf"))
    return " ".join(_DASHES.sub("-", unicodedata.normalize("NFKC", text)).lower().split())


def parse_card(text: str) -> Card:
    """The card of this name, whichever way round it is written."""
    return parse_face(text).upright().in_hand


@lru_cache(maxsize=1024)
def parse_face(text: str) -> Card:
    """The card exactly as written, not turned upright."""
    match = _CARD.fullmatch(plain_text(text).replace(" ", ""))
    if not match:
        raise NotationError(f"{quote(text)} is not a card: write two halves, as in NW-S, W-x or N-S:dynamite")
    card = Card(_half(match[1], "first", "NSW", text), _half(match[2], "second", "NES", text), _kind(match[3], text))
    if card.kind is Kind.BANDIDO and card.upright() not in BANDIDO_FACES:
        raise NotationError(f"{quote(text)} is not a card: Bandido's card is {BANDIDO} or {BANDIDO_FACES[1]}")
    return card


def _half(letters: str, which: str, allowed: str, text: str) -> Mouths:
    if letters == "x":
        return 0
    sides = letters.upper()
    if not set(sides) <= set(allowed) or len(set(sides)) < len(sides):
        raise NotationError(
            f"{quote(text)} is not a card: its {which} half lists each of {', '.join(allowed)} at most once, or is x"
        )
    return sum(1 << LETTERS.index(side) for side in sides)


def _kind(name: str | None, text: str) -> Kind:
    if name is None:
        return Kind.PLAIN
    kinds = [kind.value for kind in Kind if kind is not Kind.PLAIN]
    if name not in kinds:
        close = get_close_matches(name[:20], kinds, n=1)
        advice = f"did you mean {close[0]}?" if close else f"the kinds are {', '.join(kinds)}"
        raise NotationError(f"{quote(text)} is not a card: unknown kind {quote(name)}; {advice}")
    return Kind(name)


def _half_name(mouths: Mouths) -> str:
    return "".join(LETTERS[side] for side in DIRECTIONS if mouths >> side & 1) or "x"
