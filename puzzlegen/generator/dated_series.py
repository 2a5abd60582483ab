"""A publisher's folder with one challenge for each date: one salt, no repeats, and days that can be replaced."""

import datetime
import logging
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.challenges.shipped import shipped_fingerprints
from puzzlegen.generator.daily import as_date, challenges_for, normal_salt
from puzzlegen.generator.folder import Folder, open_folder
from puzzlegen.generator.schedule import day_slot
from puzzlegen.generator.series import unless_repeat
from solver.game.errors import BandidaError, printable

REPLACEMENT = "replacement"  # the key that says which replacement for its date a challenge is, from 1

log = logging.getLogger(__name__)


def write_days(
    dates: Iterable[datetime.date | str],
    out: str | PathLike[str],
    *,
    salt: str | None = None,
    solution: bool = True,
    force: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> list[Challenge]:
    """Give a folder a file for each of these dates that it lacks. One that would be a repeat gets a replacement.

    Args:
        dates: Dates, or dates written YYYY-MM-DD.
        out: The folder.
        salt: A secret that gives a series of your own. It must be the one that the folder's other days have.
        solution: Whether the files hold the answer.
        force: Write the files again, also where one is in the way. A replaced day keeps its replacement.
        jobs: How many processes work.
        scheduler: The address of a Dask cluster that works instead.
        on_progress: Called with the number of dates that are done, at the start and after each further one.

    Returns:
        The challenges that were written.

    Raises:
        BandidaError: The folder has another salt, a file is in the way, or another run is writing it.
    """
    days, written = list(dict.fromkeys(map(as_date, dates))), []
    report = on_progress or (lambda _: None)
    normal_salt(salt)
    with open_folder(out) as folder, Workers(jobs, scheduler) as workers:
        series = _Series(folder, salt)
        missing = [day for day in days if not series.is_done(day, solution, force)]
        report(len(days) - len(missing))
        if not missing:
            return []
        seen = folder.fingerprints(but=set(map(series.id, missing)))
        for day, usual in zip(missing, challenges_for(missing, series.salt, workers), strict=True):
            challenge = series.settled(day, usual, seen)
            written.append(challenge if solution else challenge.without_solution())
            folder.save(written[-1], force=force)
            report(len(days) - len(missing) + len(written))
    return written


def replace_day(
    date: datetime.date | str, out: str | PathLike[str], *, salt: str | None = None, solution: bool | None = None
) -> Challenge:
    """Give a date of a folder another challenge of the same grade, which later runs keep. Each call gives a new one.

    Args:
        date: A date that the folder has, or one written YYYY-MM-DD.
        out: The folder.
        salt: That of the folder's days.
        solution: Whether the file holds the answer. By default as the one that it replaces.

    Returns:
        The challenge that was written.

    Raises:
        BandidaError: The folder lacks the date or has another salt, or another run is writing it.
    """
    day = as_date(date)
    normal_salt(salt)
    if not Path(out).is_dir():
        raise BandidaError(f"there is no folder {printable(str(out))}: write the date first, without --replace")
    with open_folder(out) as folder:
        series = _Series(folder, salt)
        if not (old := folder.saved(series.id(day))):
            name = printable(str(folder.file(series.id(day))))
            raise BandidaError(f"there is no {name} to replace: write the date first, without --replace")
        challenge = series.replacement(day, _replacement_number(old) + 1, folder.fingerprints(but=()))
        if not (old.solution is not None if solution is None else solution):
            challenge = challenge.without_solution()
        folder.save(challenge, force=True)
    return challenge


class _Series:
    def __init__(self, folder: Folder, salt: str | None) -> None:
        self.folder = folder
        self.dated = folder.by_date()
        self.salt = self._own_form(salt)

    def id(self, day: datetime.date) -> str:
        return day_slot(day, self.salt).id

    def is_done(self, day: datetime.date, solution: bool, force: bool) -> bool:
        """A challenge that the publisher has put there under another name counts, or the date would have two."""
        if day in self.dated and not self.folder.saved(self.id(day)):
            return True
        return not force and self.folder.holds(self.id(day), solution)

    def settled(self, day: datetime.date, usual: Challenge, seen: set[str]) -> Challenge:
        """The date's usual challenge, unless it has been replaced or is in `seen`. The result is added to that."""
        if (saved := self.folder.saved(usual.id)) and _replacement_number(saved):
            return self._again(saved, seen)
        own_day = usual.id if self.salt is None else None
        if (puzzle := fingerprint(usual.game)) in seen or puzzle in shipped_fingerprints(but=own_day):
            log.info("The challenge for %s would be a repeat, so it is replaced.", day)
            return self.replacement(day, 1, seen)
        seen.add(puzzle)
        return usual

    def replacement(self, day: datetime.date, number: int, seen: set[str]) -> Challenge:
        slot = day_slot(day, self.salt, replacement=number)
        challenge = unless_repeat(slot.make(), slot, seen | shipped_fingerprints())
        seen.add(fingerprint(challenge.game))
        return replace(challenge, game=replace(challenge.game, extra={REPLACEMENT: number}))

    def _again(self, saved: Challenge, seen: set[str]) -> Challenge:
        seen.add(fingerprint(saved.game))
        if saved.solution is not None:
            return saved
        from puzzlegen.generator.curation import published_solution

        return replace(saved, solution=published_solution(saved.game, saved.par))

    def _own_form(self, salt: str | None) -> str | None:
        """The Unicode form of the salt that gives the ids of the folder's days.

        The first release hashed a salt as it was typed, and a series that it began goes on with that form.
        """
        made = [
            each for each in self.folder.challenges if re.fullmatch(rf"daily-{each.date}(-[0-9a-f]{{4}})?", each.id)
        ]
        forms = [None] if salt is None else [normal_salt(salt), salt, unicodedata.normalize("NFD", salt)]
        strangers = {
            form: [each for each in made if each.date and each.id != day_slot(each.date, form).id] for form in forms
        }
        best = min(forms, key=lambda form: len(strangers[form]))
        if not strangers[best]:
            return best
        first = strangers[best][0]
        made_with = (
            "without a salt" if first.id == f"daily-{first.date}" else "with another salt" if salt else "with a salt"
        )
        raise BandidaError(
            f"{printable(str(self.folder.path))} holds {first.id}, which was made {made_with}. A series has one salt: "
            "check --salt, or use another folder"
        )


def _replacement_number(challenge: Challenge) -> int:
    number = challenge.game.extra.get(REPLACEMENT)
    return number if isinstance(number, int) else 0
