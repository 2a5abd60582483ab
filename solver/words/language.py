"""How players are spoken to, in their language.

A sentence for a player is one whole template, written as a literal in a call of `say` or `say_count`:

    say("Only {card} fits on {square}.", card=card, square="C4")

Its values are cards, dates, names, numbers and lists of those. They are never parts of a sentence, because word order
and cases differ between languages. `python -m tools.translations` collects the templates for the catalogues.
"""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import groupby
from os import PathLike
from typing import Self, TypeAlias

from solver.game.cards import Card, Kind
from solver.game.grid import EAST, WEST
from solver.words.catalogue import ENGLISH, PLACEHOLDER, Catalogue, load_catalogue

Language: TypeAlias = str | PathLike[str] | Catalogue  # "en", "de", "fr", "lv", a .po file, or one that is loaded

_HALVES = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by their mouths
_catalogue = ContextVar("catalogue", default=ENGLISH)


class Sentence(str):
    """Text that may speak of cards. As a string it shows each as `card_sign` does; a page draws its `parts`."""

    parts: tuple[str | Card, ...]

    def __new__(cls, *parts: str | Card) -> Self:
        flat = [each for part in parts for each in (part.parts if isinstance(part, Sentence) else [part]) if each]
        sentence = super().__new__(cls, "".join(card_sign(each) if isinstance(each, Card) else each for each in flat))
        sentence.parts = tuple(flat)
        return sentence

    def to_json(self) -> list[str | dict[str, str]]:
        """Such as ["Only ", {"card": "W-x"}, " fits."]."""
        document: list[str | dict[str, str]] = []
        for are_words, run in groupby(self.parts, key=lambda part: isinstance(part, str)):
            texts = list(map(str, run))
            document += ["".join(texts)] if are_words else [{"card": card} for card in texts]
        return document


_label = lru_cache(maxsize=1024)(Sentence)  # a picture says the names of the special cards again for every card


@contextmanager
def speaking(lang: Language) -> Iterator[Catalogue]:
    """Inside, sentences are in this language. Another thread or process must enter it for itself."""
    token = _catalogue.set(lang if isinstance(lang, Catalogue) else load_catalogue(lang))
    try:
        yield spoken()
    finally:
        _catalogue.reset(token)


def spoken() -> Catalogue:
    """The language that is being spoken, to hand to a worker or to a page."""
    return _catalogue.get()


def say(template: str, /, **values: object) -> Sentence:
    return _filled(translated(template), values) if values else _label(translated(template))


def say_count(one: str, several: str, count: int, /, **values: object) -> Sentence:
    """A sentence whose form depends on a number, which both templates may name as `{count}`."""
    forms = spoken().messages.get(one, ())
    template = forms[spoken().form(count)] if len(forms) > max(spoken().plural) else (one, several)[count != 1]
    return _filled(template, {"count": count, **values})


def translated(text: str) -> str:
    """For text that is data, such as the title and lesson of a shipped puzzle. Anyone else's stays as it is."""
    forms = spoken().messages.get(text, ())
    return forms[0] if len(forms) == 1 else text


def joined(sentences: Iterable[str]) -> Sentence:
    """Whole sentences, one after another. Unlike `" ".join`, it keeps their cards."""
    return Sentence(*[part for sentence in sentences if sentence for part in (" ", sentence)][1:])


def listed(items: Iterable[object], *, either: bool = False) -> Sentence:
    """As in "A1, B2 and C3", or with `either` "A1, B2 or C3". A list that is given to `say` gets the first."""
    values = {str(index): item for index, item in enumerate(items)}
    slots = [f"{{{name}}}" for name in values]
    if len(slots) < 2 or not (locale := spoken().locale):
        return _filled(", ".join(slots), values)
    from babel.lists import format_list

    return _filled(format_list(slots, "or" if either else "standard", locale), values)


def date_words(day: datetime.date) -> str:
    """As in "Wednesday, 30 December 2026"."""
    from babel.dates import format_date

    return format_date(day, "full", locale) if (locale := spoken().locale) else day.isoformat()


def kind_name(kind: Kind) -> str:
    """The name of a special card, to stand alone as a label."""
    return {
        Kind.PLAIN: "",
        Kind.BACKPACK: say("Backpack"),
        Kind.DYNAMITE: say("Dynamite"),
        Kind.SHOVEL: say("Shovel"),
        Kind.MAP: say("Map"),
        Kind.BOTTLE: say("Bottle"),
        Kind.ALARM1: say("Alarm 1"),
        Kind.ALARM5: say("Alarm 5"),
        Kind.LADDER: say("Ladder"),
        Kind.BANDIDO: say("Bandido"),
    }[kind]


def card_sign(card: Card) -> str:
    """A card in plain text: its tunnels, and a special card's name, as in [─●] or [┴┐ Dynamite].

    Words could not tell the shapes apart, and would have to be declined in most languages.
    """
    halves = ((card.first, EAST), (card.second, WEST))
    tunnels = "".join(_HALVES[mouths | 1 << inward] if mouths else "●" for mouths, inward in halves)
    return f"[{tunnels}]" if card.kind is Kind.PLAIN else f"[{tunnels} {kind_name(card.kind)}]"


def _filled(template: str, values: Mapping[str, object]) -> Sentence:
    """Not `str.format`, with which a publisher's template could read the attributes of a value."""
    pieces = PLACEHOLDER.split(template)
    return Sentence(*(_part(values[piece]) if index % 2 else piece for index, piece in enumerate(pieces)))


def _part(value: object) -> str | Card:
    if isinstance(value, str | Card):
        return value
    if isinstance(value, list | tuple):
        return listed(value)
    return date_words(value) if isinstance(value, datetime.date) else str(value)
