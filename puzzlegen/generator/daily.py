"""The challenge for a date."""

import datetime
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial

from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import Challenge, parse_date
from puzzlegen.challenges.shipped import FIRST_DAY, LAST_DAY, calendar_challenge
from puzzlegen.generator.schedule import day_slot
from solver.game.errors import BandidaError


def today() -> datetime.date:
    """In UTC, so that the whole world has the same challenge at the same moment."""
    return datetime.datetime.now(datetime.UTC).date()


def daily(date: datetime.date | str | None = None, *, salt: str | None = None) -> Challenge:
    """The challenge for a date. It is the same on every machine and in every release.

    Args:
        date: A date, or one written YYYY-MM-DD. By default today in UTC.
        salt: A secret that gives a series of your own.

    Returns:
        The shipped calendar's challenge if it has the date and there is no salt. Any other is generated, which takes
        some seconds.

    Raises:
        BandidaError: There is no such date, or the salt is empty.
    """
    return challenge_for(as_date(date), normal_salt(salt))


def as_date(date: datetime.date | str | None) -> datetime.date:
    if isinstance(date, datetime.datetime):
        return (date.astimezone(datetime.UTC) if date.tzinfo else date).date()
    return today() if date is None else date if isinstance(date, datetime.date) else parse_date(date)


def normal_salt(salt: str | None) -> str | None:
    """An accent may come joined to its letter or after it, depending on where the text was typed."""
    if salt is not None and not (isinstance(salt, str) and salt.strip()):
        raise BandidaError("--salt is empty or not text, so the series would be no secret")
    return salt and unicodedata.normalize("NFC", salt)


def challenge_for(day: datetime.date, salt: str | None = None) -> Challenge:
    """The salt is taken exactly as it is."""
    return (calendar_challenge(day) if salt is None else None) or day_slot(day, salt).make()


def challenges_for(dates: Sequence[datetime.date], salt: str | None, workers: Workers) -> Iterator[Challenge]:
    """No process is started for dates of the calendar alone."""
    shipped = salt is None and all(FIRST_DAY <= day <= LAST_DAY for day in dates)
    return map(challenge_for, dates) if shipped else workers.map(partial(challenge_for, salt=salt), dates)
