"""Giving puzzles their days, and their places in the packs of one difficulty."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from puzzlegen.challenges.grades import grade
from solver.reasons.ideas import Idea

from puzzlegen.challenges.challenge import RATINGS, Challenge, ChallengeKind, Difficulty, Theme
from puzzlegen.challenges.ids import named
from puzzlegen.generator.daily import KINDS, WEEK
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import Request
from solver.game.position import Mode
from tools.puzzles.stock import Stock, Traits

FORTNIGHT = 14
PACK_SIZE = 25
PACK_APART = 8  # no idea comes twice among so many puzzles that are chosen for a pack
HEADROOM = 100  # points that the first day of a difficulty leaves for the second
# The ideas that can be ordered. The others turn up by chance.
THEMES = {
    Idea.CLEAR_THE_WAY: Theme.MAP,
    Idea.DIG_FOR_A_GOAL: Theme.EXCHANGE,
    Idea.GET_STUCK: Theme.EXCHANGE,
    Idea.ALARM: Theme.ALARM,
    Idea.SHOVEL: Theme.SHOVEL,
    Idea.BACKPACK: Theme.BACKPACK,
    Idea.DYNAMITE: Theme.DYNAMITE,
    Idea.HOLD_THE_LADDER: Theme.HOLD_THE_LADDER,
}


def calendar(dates: Sequence[datetime.date], before: Sequence[Challenge], stock: Stock) -> Iterator[Challenge]:
    """The rating rises from Monday to Sunday. `before` holds the days up to the first date."""
    graded = (grade(replace(each.game, max_cards=each.par).opening) for each in before[-FORTNIGHT:])
    ideas = [each.idea if each else Idea.CAP_THE_ENDS for each in graded]
    last = before[-1]
    for day in dates:
        difficulty = WEEK[day.weekday()]
        lowest = int(last.rating) + 1 if day.weekday() else 0
        headroom = HEADROOM * (WEEK[(day.weekday() + 1) % len(WEEK)] is difficulty)
        kind = KINDS[day.toordinal() % len(KINDS)]
        last = _next(stock, kind, difficulty, range(lowest, RATINGS[difficulty].stop - headroom), ideas, last.game.mode)
        yield named(replace(last, date=day), f"daily-{day}")


def graded_pack(difficulty: Difficulty, stock: Stock) -> list[Challenge]:
    """From the lowest rating to the highest."""
    ideas: list[Idea] = []
    kinds = (KINDS[number % len(KINDS)] for number in range(1, PACK_SIZE + 1))
    chosen = [_next(stock, kind, difficulty, RATINGS[difficulty], ideas, None, apart=PACK_APART) for kind in kinds]
    return sorted(chosen, key=lambda each: each.rating)


def _next(
    stock: Stock,
    kind: ChallengeKind,
    difficulty: Difficulty,
    ratings: range,
    ideas: list[Idea],
    last_mode: Mode | None,
    apart: int = FORTNIGHT,
) -> Challenge:
    """Of the ideas in stock it takes the one that was seen longest ago, and adds that to `ideas`."""
    recent = ideas[1 - apart :]

    def suits(traits: Traits) -> bool:
        fresh = traits.idea not in recent and traits.mode is not last_mode
        return fresh and traits[:2] == (kind, difficulty) and traits.rating in ratings

    def last_seen(traits: Traits) -> int:
        return max((number for number, idea in enumerate(ideas) if idea is traits.idea), default=-1)

    def requests() -> Iterator[Request]:
        dice = Dice.of(difficulty, len(ideas))
        modes = [mode for mode in Mode if mode is not last_mode]
        due = [theme for idea, theme in THEMES.items() if idea not in recent and kind is ChallengeKind.ENDGAME]
        for _ in count():
            theme = dice.choice([*due, None, None])
            request = Request(kind=kind, mode=dice.choice(modes), difficulty=difficulty, theme=theme)
            if not request.why_impossible():
                yield request

    traits, challenge = stock.take(suits, last_seen, requests())
    ideas.append(traits.idea)
    return challenge
