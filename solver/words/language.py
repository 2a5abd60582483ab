"""The language in which players are spoken to.

A sentence for a player is one whole template, written as a literal in a call of `say` or `say_count`:

    say("No card fits on {square}.", square="C4")

Its values are names and numbers, never parts of a sentence, because word order and cases differ between languages.
"""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_ENGLISH = gettext.NullTranslations()
_catalogue = ContextVar("catalogue", default=_ENGLISH)


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Inside, sentences are in this language. Another thread or process must enter it for itself."""
    token = _catalogue.set(gettext.translation("bandida", languages=[lang], fallback=True))
    try:
        yield
    finally:
        _catalogue.reset(token)


def say(template: str, /, **values: object) -> str:
    return _catalogue.get().gettext(template).format(**values)


def say_count(one: str, several: str, count: int, /, **values: object) -> str:
    """A sentence whose form depends on a number, which both templates may name as `{count}`."""
    return _catalogue.get().ngettext(one, several, count).format(count=count, **values)
