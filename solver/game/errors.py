"""What can be wrong with input, and how a user's text is quoted in a message."""

from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_QUOTE = 60


class BandidaError(ValueError):
    """Bad input. The message names the place and the cause, and is fit to show to a user."""


class NotationError(BandidaError):
    """A card or a move that cannot be read."""


class IllegalMoveError(BandidaError):
    """A move that can be read, but that the rules forbid."""


class GameFileError(BandidaError):
    """A game or deck file that is broken, or past the limits."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put a place, such as a file's name, before the message of any bad input inside."""
    try:
        yield
    except BandidaError as error:
        raise type(error)(f"{printable(place)}: {error}") from None


def quote(value: object) -> str:
    """A user's value, short and without control characters, so that it stays text on a terminal."""
    text = str(value)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "..."
    return f'"{printable(text)}"'


def printable(text: str) -> str:
    """The text with each control character spelt out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
