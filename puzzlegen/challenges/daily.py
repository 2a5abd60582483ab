"""The challenge for a date."""

import datetime

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.shipped import FIRST_DAY, LAST_DAY, calendar_challenge
from solver.game.errors import BandidaError


def today() -> datetime.date:
    """In UTC, so that the whole world has the same challenge at the same moment."""
    return datetime.datetime.now(datetime.UTC).date()


def daily_challenge(day: datetime.date) -> Challenge:
    if challenge := calendar_challenge(day):
        return challenge
    raise BandidaError(f"the calendar runs from {FIRST_DAY} to {LAST_DAY}")
