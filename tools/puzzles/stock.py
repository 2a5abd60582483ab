"""Puzzles that are made but not yet given a place.

Grading is what costs, so a candidate that does not suit the place in hand is kept if another place can use it. The
stock is also a journal, from which a run that was killed goes on.
"""

import math
from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from puzzlegen.batch.journal import Journal
from puzzlegen.challenges.challenge import Challenge, ChallengeKind, Difficulty, Theme, challenge_from_json
from puzzlegen.challenges.grades import Grade
from puzzlegen.challenges.proofs import UndecidedError
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.generator.daily import WEEK
from puzzlegen.generator.deals import try_deal
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.endgames.climb import try_endgame
from puzzlegen.generator.request import Request
from solver.game.position import Mode
from solver.reasons.ideas import Idea

SPARES = 3  # of one sort and idea
# The rating that splits a difficulty's puzzles about evenly between its two days of the week
MIDDLES = {Difficulty.EASY: 470, Difficulty.MEDIUM: 890, Difficulty.HARD: 1290}
SHORTEST = {Difficulty.HARD: 4, Difficulty.EXPERT: 5}  # a shorter puzzle feels easier than its trick makes its grade
THEMES = (*(theme for theme in Theme if theme is not Theme.LOOP), None, None, None)  # one is drawn for each try


class Sort(NamedTuple):
    kind: ChallengeKind
    weekday: int  # the one that its rating belongs to, from 0 for Monday

    @staticmethod
    def of(kind: ChallengeKind, rating: float) -> "Sort":
        difficulty = Difficulty.of(rating)
        return Sort(kind, WEEK.index(difficulty) + (rating >= MIDDLES.get(difficulty, math.inf)))


class Stock:
    def __init__(self, journal: Journal, seen: set[str]) -> None:
        """`seen` holds the fingerprints of puzzles that must not be repeated."""
        self._journal, self._seen, self._tries = journal, seen, 0
        self.spare: dict[Sort, dict[Idea, list[Challenge]]] = defaultdict(lambda: defaultdict(list))
        for entry in journal:
            self._add(entry)

    def grow(self, sort: Sort) -> None:
        """Aim at this sort until there is one more puzzle, of whichever sort is short of its idea."""
        ideas: list[Idea] = []

        def wanted(graded: Grade) -> bool:
            if (graded.opening.max_cards or 0) < SHORTEST.get(graded.difficulty, 0):
                return False
            ideas.append(graded.idea)
            return len(self.spare[Sort.of(sort.kind, graded.rating)][graded.idea]) < SPARES

        is_deal, made = sort.kind is ChallengeKind.DEAL, None
        while not made:
            self._tries += 1
            dice = Dice.of("stock", self._tries)
            mode = dice.choice([mode for mode in Mode if not is_deal or mode is not Mode.LOVERS])
            theme = None if is_deal else dice.choice(THEMES)
            request = Request(kind=sort.kind, mode=mode, difficulty=WEEK[sort.weekday], theme=theme, wanted=wanted)
            if not request.why_impossible():
                with suppress(UndecidedError):
                    made = (try_deal if is_deal else try_endgame)(request, dice)
        self._journal.append(entry := {"try": self._tries, "idea": ideas[-1], "challenge": made.to_json()})
        self._add(entry)

    def _add(self, entry: dict[str, Any]) -> None:
        made, self._tries = challenge_from_json(entry["challenge"]), max(self._tries, entry["try"])
        if (puzzle := fingerprint(made.game)) not in self._seen and made.par >= SHORTEST.get(made.difficulty, 0):
            self._seen.add(puzzle)
            self.spare[Sort.of(made.kind, made.rating)][Idea(entry["idea"])].append(made)
