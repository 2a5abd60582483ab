"""The challenge for a date: from the shipped calendar, or else made to the order that the date stands for."""

import datetime
import unicodedata
from dataclasses import replace
from typing import TypedDict, Unpack

from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import Challenge, ChallengeKind, Difficulty, Theme, parse_date
from puzzlegen.challenges.shipped import calendar_challenge
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import TRICK_THEMES, Request
from puzzlegen.generator.slots import Slot, fill
from solver.files.documents import one_of
from solver.game.errors import BandidaError
from solver.game.position import Mode

WEEK = (
    *(Difficulty.EASY, Difficulty.EASY),
    *(Difficulty.MEDIUM, Difficulty.MEDIUM),
    *(Difficulty.HARD, Difficulty.HARD),
    Difficulty.EXPERT,
)
# The lengths of the week and of these cycles share no factor, so that every combination comes round.
MODES = tuple(Mode)
DEAL_WEEKDAYS = (1, 3, 5, 6)  # a week has one deal, on the later day of a difficulty, because deals take more work
THEMES = (
    *(Theme.LOOP, Theme.EXCHANGE, Theme.DYNAMITE, Theme.HOLD_THE_LADDER, Theme.MAP, None),
    *(Theme.BACKPACK, Theme.EXCHANGE, Theme.ALARM, Theme.HOLD_THE_LADDER, Theme.SHOVEL),
)


class Wishes(TypedDict, total=False):
    """What an editor may ask of a day, as for `generate`. The date decides the rest."""

    kind: str | None
    mode: str | None
    difficulty: str | None
    theme: str | None
    players: int | None


def today() -> datetime.date:
    """In UTC, so that the whole world has the same challenge at the same moment."""
    return datetime.datetime.now(datetime.UTC).date()


def daily(date: datetime.date | str | None = None, *, salt: str | None = None) -> Challenge:
    """The challenge for a date. It is the same on every machine.

    Args:
        date: A date, or one written YYYY-MM-DD. By default today in UTC.
        salt: A secret that gives a series of your own.

    Returns:
        The shipped calendar's challenge if it has the date and there is no salt. Any other is generated, which takes
        some seconds, and another release may generate another.

    Raises:
        BandidaError: There is no such date, or the salt is empty.
    """
    return next(fill([day_slot(as_date(date), normal_salt(salt))], Workers(1), set()))


def as_date(date: datetime.date | str | None) -> datetime.date:
    if isinstance(date, datetime.datetime):
        return (date.astimezone(datetime.UTC) if date.tzinfo else date).date()
    return today() if date is None else date if isinstance(date, datetime.date) else parse_date(date)


def normal_salt(salt: str | None) -> str | None:
    """An accent may come joined to its letter or after it, depending on where the text was typed."""
    if salt is not None and not (isinstance(salt, str) and salt.strip()):
        raise BandidaError("--salt is empty or not text, so the series would be no secret")
    return salt and unicodedata.normalize("NFC", salt)


def day_name(day: datetime.date, salt: str | None) -> str:
    """The tag lets a series notice a mistyped salt. It differs each day, so it does not name the series."""
    return f"daily-{day}" if salt is None else f"daily-{day}-{Dice.of(salt, str(day)).next() >> 48:04x}"


def day_slot(day: datetime.date, salt: str | None, replacement: int = 0, **wishes: Unpack[Wishes]) -> Slot:
    """Replacements are numbered from 1."""
    for name in wishes:
        one_of(name, "what is ordered", list(Wishes.__annotations__))
    public = salt is None and not replacement and all(wish is None for wish in wishes.values())
    shipped = calendar_challenge(day) if public else None
    return Slot(day_name(day, salt), _request(day, wishes), (str(day), salt or "", replacement), day, shipped)


def kind_of(day: datetime.date) -> ChallengeKind:
    week = (day.toordinal() - day.weekday()) // len(WEEK)
    return ChallengeKind.DEAL if day.weekday() == DEAL_WEEKDAYS[week % len(DEAL_WEEKDAYS)] else ChallengeKind.ENDGAME


def _request(day: datetime.date, wishes: Wishes) -> Request:
    """What is the date's turn gives way wherever it would clash with a wish."""
    turn, theme = day.toordinal(), wishes.get("theme")
    kind = wishes.get("kind") or (ChallengeKind.ENDGAME if theme or wishes.get("mode") == Mode.LOVERS else kind_of(day))
    mode, difficulty = MODES[turn % len(MODES)], WEEK[day.weekday()]
    if (theme == Theme.HOLD_THE_LADDER and mode is Mode.CATCH) or (kind == ChallengeKind.DEAL and mode is Mode.LOVERS):
        mode = Mode.ESCAPE
    if theme in TRICK_THEMES and difficulty is Difficulty.EASY:
        difficulty = Difficulty.MEDIUM
    request = Request.of(
        kind,
        mode=wishes.get("mode") or mode,
        difficulty=wishes.get("difficulty") or difficulty,
        theme=theme,
        players=wishes.get("players"),
    )
    if theme or request.kind is ChallengeKind.DEAL:
        return request
    usual = replace(request, theme=THEMES[turn % len(THEMES)], theme_may_go=True)
    return request if usual.why_impossible() else usual
