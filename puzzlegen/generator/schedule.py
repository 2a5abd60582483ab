"""What each date asks for."""

import datetime
from dataclasses import replace

from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import GENERATOR, Request
from puzzlegen.generator.series import Slot
from solver.game.position import Mode

# The lengths of these cycles share no factor, so that every combination comes round.
WEEK = (
    *(Difficulty.EASY, Difficulty.EASY),
    *(Difficulty.MEDIUM, Difficulty.MEDIUM),
    *(Difficulty.HARD, Difficulty.HARD),
    Difficulty.EXPERT,
)
MODES = tuple(Mode)
KINDS = (ChallengeKind.DEAL, *[ChallengeKind.ENDGAME] * 3)
THEMES = (
    *(Theme.LOOP, Theme.EXCHANGE, Theme.DYNAMITE, Theme.HOLD_THE_LADDER, Theme.MAP, None),
    *(Theme.BACKPACK, Theme.EXCHANGE, Theme.ALARM, Theme.HOLD_THE_LADDER, Theme.SHOVEL),
)


def rotating_request(number: int, difficulty: Difficulty) -> Request:
    """The kind, mode and theme whose turn it is."""
    kind, mode = KINDS[number % len(KINDS)], MODES[number % len(MODES)]
    theme = THEMES[number % len(THEMES)] if kind is ChallengeKind.ENDGAME else None
    if theme is Theme.HOLD_THE_LADDER and mode is Mode.CATCH:
        theme = Theme.DYNAMITE
    return Request(kind=kind, mode=mode, difficulty=difficulty, theme=theme)


def day_slot(day: datetime.date, salt: str | None = None, *, replacement: int = 0) -> Slot:
    """A replacement, numbered from 1, has the date's id and request, and the latest generator."""
    request = rotating_request(day.toordinal(), WEEK[day.weekday()])
    name = f"daily-{day}"
    seed: tuple[str | int, ...] = (str(day),)
    if salt is not None:
        # The tag keeps two publishers' ids apart. It differs each day, so it does not name the series.
        name, seed = f"{name}-{Dice.of(salt, str(day)).next() >> 48:04x}", (*seed, salt)
    if replacement:
        request, seed = replace(request, generator=GENERATOR), (*seed, replacement)
    return Slot(name, request, seed, {"date": day}, theme_may_go=True)
