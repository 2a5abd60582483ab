"""Giving puzzles their days, and their places in the packs of one difficulty."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tqdm import tqdm

from puzzlegen.challenges.challenge import Challenge, ChallengeKind, Difficulty
from puzzlegen.challenges.grades import grade
from puzzlegen.challenges.ids import named
from puzzlegen.generator.daily import WEEK, kind_of
from solver.reasons.ideas import Idea
from tools.puzzles.stock import Sort, Stock

ONE_DAY = datetime.timedelta(1)
FORTNIGHT = 14
LONGEST_CHAIN = 3  # of days that give up their idea to another
PACK_SIZE = 25
DEALS_A_PACK = 3


class Calendar:
    """The rating rises from Monday to Sunday, and no idea comes twice in a fortnight."""

    def __init__(self, before: Sequence[Challenge], stock: Stock) -> None:
        """`before` holds the days up to the first new one."""
        self._stock = stock
        self._chosen: dict[datetime.date, Challenge] = {}
        graded = {each.date: grade(replace(each.game, max_cards=each.par).opening) for each in before[-FORTNIGHT:]}
        self._ideas = {day: each.idea for day, each in graded.items() if day and each}

    def days(self, dates: Sequence[datetime.date]) -> list[Challenge]:
        """The deals get their days first, because they have few ideas."""
        for day in tqdm(sorted(dates, key=lambda day: kind_of(day) is ChallengeKind.ENDGAME)):
            while not any(self._fill(day, chain) for chain in range(LONGEST_CHAIN + 1)):
                self._stock.grow(_sort(day))
        return [named(replace(self._chosen[day], date=day), f"daily-{day}") for day in dates]

    def _fill(self, day: datetime.date, chain: int) -> bool:
        """A day may take the idea of one near it, if that can be filled again. It saves waiting for rare ideas."""
        spare = self._stock.spare[_sort(day)]
        near = [day + offset * ONE_DAY for offset in range(1 - FORTNIGHT, FORTNIGHT)]
        for idea in sorted((idea for idea in spare if spare[idea]), key=lambda idea: -len(spare[idea])):
            rivals = [other for other in near if self._ideas.get(other) is idea]
            if not rivals:
                self._give(day, idea)
                return True
            if chain and len(rivals) == 1 and rivals[0] in self._chosen:
                self._take_back(rivals[0])
                self._give(day, idea)
                if self._fill(rivals[0], chain - 1):
                    return True
                self._take_back(day)
                self._give(rivals[0], idea)
        return False

    def _give(self, day: datetime.date, idea: Idea) -> None:
        """It prefers another mode than that of the days beside it."""
        spare = self._stock.spare[_sort(day)][idea]
        modes = [self._chosen[other].game.mode for other in (day - ONE_DAY, day + ONE_DAY) if other in self._chosen]
        best = min(range(len(spare)), key=lambda number: spare[number].game.mode in modes)
        self._chosen[day], self._ideas[day] = spare.pop(best), idea

    def _take_back(self, day: datetime.date) -> None:
        self._stock.spare[_sort(day)][self._ideas.pop(day)].append(self._chosen.pop(day))


def graded_pack(difficulty: Difficulty, stock: Stock) -> list[Challenge]:
    """From the lowest rating to the highest, with as many ideas as the stock has."""
    chosen, uses = [], Counter[Idea]()
    weekdays = [weekday for weekday, each in enumerate(WEEK) if each is difficulty]
    for number in range(PACK_SIZE):
        sort = Sort(ChallengeKind.ENDGAME, weekdays[number % len(weekdays)])
        if number < DEALS_A_PACK:
            sort = Sort(ChallengeKind.DEAL, weekdays[-1])
        while not (ideas := [idea for idea, spare in stock.spare[sort].items() if spare]):
            stock.grow(sort)
        uses[idea := min(ideas, key=uses.__getitem__)] += 1
        chosen.append(stock.spare[sort][idea].pop())
    return sorted(chosen, key=lambda each: each.rating)


def _sort(day: datetime.date) -> Sort:
    return Sort(kind_of(day), day.weekday())
