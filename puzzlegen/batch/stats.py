"""How many shuffled deals can be won, or are won by players who do not see the pile."""

import logging
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from typing import Any

from puzzlegen.batch.files import write_file
from puzzlegen.batch.journal import Journal
from puzzlegen.batch.survey import Difference, Outcome, Survey, Tally
from puzzlegen.batch.workers import Workers
from solver.files.deals import deal
from solver.files.deck_file import DeckLike, load_deck
from solver.files.documents import one_of, to_text, whole_number
from solver.game.cards import USUAL_START
from solver.game.decks import DEFAULT_DECK
from solver.game.errors import BandidaError, located
from solver.game.house_rules import RuleNames
from solver.game.position import Mode
from solver.game.splitmix import MASK
from solver.players.autoplay import Skill
from solver.players.view import Hands

POSITIONS = 3_000_000
DEALS_A_TASK = 10  # most deals take milliseconds, less than it costs to send them to a worker
COMPARABLE = ("mode", "players", "start", "deck", "rule", "skill", "hands")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class Statistics:
    """The counts of one set-up. With a second set-up, `versus` holds its counts and `difference` the comparison."""

    survey: Survey
    seed: int
    versus: "Statistics | None" = None
    difference: Difference | None = None
    tally: Tally = field(default_factory=Tally)

    @property
    def count(self) -> int:
        return self.tally.count

    @property
    def won(self) -> int:
        """The deals that the players won, or for which the solver found a win."""
        return self.tally.won

    @property
    def interval(self) -> tuple[float, float]:
        return self.tally.interval

    def to_json(self) -> dict[str, Any]:
        document = self.tally.to_json(played=bool(self.survey.skill)) | {"seed": self.seed} | self.survey.to_json()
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
    setup = dict(zip(COMPARABLE, (mode, players, start, deck, rule, skill, hands), strict=True))
    effort = {"positions": positions, "time_limit": time_limit, "shortest": shortest}
    surveys = [_survey(setup, effort)]
    if versus is not None:
        with located("versus"):
            surveys.append(_second_survey(surveys[0], setup, versus, effort))
        result = Statistics(surveys[0], seed, Statistics(surveys[1], seed), Difference())
    else:
        result = Statistics(surveys[0], seed)
    run = [seed, count, *((each.to_json(), each.deck.counts()) for each in surveys)]
    with Journal.of_output(out, run, force=force) if out else nullcontext() as journal:
        with Workers(jobs, scheduler) as workers:
            _count(result, surveys, count, workers, journal, on_progress or (lambda done: None))
        if out and journal is not None:
            write_file(out, to_text(result.to_json()) + "\n", force=force)
            journal.remove()
    return result


def _survey(setup: Mapping[str, Any], effort: Mapping[str, Any]) -> Survey:
    skill, hands = setup["skill"], setup["hands"]
    positions, time_limit, shortest = effort["positions"], effort["time_limit"], effort["shortest"]
    if skill is None and hands is not None:
        raise BandidaError("hands needs a skill: without one the solver plays, and it sees every card")
    if skill is not None and (positions is not None or time_limit is not None or shortest):
        raise BandidaError("positions, a time limit and shortest are for the solver, so they do not go with a skill")
    if time_limit is not None and not time_limit >= 0:
        raise BandidaError(f"the time limit must be a number of seconds, not {time_limit}")
    if positions is not None and positions < 1:
        raise BandidaError(f"positions must be at least 1, not {positions}")
    deck = load_deck(setup["deck"])
    # Dealing once checks the arguments, and puts them in their usual form.
    game = deal(0, mode=setup["mode"], players=setup["players"], start=setup["start"], deck=deck, rule=setup["rule"])
    return Survey(
        mode=game.mode,
        players=len(game.hands),
        start=game.start,
        deck=deck,
        rules=game.rules,
        skill=None if skill is None else Skill(one_of(skill, "skill", list(Skill))),
        hands=Hands.HIDDEN if hands is None else Hands(one_of(hands, "hands", list(Hands))),
        positions=POSITIONS if positions is None and time_limit is None else positions,
        time_limit=time_limit,
        shortest=shortest,
    )


def _second_survey(
    first: Survey, setup: Mapping[str, Any], versus: Mapping[str, Any], effort: Mapping[str, Any]
) -> Survey:
    changes = {one_of(name, "what differs", COMPARABLE): value for name, value in versus.items()}
    # A deck may have come from a pipe, and rules from an iterator, so neither is read again.
    second = _survey({**setup, "deck": first.deck, "rule": first.rules, **changes}, effort)
    if second == first:
        raise BandidaError("the second set-up is the same as the first")
    return second


def _count(
    result: Statistics,
    surveys: list[Survey],
    count: int,
    workers: Workers,
    journal: Journal | None,
    on_progress: Callable[[int], None],
) -> None:
    for outcomes in journal or ():
        _add(result, [Outcome(*each) for each in outcomes])
    if result.count:
        _log.info("Going on after the %s deals that are already done.", f"{result.count:,}")
    on_progress(result.count)
    end, size = result.seed + count, 1 if any(each.skill is Skill.EXPERT for each in surveys) else DEALS_A_TASK
    tasks = (range(first, min(first + size, end)) for first in range(result.seed + result.count, end, size))
    for outcomes in workers.map(partial(_outcomes, surveys), tasks):
        if journal is not None:
            journal.append(outcomes)
        _add(result, outcomes)
        on_progress(result.count)


def _outcomes(surveys: list[Survey], seeds: range) -> list[Outcome]:
    """Those of the first set-up, and then those of the second."""
    return [outcome for survey in surveys for outcome in survey.outcomes(seeds)]


def _add(result: Statistics, outcomes: list[Outcome]) -> None:
    if result.versus and result.difference:
        outcomes, seconds = outcomes[: len(outcomes) // 2], outcomes[len(outcomes) // 2 :]
        result.versus.tally.add(seconds)
        result.difference.add(outcomes, seconds)
    result.tally.add(outcomes)
