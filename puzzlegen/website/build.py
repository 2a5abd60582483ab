"""A static site: the page with a folder of puzzles, which any file host can serve. See docs/site.md."""

import datetime
import json
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from puzzlegen.batch.files import check_free, sole_folder_writer, write_file
from puzzlegen.batch.workers import Workers
from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Challenge, ChallengeLike, as_challenge, parse_date
from puzzlegen.generator import daily
from puzzlegen.generator.dated_series import REPLACEMENT
from puzzlegen.pictures.formats import picture_bytes
from puzzlegen.pictures.poster import poster_scene
from puzzlegen.website.answers import answers_json
from puzzlegen.website.art import art_json
from puzzlegen.website.page import DEFAULT_TITLE, STATIC, Json, catalogue_json, index_html, words_json
from puzzlegen.website.puzzle import Puzzle, calendar_number
from solver.files.documents import read_document
from solver.game.errors import BandidaError, located, printable, quote

T = TypeVar("T")

logger = logging.getLogger(__name__)

LONGEST_TITLE = 80


class Day(NamedTuple):
    date: datetime.date
    number: int
    difficulty: str
    key: str  # tells its game from any other

    def to_json(self) -> Json:
        paths = {"file": f"games/daily/{self.date}.json", "picture": f"pictures/{self.date}.png"}
        return {"date": str(self.date), "number": self.number, "difficulty": self.difficulty} | paths


@dataclass(frozen=True, repr=False)
class Site:
    """What a folder holds after `site` has run."""

    out: Path
    title: str
    days: tuple[Day, ...]
    added: tuple[datetime.date, ...]  # by this run

    def to_json(self) -> Json:
        """The site's index.json, and the dates that were `added`."""
        return _index(self.title, self.days) | {"added": list(map(str, self.added))}

    def __repr__(self) -> str:
        return f"<Site {self.title!r} in {self.out}: {len(self.days)} days, {len(self.added)} of them added>"


def site(
    challenges: Iterable[ChallengeLike] | None = None,
    *,
    out: str | os.PathLike[str],
    first: datetime.date | str | None = None,
    to: datetime.date | str | None = None,
    title: str | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    force: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
) -> Site:
    """Write a static site, or add days to one, as `bandida site` does. No day that it already holds is changed.

    Args:
        challenges: Each with a date, as a `Challenge` or a dict. None stands for the calendar.
        out: The folder.
        first: The command's `--from`: the first date to add. By default the earliest that there is.
        to: The last date to add; by default today in UTC. Days after today stay closed until their date.
        title: The publisher's. By default the site keeps the title that it has, or is called Bandida.
        jobs: How many processes to use; None for one on each core.
        scheduler: The address of a Dask cluster to use instead.
        force: Replace files of the same name in a folder that is not a site yet.
        on_progress: Called with how many of the missing puzzles are done, and how many there are.

    Returns:
        The site's title, its days, and those that were added.

    Raises:
        BandidaError: A date or a challenge is wrong, the site would have no day, or a file is in the way.
        RunError: The folder cannot be written.
    """
    folder = _Folder(Path(out))
    span = None if first is None else daily.as_date(first), daily.as_date(to)
    if span[0] and span[0] > span[1]:
        raise BandidaError(f"the range ends on {span[1]}, before it begins on {span[0]}; see --to")
    wanted = _from_calendar(*span) if challenges is None else _from_challenges(challenges, *span)
    if not wanted and not folder.is_site:
        raise BandidaError(f"no challenge is dated {f'from {span[0]} to' if span[0] else 'up to'} {span[1]}; see --to")
    title = title and _checked_title(title)
    with sole_folder_writer(out):
        title = title or folder.title()
        days = folder.days()
        folder.write_page(title, days, force=force)
        tasks: list[_DayTask | _PackTask] = [*_day_tasks(wanted, days, title), *_pack_tasks(folder)]
        try:
            with Workers(jobs, scheduler) as workers:
                for done, files in enumerate(workers.map(_build, tasks), 1):
                    folder.write(files)
                    if on_progress:
                        on_progress(done, len(tasks))
        finally:  # also after Ctrl-C, the lists name exactly the days that are whole
            all_days = folder.days()
            folder.write_lists(title, all_days)
    if later := [day for day in days if day.date > span[1]]:
        logger.warning(f"the site keeps the days that it already had after {span[1]}, up to {later[-1].date}")
    return Site(folder.path, title, all_days, tuple(day.date for day in all_days if day not in days))


def _checked_title(title: str) -> str:
    tidy = " ".join("".join(character if character.isprintable() else " " for character in title).split())
    if not 0 < len(tidy) <= LONGEST_TITLE:
        raise BandidaError(f"a title has 1 to {LONGEST_TITLE} characters, not {len(tidy)}")
    return tidy


def _from_calendar(first: datetime.date | None, last: datetime.date) -> dict[datetime.date, Challenge | None]:
    """The challenges are left to the workers, since one past the shipped calendar takes a search."""
    if first and first < shipped.FIRST_DAY:
        raise BandidaError(f"the calendar begins on {shipped.FIRST_DAY}; for earlier dates, give their files")
    return dict.fromkeys(shipped.days(first or shipped.FIRST_DAY, last))


def _from_challenges(
    challenges: Iterable[ChallengeLike], first: datetime.date | None, last: datetime.date
) -> dict[datetime.date, Challenge | None]:
    by_date: dict[datetime.date, Challenge] = {}
    for challenge in map(as_challenge, challenges):
        if not challenge.date:
            raise BandidaError(f"the challenge {quote(challenge.id)} has no date; `bandida daily --out` writes such")
        twin = by_date.setdefault(challenge.date, challenge)
        if _bare(twin).game != _bare(challenge).game:
            raise BandidaError(f"{quote(twin.id)} and {quote(challenge.id)} are both dated {challenge.date}")
    return {day: by_date[day] for day in sorted(by_date) if (first or day) <= day <= last}


def _bare(challenge: Challenge) -> Challenge:
    """Without moves, and without the publisher's own keys: either may give the answer away."""
    return replace(challenge, game=replace(challenge.game, moves=(), extra={}))


class _DayTask(NamedTuple):
    date: datetime.date
    challenge: Challenge | None  # None: the calendar's
    number: int
    title: str


class _PackTask(NamedTuple):
    address: str
    puzzle: Puzzle


def _day_tasks(
    wanted: Mapping[datetime.date, Challenge | None], days: tuple[Day, ...], title: str
) -> Iterator[_DayTask]:
    """A day of the calendar has the same number on every site. Other days are numbered as they are added.

    A day that the site holds changes only if `daily --replace` has replaced it, and nobody can have played it yet.
    """
    held, numbers = {day.date: day for day in days}, {day.number for day in days}
    for date, challenge in wanted.items():
        if date not in held:
            number = None if challenge else calendar_number(date)
            number = number if number and number not in numbers else max(numbers, default=0) + 1
            numbers.add(number)
            yield _DayTask(date, challenge, number, title)
        elif challenge and Puzzle.of_day(_bare(challenge), None).key != held[date].key:
            if date > daily.today() and REPLACEMENT in challenge.game.extra:
                yield _DayTask(date, challenge, held[date].number, title)
            else:
                file = held[date].to_json()["file"]
                logger.warning(f"the site keeps the other puzzle that it has for {date}; to replace it, delete {file}")


def _pack_tasks(folder: "_Folder") -> Iterator[_PackTask]:
    for pack in shipped.PACKS:
        for number in range(1, len(pack.challenges) + 1):
            address = f"pack/{pack.name}/{number}"
            if not (folder.path / "games" / f"{address}.json").exists():
                yield _PackTask(address, Puzzle.of_pack(pack, number))


def _build(task: _DayTask | _PackTask) -> dict[str, bytes]:
    """A puzzle's files by their paths. The game comes last, so a puzzle whose game is there is whole."""
    if isinstance(task, _PackTask):
        return _puzzle_files(*task)
    challenge = _bare(task.challenge or daily.daily(task.date))
    picture = f"pictures/{task.date}.png"
    files = {picture: picture_bytes(poster_scene(challenge, task.title, task.number), picture)}
    return files | _puzzle_files(f"daily/{task.date}", Puzzle.of_day(challenge, task.number))


def _puzzle_files(address: str, puzzle: Puzzle) -> dict[str, bytes]:
    assert puzzle.challenge
    with located(puzzle.challenge.id):
        answers = answers_json(puzzle.challenge, puzzle.key)
    game = {key: value for key, value in puzzle.to_json().items() if key not in ("solution", "themes")}
    return {f"answers/{address}.json": _encoded(answers), f"games/{address}.json": _encoded(game)}


class _Folder:
    """The games on disk are the record of what a site holds. Its lists are made from them."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def is_site(self) -> bool:
        return (self.path / "catalogue.json").is_file() and (self.path / "art.json").is_file()

    def title(self) -> str:
        if not self.is_site:
            return DEFAULT_TITLE
        return str(self._read(self.path / "catalogue.json", lambda catalogue: catalogue["title"], "give --title"))

    def days(self) -> tuple[Day, ...]:
        def day(game: Json) -> Day:
            return Day(parse_date(game["date"]), int(game["page"]["number"]), game["difficulty"], game["page"]["key"])

        files = sorted(self.path.glob("games/daily/????-??-??.json"))
        return tuple(self._read(file, day, "delete it, and it is built again") for file in files)

    def write_page(self, title: str, days: tuple[Day, ...], *, force: bool) -> None:
        """The page is that of this release, whichever release built the days."""
        files = {"art.json": _encoded(art_json()), "words.json": _encoded(words_json())}
        files |= _lists(title, days) | {path.name: path.read_bytes() for path in STATIC.iterdir() if path.is_file()}
        files["index.html"] = index_html(title, "site").encode()
        for name in () if self.is_site else files:
            check_free(self.path / name, force=force)
        self.write(files)

    def write_lists(self, title: str, days: tuple[Day, ...]) -> None:
        self.write(_lists(title, days))

    def write(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            write_file(self.path / name, data, force=True)

    @staticmethod
    def _read(file: Path, take: Callable[[Json], T], remedy: str) -> T:
        try:
            return take(read_document(file))
        except (BandidaError, KeyError, TypeError, ValueError):
            raise BandidaError(f"{printable(os.fspath(file))} is damaged: {remedy}") from None


def _lists(title: str, days: tuple[Day, ...]) -> dict[str, bytes]:
    catalogue = catalogue_json(title, (day.date for day in days))
    return {"catalogue.json": _encoded(catalogue), "index.json": _encoded(_index(title, days))}


def _index(title: str, days: tuple[Day, ...]) -> Json:
    return {"title": title, "days": [day.to_json() for day in days]}


def _encoded(document: Json) -> bytes:
    return json.dumps(document).encode() + b"\n"
