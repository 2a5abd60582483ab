"""Puzzles that are made but not yet given a place.

Grading is what costs, so a candidate that does not suit the place in hand is kept if another place can use it. The
stock is also a journal, from which a run that was killed goes on.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from puzzlegen.batch.journal import Journal
from puzzlegen.challenges.challenge import Challenge, ChallengeKind, Difficulty, challenge_from_json
from puzzlegen.challenges.grades import Grade, grade
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.generator.curation import is_worth_playing
from puzzlegen.generator.daily import WEEK
from puzzlegen.generator.deals import try_deal
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.endgames.climb import try_endgame
from puzzlegen.generator.proofs import UndecidedError
from puzzlegen.generator.request import Request
from solver.game.position import Mode
from solver.reasons.ideas import Idea

SPARES = 2  # of one kind, weekday and idea
# The rating that splits a difficulty's puzzles about evenly between its two days of the week
MIDDLES = {Difficulty.EASY: 460, Difficulty.MEDIUM: 890, Difficulty.HARD: 1275}
SHORTEST = {Difficulty.HARD: 4, Difficulty.EXPERT: 5}  # a shorter puzzle feels easier than its trick makes its grade
# Most hard puzzles have one of these ideas, and are slow to find with another. So these are taken last.
HARD_IDEAS = {Idea.GET_STUCK, Idea.DIG_FOR_A_GOAL, Idea.CLEAR_THE_WAY, Idea.DETOUR, Idea.BRANCH_OUT, Idea.RING}

Entry = dict[str, Any]  # a line of the journal


class Traits(NamedTuple):
    """What decides whether a puzzle suits a place."""

    kind: ChallengeKind
    weekday: int  # the one that its rating belongs to, from 0 for Monday
    idea: Idea
    mode: Mode

    @staticmethod
    def of(kind: ChallengeKind, rating: float, idea: Idea, mode: Mode) -> "Traits":
        difficulty = Difficulty.of(rating)
        return Traits(kind, WEEK.index(difficulty) + (rating >= MIDDLES.get(difficulty, math.inf)), idea, mode)


class Stock:
    def __init__(self, journal: Journal, seen: set[str], *, regrade: bool) -> None:
        """`seen` holds the fingerprints of puzzles that must not be repeated."""
        self._journal, self._seen, self._tries = journal, seen, 0
        self._spare: list[tuple[Traits, Challenge]] = []
        self._taken: Counter[Idea] = Counter()  # when each idea was last taken
        entries = list(journal)
        if regrade:
            entries = list(filter(None, map(_regraded, entries)))
            journal.keep(0)
            for entry in entries:
                journal.append(entry)
        for entry in entries:
            self._add(entry)

    def take(
        self, suits: Callable[[Traits], bool], requests: Iterator[Request], shunned: Collection[Mode] = ()
    ) -> tuple[Traits, Challenge]:
        """While no puzzle suits, the requests are tried. It prefers another mode, and the idea taken longest ago."""

        def rank(traits: Traits) -> tuple[bool, bool, int]:
            return traits.idea in HARD_IDEAS, traits.mode in shunned, self._taken[traits.idea]

        while not (suited := [each for each in self._spare if suits(each[0])]):
            self._try(next(requests), suits)
        self._spare.remove(best := min(suited, key=lambda each: rank(each[0])))
        self._taken[best[0].idea] = max(self._taken.values(), default=0) + 1
        return best

    def _try(self, request: Request, suits: Callable[[Traits], bool]) -> None:
        spares = Counter(traits[:3] for traits, _ in self._spare)
        ideas: list[Idea] = []

        def wanted(graded: Grade) -> bool:
            if (graded.opening.max_cards or 0) < SHORTEST.get(graded.difficulty, 0):
                return False
            traits = Traits.of(request.kind, graded.rating, graded.idea, request.mode)
            ideas.append(traits.idea)
            return suits(traits) or spares[traits[:3]] < SPARES

        self._tries += 1
        attempt = try_deal if request.kind is ChallengeKind.DEAL else try_endgame
        with suppress(UndecidedError):
            if made := attempt(replace(request, wanted=wanted), Dice.of("stock", self._tries)):
                self._journal.append(entry := {"try": self._tries, "idea": ideas[-1], "challenge": made.to_json()})
                self._add(entry)

    def _add(self, entry: Entry) -> None:
        made, self._tries = challenge_from_json(entry["challenge"]), max(self._tries, entry["try"])
        if (puzzle := fingerprint(made.game)) not in self._seen and made.par >= SHORTEST.get(made.difficulty, 0):
            self._seen.add(puzzle)
            traits = Traits.of(made.kind, made.rating, Idea(entry["idea"]), made.game.mode)
            self._spare.append((traits, made))


def _regraded(entry: Entry) -> Entry | None:
    """What the search has proven stays true. The grade, the idea and the solution are the reasoner's of today."""
    old = challenge_from_json(entry["challenge"])
    graded = grade(old.game.opening)
    if not graded or old.unique == graded.reasoning.free:
        return None
    new = replace(old, difficulty=graded.difficulty, rating=graded.rating, solution=graded.reasoning.moves)
    return entry | {"idea": graded.idea, "challenge": new.to_json()} if is_worth_playing(old.game, graded) else None
