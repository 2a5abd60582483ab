"""What each date asks for."""

import datetime

from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme
from puzzlegen.generator.dice import Chance
from puzzlegen.generator.request import Request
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


def day_slot(day: datetime.date, salt: str | None = None) -> Slot:
    request = rotating_request(day.toordinal(), WEEK[day.weekday()])
    if salt is None:
        return Slot(f"daily-{day}", request, (str(day),), {"date": day}, theme_may_go=True)
    # The tag keeps two publishers' ids apart. It differs each day, so it does not name the series.
    tag = Chance.of(salt, str(day)).next() >> 48
    return Slot(f"daily-{day}-{tag:04x}", request, (str(day), salt), {"date": day}, theme_may_go=True)
