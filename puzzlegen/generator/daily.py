"""The challenge for a date."""

import datetime

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.shipped import calendar_challenge


def today() -> datetime.date:
    """In UTC, so that the whole world has the same challenge at the same moment."""
    return datetime.datetime.now(datetime.UTC).date()


def daily_challenge(day: datetime.date, salt: str | None = None) -> Challenge:
    """From the calendar if it has the date and there is no salt. Otherwise it is generated, which takes seconds."""
    if salt is None and (challenge := calendar_challenge(day)):
        return challenge
    from puzzlegen.generator.schedule import day_slot

    return day_slot(day, salt).make()
