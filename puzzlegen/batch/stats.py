"""How many shuffled deals can be won, or are won by players who do not see the pile."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from typing import Any

from puzzlegen.batch.files import write_file
from puzzlegen.batch.journal import Journal
from puzzlegen.batch.survey import Difference, Outcome, Survey
from puzzlegen.batch.workers import Workers
from solver.engines.result import Verdict
from solver.files.deck_file import DeckLike
from solver.files.documents import one_of, to_text, whole_number
from solver.game.cards import USUAL_START
from solver.game.decks import DEFAULT_DECK
from solver.game.errors import BandidaError, located
from solver.game.house_rules import RuleNames
from solver.game.position import Mode, Status
from solver.game.splitmix import MASK
from solver.players.autoplay import Skill
from solver.players.intervals import wilson
from solver.players.view import Hands

DEALS_A_TASK = 10  # most deals take milliseconds, less than it costs to send them to a worker
COMPARABLE = ("mode", "players", "start", "deck", "rule", "skill", "hands")

_log = logging.getLogger(__name__)


@dataclass(repr=False)
class Statistics:
    """The counts of one set-up. With a second set-up, `versus` holds its counts and `difference` the comparison."""

    survey: Survey
    seed: int
    versus: "Statistics | None" = None
    difference: Difference | None = None
    verdicts: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # of the wins
    proven_shortest: int = 0

    def add(self, outcomes: Sequence[Outcome], seconds: Sequence[Outcome] = ()) -> None:
        """`seconds` are those of the second set-up, on the same seeds."""
        for verdict, cards, shortest in outcomes:
            self.verdicts[verdict] += 1
            if cards is not None:
                self.lengths[cards] += 1
                self.proven_shortest += shortest
        if self.versus and self.difference:
            self.versus.add(seconds)
            self.difference.add(outcomes, seconds)

    @property
    def count(self) -> int:
        return self.verdicts.total()

    @property
    def won(self) -> int:
        """The deals that the players won, or for which the solver found a win."""
        return self.lengths.total()

    @property
    def interval(self) -> tuple[float, float]:
        """The low end counts every undecided deal as lost, and the high end counts it as won."""
        return wilson(self.won, self.count)[0], wilson(self.won + self.verdicts[Verdict.UNKNOWN], self.count)[1]

    def to_json(self) -> dict[str, Any]:
        verdicts = (Status.WON, Status.LOST) if self.survey.skill else Verdict
        document = {
            "count": self.count,
            **{str(verdict): self.verdicts[verdict] for verdict in verdicts},
            "interval": list(self.interval),
            "lengths": {str(cards): self.lengths[cards] for cards in sorted(self.lengths)},
            **({} if self.survey.skill else {"proven_shortest": self.proven_shortest}),
            "seed": self.seed,
            **self.survey.to_json(),
        }
        if self.versus and self.difference:
            document |= {"versus": self.versus.to_json(), "difference": self.difference.to_json()}
        return document

    def __repr__(self) -> str:
        versus = f" versus {self.versus.won}" if self.versus else ""
        return f"<Statistics: {self.won}{versus} of {self.count} deals {'won' if self.survey.skill else 'solvable'}>"


def stats(
    count: int,
    *,
    seed: int = 1,
    mode: Mode | str = Mode.CATCH,
    players: int = 1,
    start: int = USUAL_START,
    deck: DeckLike = DEFAULT_DECK,
    rule: RuleNames = (),
    skill: Skill | str | None = None,
    hands: Hands | str | None = None,
    versus: Mapping[str, Any] | None = None,
    positions: int | None = None,
    time_limit: float | None = None,
    shortest: bool = False,
    out: str | PathLike[str] | None = None,
    force: bool = False,
    jobs: int | None = 1,
    scheduler: str | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> Statistics:
    """Count the wins among the deals of some seeds: those of the solver, which sees the pile, or those of players.

    Args:
        count: How many deals.
        seed: The first deal's seed; the others follow it.
        mode, players, start, deck, rule: As for `deal`.
        skill: Let players of this skill play each deal, as `autoplay` does. By default it is solved.
        hands: With a skill: "hidden", the default, or "open".
        versus: A second set-up to play on the same seeds, as the arguments from `mode` to `hands` that differ in it.
        positions: For the solver: search so many for each deal, which repeats exactly. By default 3,000,000, unless
            there is a time limit.
        time_limit: For the solver: the seconds for each deal.
        shortest: For the solver: go on after the first win, to shorten it.
        out: Also save the JSON in this file. After a kill, the same call goes on where it stopped.
        force: Replace that file if it exists.
        jobs: The processes to use, or None for one on each core. They do not change the result.
        scheduler: The address of a Dask cluster to run on instead.
        on_progress: Called with the number of deals done: first those of an earlier run, or 0, then as it grows.

    Returns:
        The counts, with 95% intervals.

    Raises:
        BandidaError: An argument is bad, or `out` is in the way or being written by another run.
        RunError: The workers or the cluster failed, or `out` could not be written.
    """
    seed, count = whole_number(seed, "seed", 0, MASK), whole_number(count, "count", 1, MASK)
    if seed + count - 1 > MASK:
        raise BandidaError(f"count goes past the last seed, {MASK}")
    given: dict[str, Any] = dict(zip(COMPARABLE, (mode, players, start, deck, rule, skill, hands), strict=True))
    given |= {"positions": positions, "time_limit": time_limit, "shortest": shortest}
    result = Statistics(first := Survey.of(**given), seed)
    surveys = [first]
    if versus is not None:
        with located("versus"):
            changes = {one_of(name, "what differs", COMPARABLE): value for name, value in versus.items()}
            # A deck may have come from a pipe, and rules from an iterator, so neither is read again.
            given |= {"deck": first.deck, "rule": first.rules, **changes}
            surveys.append(second := Survey.of(**given))
            if second == first:
                raise BandidaError("the second set-up is the same as the first")
        result.versus, result.difference = Statistics(second, seed), Difference()
    run = [seed, count, *((each.to_json(), each.deck.counts()) for each in surveys)]
    with nullcontext() if out is None else Journal.of_output(out, run, force=force) as journal:
        with Workers(jobs, scheduler) as workers:
            _count(result, surveys, count, workers, journal, on_progress or (lambda done: None))
        if out and journal is not None:
            write_file(out, to_text(result.to_json()) + "\n", force=force)
            journal.remove()
    return result


def _count(
    result: Statistics,
    surveys: list[Survey],
    count: int,
    workers: Workers,
    journal: Journal | None,
    on_progress: Callable[[int], None],
) -> None:
    for entry in journal or ():
        result.add(*([Outcome(*each) for each in outcomes] for outcomes in entry))
    if result.count:
        _log.info("Going on after the %s deals that are already done.", f"{result.count:,}")
    on_progress(result.count)
    end, size = result.seed + count, 1 if any(each.skill is Skill.EXPERT for each in surveys) else DEALS_A_TASK
    tasks = (range(first, min(first + size, end)) for first in range(result.seed + result.count, end, size))
    for entry in workers.map(partial(_outcomes, surveys), tasks):
        if journal is not None:
            journal.append(entry)
        result.add(*entry)
        on_progress(result.count)


def _outcomes(surveys: list[Survey], seeds: range) -> list[list[Outcome]]:
    return [survey.outcomes(seeds) for survey in surveys]
