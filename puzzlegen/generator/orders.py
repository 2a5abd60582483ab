"""Challenges made to order: `generate`."""

import logging
from collections.abc import Callable, Generator
from contextlib import ExitStack
from enum import StrEnum
from os import PathLike
from typing import TypeVar

from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import Challenge, ChallengeKind, Difficulty, Theme
from puzzlegen.challenges.shipped import shipped_fingerprints
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.folder import open_folder
from puzzlegen.generator.request import FIRST_GENERATOR, GENERATOR, Request
from puzzlegen.generator.series import Slot, make_series
from solver.files.deck_file import DeckLike, load_deck
from solver.files.documents import one_of, whole_number
from solver.game.decks import DEFAULT_DECK
from solver.game.house_rules import HouseRules, RuleNames
from solver.game.limits import MOST_PLAYERS
from solver.game.position import Mode
from solver.game.splitmix import MASK

MOST_CHALLENGES = 100_000

Name = TypeVar("Name", bound=StrEnum)
log = logging.getLogger(__name__)


def generate(
    *,
    kind: str,
    seed: int,
    count: int = 1,
    mode: str | None = None,
    difficulty: str | None = None,
    theme: str | None = None,
    par: int | None = None,
    players: int | None = None,
    start: int | None = None,
    deck: DeckLike = DEFAULT_DECK,
    rule: RuleNames = (),
    generator: int = GENERATOR,
    out: str | PathLike[str] | None = None,
    force: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> Generator[Challenge, None, None]:
    """Make new challenges. None repeats another, or a shipped one. The same arguments give the same challenges.

    Args:
        kind: "endgame", a table to finish, or "deal", a whole shuffled deck.
        seed: From 0 to 2**64 - 1.
        count: How many to make. A larger count starts with the same ones.
        mode: "catch", "escape" or "lovers". By default "catch", or "escape" for the theme "hold-the-ladder".
        difficulty: "easy", "medium", "hard" or "expert". None gives a mix, as for `par`, `players` and `start`.
        theme: Something that every win must need, such as "loop" or "dynamite".
        par: The length of the shortest win.
        players: From 1 to 4.
        start: The exits of the start card, 5 or 6.
        deck: The name of a built-in deck; or a deck file or saved game, as a path, a dict or a `Game`.
        rule: The names of the house rules to turn on.
        generator: An earlier version of the generator, to repeat what it made.
        out: A folder that gets a file for each. What it holds is not repeated, and not made again.
        force: Make and write them again, also where a file is in the way.
        jobs: How many processes work.
        scheduler: The address of a Dask cluster that works instead.
        on_progress: Called with the number that are done, at the start and after each further one.

    Returns:
        An iterator, which does the work as it is read.

    Raises:
        BandidaError: An argument is wrong, or no challenge can be as ordered. While iterating: none turned up, a
            file is in the way, or another run is writing the folder.
    """
    wanted = _named(Theme, theme, "theme")
    request = Request(
        kind=ChallengeKind(one_of(kind, "kind", list(ChallengeKind))),
        mode=_named(Mode, mode, "mode") or (Mode.ESCAPE if wanted is Theme.HOLD_THE_LADDER else Mode.CATCH),
        difficulty=_named(Difficulty, difficulty, "difficulty"),
        theme=wanted,
        par=None if par is None else whole_number(par, "par", 1, MASK),
        players=None if players is None else whole_number(players, "players", 1, MOST_PLAYERS),
        start=None if start is None else whole_number(start, "start", 5, 6),
        deck=load_deck(deck),
        rules=HouseRules.of(rule),
        generator=whole_number(generator, "generator", FIRST_GENERATOR, GENERATOR),
    )
    request.check()
    if reason := request.why_rare():
        log.warning("This may take minutes and find nothing: %s.", reason)
    slots = _slots(request, whole_number(seed, "seed", 0, MASK), whole_number(count, "count", 1, MOST_CHALLENGES))
    return _made(slots, Workers(jobs, scheduler), out, force, on_progress or (lambda _: None))


def _named(names: type[Name], value: str | None, place: str) -> Name | None:
    return None if value is None else names(one_of(value, place, list(names)))


def _slots(request: Request, seed: int, count: int) -> list[Slot]:
    """Their ids hold a digest of the request and the seed, so that other runs can share the folder.

    It is the same for every generator, so that a folder that an earlier one began is continued.
    """
    series = f"{request.kind}-{Dice.of(FIRST_GENERATOR, *request.words(), seed).next() >> 32:08x}"
    return [Slot(f"{series}-{number:04}", request, (seed, number)) for number in range(1, count + 1)]


def _made(
    slots: list[Slot], workers: Workers, out: str | PathLike[str] | None, force: bool, report: Callable[[int], None]
) -> Generator[Challenge, None, None]:
    with ExitStack() as stack:
        folder = None if out is None else stack.enter_context(open_folder(out))
        done = {slot.id for slot in slots if folder and not force and folder.holds(slot.id)}
        if done:
            log.info("Keeping the %s of %s that are already done.", f"{len(done):,}", f"{len(slots):,}")
        report(len(done))
        missing = [slot for slot in slots if slot.id not in done]
        seen = shipped_fingerprints() if missing else set()
        if folder and missing:
            seen |= folder.fingerprints(but={slot.id for slot in missing})
        made = make_series(missing, stack.enter_context(workers), seen)
        for slot in slots:
            if not (challenge := folder.saved(slot.id) if folder and slot.id in done else None):
                challenge = next(made)
                if folder:
                    folder.save(challenge, force=force)
                done.add(slot.id)
                report(len(done))
            yield challenge
