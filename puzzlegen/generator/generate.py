"""Challenges made to order."""

import logging
from collections.abc import Callable, Generator
from contextlib import nullcontext
from os import PathLike

from puzzlegen.batch.files import sole_folder_writer
from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.ids import name_of
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.folder import Folder, save
from puzzlegen.generator.request import Request
from puzzlegen.generator.slots import Slot, fill
from solver.files.deck_file import DeckLike
from solver.files.documents import whole_number
from solver.game.decks import DEFAULT_DECK
from solver.game.house_rules import RuleNames
from solver.game.splitmix import MASK

MOST_CHALLENGES = 100_000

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
    out: str | PathLike[str] | None = None,
    force: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> Generator[Challenge, None, None]:
    """Make new challenges. None repeats another, or a shipped one. One release gives the same ones every time.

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
        out: A folder that gets a file for each. What it holds is not repeated, and not made again.
        force: Replace a file that is in the way.
        jobs: How many processes work.
        scheduler: The address of a Dask cluster that works instead.
        on_progress: Called with the number that are done, at the start and after each further one.

    Returns:
        An iterator, which does the work as it is read.

    Raises:
        BandidaError: An argument is wrong, or no challenge can be as ordered. While iterating: none turned up, a
            file is in the way, or another run is writing the folder.
    """
    request = Request.of(
        kind, mode=mode, difficulty=difficulty, theme=theme, par=par, players=players, start=start, deck=deck, rule=rule
    )
    if reason := request.why_rare():
        log.warning("This may take minutes and find nothing: %s.", reason)
    slots = _slots(request, whole_number(seed, "seed", 0, MASK), whole_number(count, "count", 1, MOST_CHALLENGES))
    folder = None if out is None else Folder(out)
    return _made(slots, Workers(jobs, scheduler), folder, force, on_progress or (lambda _: None))


def _slots(request: Request, seed: int, count: int) -> list[Slot]:
    """Their names hold a digest of the request and the seed, so that other runs can share the folder."""
    run = f"{request.kind}-{Dice.of(*request.words(), seed).next() >> 32:08x}"
    return [Slot(f"{run}-{number:04}", request, (seed, number)) for number in range(1, count + 1)]


def _made(
    slots: list[Slot], workers: Workers, folder: Folder | None, force: bool, report: Callable[[int], None]
) -> Generator[Challenge, None, None]:
    with workers, sole_folder_writer(folder.path) if folder else nullcontext():
        held = {name_of(challenge.id): challenge for challenge in folder.challenges} if folder else {}
        missing = [slot for slot in slots if slot.name not in held]
        if done := len(slots) - len(missing):
            log.info("Keeping the %s of %s that are already done.", f"{done:,}", f"{len(slots):,}")
        report(done)
        made = fill(missing, workers, folder.fingerprints() if folder and missing else set())
        for slot in slots:
            if not (challenge := held.get(slot.name)):
                challenge = next(made)
                if folder:
                    save(challenge, folder.file(challenge.id), force=force)
                report(done := done + 1)
            yield challenge
