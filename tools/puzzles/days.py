"""Giving puzzles their days, and their places in the packs of one difficulty."""

import datetime
from calendar import FRIDAY
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tqdm import tqdm

from puzzlegen.challenges.challenge import Challenge, ChallengeKind, Difficulty, Theme
from puzzlegen.challenges.grades import grade
from puzzlegen.challenges.ids import named
from puzzlegen.generator.daily import WEEK, kind_of
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import Request
from solver.game.position import Mode
from solver.reasons.ideas import Idea
from tools.puzzles.stock import HARD_IDEAS, Stock, Traits

ONE_DAY = datetime.timedelta(1)
FORTNIGHT = 14
KEPT_FREE = 4  # a medium day may take one of the hard ideas only while so many are free
PACK_SIZE = 25
DEALS_A_PACK = 3
MOST_IN_A_PACK = 3  # puzzles with one idea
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


class Place(NamedTuple):
    """What a day, or a place in a pack, asks for."""

    kind: ChallengeKind
    weekday: int
    barred: Collection[Idea]

    def suits(self, traits: Traits) -> bool:
        return traits.idea not in self.barred and (traits.kind, traits.weekday) == (self.kind, self.weekday)

    def requests(self, dice: Dice) -> Iterator[Request]:
        is_deal = self.kind is ChallengeKind.DEAL
        modes = [mode for mode in Mode if not is_deal or mode is not Mode.LOVERS]
        themes = [theme for idea, theme in THEMES.items() if idea not in self.barred and not is_deal]
        while True:
            theme = dice.choice([*themes, None, None])
            request = Request(kind=self.kind, mode=dice.choice(modes), difficulty=WEEK[self.weekday], theme=theme)
            if not request.why_impossible():
                yield request


def calendar(dates: Sequence[datetime.date], before: Sequence[Challenge], stock: Stock) -> list[Challenge]:
    """`before` holds the days up to the first date. The deals get their days first, because they have few ideas."""
    placed = {each.date: _traits(each) for each in before[-FORTNIGHT:] if each.date}
    chosen = {}
    for day in tqdm(sorted(dates, key=lambda day: kind_of(day) is ChallengeKind.ENDGAME)):
        place = _place(day, placed)
        modes = [placed[other].mode for other in (day - ONE_DAY, day + ONE_DAY) if other in placed]
        placed[day], chosen[day] = stock.take(place.suits, place.requests(Dice.of(str(day))), shunned=modes)
    return [named(replace(chosen[day], date=day), f"daily-{day}") for day in dates]


def graded_pack(difficulty: Difficulty, stock: Stock) -> list[Challenge]:
    """From the lowest rating to the highest."""
    chosen: list[tuple[Traits, Challenge]] = []
    weekdays = [weekday for weekday, each in enumerate(WEEK) if each is difficulty]
    for number in tqdm(range(PACK_SIZE)):
        kind = ChallengeKind.DEAL if number < DEALS_A_PACK else ChallengeKind.ENDGAME
        uses = Counter(traits.idea for traits, _ in chosen)
        barred = [idea for idea, count in uses.items() if count >= MOST_IN_A_PACK]
        weekday = weekdays[-1 if kind is ChallengeKind.DEAL else number % len(weekdays)]
        place = Place(kind, weekday, barred)
        chosen.append(stock.take(place.suits, place.requests(Dice.of(difficulty, number))))
    return sorted((challenge for _, challenge in chosen), key=lambda each: each.rating)


def _place(day: datetime.date, placed: Mapping[datetime.date, Traits]) -> Place:
    """No idea comes twice in a fortnight."""
    near = (day + offset * ONE_DAY for offset in range(1 - FORTNIGHT, FORTNIGHT))
    barred = {placed[other].idea for other in near if other in placed}
    if WEEK[day.weekday()] is Difficulty.EASY or (day.weekday() < FRIDAY and len(HARD_IDEAS - barred) < KEPT_FREE):
        barred |= HARD_IDEAS
    return Place(kind_of(day), day.weekday(), barred)


def _traits(day: Challenge) -> Traits:
    graded = grade(replace(day.game, max_cards=day.par).opening)
    return Traits.of(day.kind, day.rating, graded.idea if graded else Idea.CAP_THE_ENDS, day.game.mode)
