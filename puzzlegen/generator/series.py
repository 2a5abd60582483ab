"""A publisher's folder with one challenge for each date: one salt, no repeats, and days that can be replaced.

A day that the folder holds changes only when it is replaced, whichever release wrote it.
"""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Unpack

from puzzlegen.batch.files import check_free, sole_folder_writer
from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import Challenge, ChallengeLike, Difficulty, as_challenge, is_challenge
from puzzlegen.challenges.explain import solved
from puzzlegen.challenges.ids import REPLACEMENT, name_of, named, salt_tag
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.challenges.verify import verify
from puzzlegen.generator import own_puzzle
from puzzlegen.generator.daily import Wishes, as_date, day_name, day_slot, normal_salt
from puzzlegen.generator.folder import Folder, save
from puzzlegen.generator.request import TRICK_THEMES
from puzzlegen.generator.slots import fill
from solver.files.game_file import as_game
from solver.game.errors import BandidaError, printable, quote


def write_days(
    dates: Iterable[datetime.date | str],
    out: str | PathLike[str],
    *,
    salt: str | None = None,
    solution: bool = True,
    force: bool = False,
    jobs: int | None = 1,
    scheduler: str | None = None,
    on_progress: Callable[[int], None] | None = None,
    **wishes: Unpack[Wishes],
) -> list[Challenge]:
    """Give a folder a file for each of these dates that it lacks. None repeats another puzzle of the folder.

    Args:
        dates: Dates, or dates written YYYY-MM-DD.
        out: The folder.
        salt: A secret that gives a series of your own. It must be the one that the folder's other days have.
        solution: Whether the files hold the answer.
        force: Replace a file that is in the way, and add or remove the answers of days that the folder holds.
        jobs: How many processes work; None for one on each core.
        scheduler: The address of a Dask cluster that works instead.
        on_progress: Called with the number of dates that are done, at the start and after each further one.
        wishes: The `kind`, `mode`, `difficulty`, `theme` or `players` of the new days, as for `generate`.

    Returns:
        The challenges that were written.

    Raises:
        BandidaError: The folder has another salt, a file is in the way, or another run is writing it.
    """
    folder, salt, report = Folder(out), normal_salt(salt), on_progress or (lambda _: None)
    slots = {day: day_slot(day, salt, **wishes) for day in map(as_date, dates)}
    with sole_folder_writer(out), Workers(jobs, scheduler) as workers:
        _check_salt(folder, salt)
        held, written = folder.by_date(), []
        missing = [slot for day, slot in slots.items() if day not in held]
        for slot in missing:
            check_free(folder.file(slot.name), force=force)
        for day in slots:
            if day in held and (held[day].solution is not None) != solution and (file := folder.file_of(held[day])):
                if not force:
                    raise BandidaError(
                        f"{printable(str(file))} was written {'without' if solution else 'with'} its answer: "
                        f"add --force to {'add' if solution else 'remove'} that"
                    )
                written.append(_write(held[day], file, solution))
        report(done := len(slots) - len(missing))
        seen = folder.fingerprints() if missing else set()
        for slot, challenge in zip(missing, fill(missing, workers, seen), strict=True):
            written.append(_write(challenge, folder.file(slot.name), solution))
            report(done := done + 1)
    return written


def replace_day(
    date: datetime.date | str,
    out: str | PathLike[str],
    *,
    salt: str | None = None,
    solution: bool | None = None,
    use: ChallengeLike | None = None,
    **wishes: Unpack[Wishes],
) -> Challenge:
    """Give a date of a folder another challenge, with another id, which later runs keep. Each call gives a new one.

    Args:
        date: A date, or one written YYYY-MM-DD. Unless `use` is given, the folder must have it.
        out: The folder.
        salt: That of the folder's days. `use` needs none.
        solution: Whether the file holds the answer. By default as the one that it replaces.
        use: The challenge to put there, which is verified first; or a game, which is made into one.
        wishes: The `kind`, `mode`, `difficulty`, `theme` or `players` of the new one. By default it keeps the grade.

    Returns:
        The challenge that was written.

    Raises:
        BandidaError: The folder lacks the date or has another salt, or another run is writing it; or `use` makes a
            claim that is not proven, or is the puzzle of another date.
    """
    folder, day, salt = Folder(out), as_date(date), normal_salt(salt)
    if use is None and not Path(out).is_dir():
        raise BandidaError(f"there is no folder {printable(str(out))}: write the date first, without --replace")
    if use is not None and any(wish is not None for wish in wishes.values()):
        raise BandidaError("--use names the puzzle, so there is nothing to order: leave the other options out")
    chosen = None if use is None else _proven(use)
    with sole_folder_writer(out):
        old = folder.by_date().get(day)
        if not (file := folder.file_of(old) if old else folder.file(day_name(day, salt))):
            raise BandidaError(
                f"{day} is the date of a file that you put into {printable(str(out))}: take it out first"
            )
        number = 1 + (count if old and isinstance(count := old.game.extra.get(REPLACEMENT), int) else 0)
        if chosen:
            _check_no_repeat(chosen, day, folder)
            check_free(file, force=old is not None)
            new = replace(chosen, date=day)
        elif old:
            _check_salt(folder, salt)
            too_easy = old.difficulty is Difficulty.EASY and wishes.get("theme") in TRICK_THEMES
            wishes["difficulty"] = wishes.get("difficulty") or (Difficulty.MEDIUM if too_easy else old.difficulty)
            new = next(fill([day_slot(day, salt, number, **wishes)], Workers(1), folder.fingerprints()))
        else:
            raise BandidaError(
                f"there is no {printable(str(file))} to replace: write the date first, without --replace"
            )
        new = replace(new, game=replace(new.game, extra={**new.game.extra, REPLACEMENT: number}))
        return _write(new, file, (not old or old.solution is not None) if solution is None else solution)


def _write(challenge: Challenge, file: Path, solution: bool) -> Challenge:
    if not solution:
        challenge = challenge.without_solution()
    elif challenge.solution is None:
        challenge = replace(challenge, solution=solved(challenge).moves)
    save(challenge, file, force=True)
    return challenge


def _proven(use: ChallengeLike) -> Challenge:
    if not isinstance(use, Challenge) and not is_challenge(game := as_game(use)):
        return own_puzzle.challenge(game)
    chosen = as_challenge(use)
    if not (found := verify(chosen)).ok:
        problem = [*found.false, *found.undecided][0]
        raise BandidaError(f"{quote(chosen.id)} does not pass verify ({problem}); `bandida challenge` mends its claims")
    chosen = replace(chosen, game=chosen.game.after(0))
    return chosen if salt_tag(chosen) is None else named(chosen, chosen.kind)  # its id would name another day or salt


def _check_no_repeat(chosen: Challenge, day: datetime.date, folder: Folder) -> None:
    puzzle = fingerprint(chosen.game)
    for date, other in folder.by_date().items():
        if date != day and fingerprint(other.game) == puzzle:
            raise BandidaError(f"{quote(chosen.id)} is already the puzzle of {date}: replace that day first")


def _check_salt(folder: Folder, salt: str | None) -> None:
    for day, held in folder.by_date().items():
        if (tag := salt_tag(held)) is not None and name_of(held.id) != day_name(day, salt):
            made = "without a salt" if not tag else "with another salt" if salt else "with a salt"
            raise BandidaError(
                f"{printable(str(folder.path))} holds {held.id}, which was made {made}. A series has one salt: "
                "check --salt, or use another folder"
            )
