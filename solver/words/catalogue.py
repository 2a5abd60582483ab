"""A language's catalogue of sentences, read from a gettext .po file: one of ours, or a publisher's own."""

import gettext
import io
import logging
import re
from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import puzzles
from solver.game.errors import BandidaError, located, quote

SHIPPED = ("en", "de", "fr", "lv")
FOLDER = Path(puzzles.__file__).with_name("translations")
LARGEST_FILE = 2_000_000
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_log = logging.getLogger(__name__)


class Catalogue(NamedTuple):
    """Plain data, so it can be sent to a worker process."""

    lang: str  # as in HTML's `lang`
    locale: str | None  # Babel's name for it, for dates and lists; None if Babel does not know the language
    messages: Mapping[str, tuple[str, ...]]  # the forms of each sentence, by its English singular
    plural: tuple[int, ...]  # the form for each count below 200. Every language's rule repeats from 100 on.

    def form(self, count: int) -> int:
        return self.plural[count if count < 200 else 100 + count % 100]

    def to_json(self) -> dict[str, Any]:
        """For the page. The plural rule is a table, so the page need not run a formula from a publisher's file."""
        messages = {english: list(forms) for english, forms in self.messages.items()}
        return {"lang": self.lang, "locale": self.locale, "messages": messages, "plural": list(self.plural)}


ENGLISH = Catalogue("en", "en_GB", {}, tuple(int(count != 1) for count in range(200)))


def load_catalogue(lang: str | PathLike[str]) -> Catalogue:
    """The catalogue of a shipped language, or of a .po file.

    What a file lacks is taken from our catalogue of its language, or else is said in English.
    """
    name = str(lang)
    if name.lower() in SHIPPED:
        return _shipped(name.lower())
    if not name.lower().endswith((".po", ".pot")):
        raise BandidaError(f"{quote(name)} is not a language here: give {', '.join(SHIPPED)} or a file X.po")
    with located(name):
        try:
            with open(name, "rb") as file:
                own = _parse(file.read(LARGEST_FILE + 1))
        except OSError as error:
            raise BandidaError(f"cannot be read: {error.strerror}") from None
    language = own.lang.partition("-")[0]
    if language in SHIPPED and (ours := _shipped(language)).plural == own.plural:
        return own._replace(messages={**ours.messages, **own.messages})
    return own


@lru_cache
def _shipped(name: str) -> Catalogue:
    return ENGLISH if name == "en" else _parse((FOLDER / f"{name}.po").read_bytes())


@lru_cache(maxsize=8)
def _parse(content: bytes) -> Catalogue:
    from babel.messages.pofile import PoFileError, read_po  # English does not pay for this import

    if len(content) > LARGEST_FILE:
        raise BandidaError(f"is too large for a .po file; the limit is {LARGEST_FILE:,} bytes")
    try:
        with redirect_stdout(io.StringIO()):  # Babel prints some of its complaints
            file = read_po(io.BytesIO(content.removeprefix(b"\xef\xbb\xbf")), abort_invalid=True)
        plural = tuple(map(gettext.c2py(file.plural_expr), range(200)))
    except UnicodeError:
        raise BandidaError("is not in the encoding that its header names; save it as UTF-8") from None
    except (PoFileError, ValueError, LookupError, ArithmeticError) as error:
        raise BandidaError(f"is not a valid .po file: {quote(error)}") from None
    if not len(file):
        raise BandidaError("holds no sentence; a .po file has a msgid and a msgstr for each")
    messages = {}
    for message in file:
        english, forms = _forms(message.id), _forms(message.string or "")
        if not english[0] or not all(forms) or message.fuzzy:
            continue
        if fault := mismatch(english, forms, max(plural) + 1):
            _log.warning("the translation of %s is not used, because %s.", quote(english[0]), fault)
        else:
            messages[english[0]] = tuple(_CONTROLS.sub(" ", form) for form in forms)
    tag = re.match(r"[A-Za-z]{2,3}(_[A-Za-z0-9]{2,8})*", (file.locale_identifier or "").replace("-", "_"))
    locale = str(file.locale) if file.locale else None
    return Catalogue(tag[0].replace("_", "-") if tag else "und", locale, messages, plural)


def mismatch(english: tuple[str, ...], forms: tuple[str, ...], plurals: int) -> str | None:
    """What is wrong with the shape of a translation. A form that serves one number may leave `{count}` out."""
    counted = len(english) > 1
    if counted and len(forms) < plurals:
        return f"it has {len(forms)} plural forms and the header asks for {plurals}"
    optional = {"count"} if counted else set()
    wanted = set(PLACEHOLDER.findall(english[0])) - optional
    for form in forms:
        if wrong := (set(PLACEHOLDER.findall(form)) - optional) ^ wanted:
            return f"its placeholder {{{min(wrong)}}} does not match the English"
    return None


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)
