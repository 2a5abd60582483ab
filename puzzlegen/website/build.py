"""A static site: the page with a folder of puzzles, which any file host can serve. See docs/site.md."""

import datetime
import json
import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

from puzzlegen.batch.files import sole_folder_writer
from puzzlegen.batch.workers import Workers
from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Challenge, ChallengeLike, as_challenge, load_challenge, parse_date
from puzzlegen.challenges.ids import REPLACEMENT, salt_tag
from puzzlegen.generator import daily
from puzzlegen.website.answers import unsealed
from puzzlegen.website.contents import Day, Look, Order, day_paths, encoded, page_files, sources
from puzzlegen.website.folder import OWN_STYLE, Folder, Written
from puzzlegen.website.page import Json, catalogue_json, runs
from puzzlegen.website.puzzle import Puzzle, calendar_number
from solver.game.errors import BandidaError, quote
from solver.game.moves import parse_move
from solver.words.catalogue import ENGLISH, SHIPPED, load_catalogue
from solver.words.language import Language, speaking

logger = logging.getLogger(__name__)

LONGEST_TITLE = 80
EARLIEST_ZONE = datetime.timezone(datetime.timedelta(hours=14))  # where each day begins first
# A day begins in the east 14 hours before it does in UTC, and a daily job may run again only 24 hours later.
AHEAD = datetime.timedelta(days=2)
SAVE_EVERY = 20  # puzzles: after a kill, at most so many are made again

Date: TypeAlias = datetime.date | str
Wanted: TypeAlias = Mapping[datetime.date, Challenge | None]  # None stands for the calendar's


@dataclass(frozen=True, repr=False)
class Site:
    """What a folder holds after `site` has run."""

    out: Path
    title: str
    days: tuple[Day, ...]
    added: tuple[datetime.date, ...]  # by this run, or replaced by it

    def to_json(self) -> Json:
        """The site's index.json, and the dates that were `added`."""
        return _index(self.title, self.days) | {"added": list(map(str, self.added))}

    def __repr__(self) -> str:
        return f"<Site {self.title!r} in {self.out}: {len(self.days)} days, {len(self.added)} of them added>"


class _Held(NamedTuple):
    """A day that the site holds. The games on disk are the record of that."""

    day: Day
    key: str
    challenge: Challenge


def site(
    challenges: Iterable[ChallengeLike] | None = None,
    *,
    out: str | os.PathLike[str],
    first: Date | None = None,
    to: Date | None = None,
    title: str | None = None,
    lang: Language | None = None,
    url: str | None = None,
    remove: Date | Iterable[Date] = (),
    jobs: int | None = 1,
    scheduler: str | None = None,
    force: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
) -> Site:
    """Write a static site, or add days to one, as `bandida site` does. It keeps the puzzles of the days that it holds.

    Args:
        challenges: Each with a date, as a `Challenge` or a dict. None stands for the calendar.
        out: The folder.
        first: The command's `--from`: the first date to add. By default the earliest that there is.
        to: The last date to add; by default two days from today in UTC. A day stays closed until its date.
        title: The publisher's. The site keeps it, as it keeps the next two. At first it is Bandida.
        lang: "en", "de", "fr", "lv" or a .po file.
        url: Where the site will be served, for the previews of links.
        remove: Dates to take out. One stays out until a run names it as both `first` and `to`. No day is added then.
        jobs: How many processes to use; None for one on each core.
        scheduler: The address of a Dask cluster to use instead.
        force: Replace files that the site did not write, or that have been edited since.
        on_progress: Called with how many of the missing puzzles are done, and how many there are.

    Returns:
        The site's title, its days, and those that were added.

    Raises:
        BandidaError: A date or a challenge is wrong, the site would have no day, a file is in the way, or the site
            holds a series of the publisher's own and the public calendar would be added to it.
        RunError: The folder cannot be written.
    """
    since = None if first is None else daily.as_date(first)
    until = daily.today() + AHEAD if to is None else daily.as_date(to)
    if since and since > until:
        raise BandidaError(f"the range ends on {until}, before it begins on {since}; see --to")
    given = _from_calendar(since, until) if challenges is None else _by_date(challenges)
    removing = set(map(daily.as_date, [remove] if isinstance(remove, Date) else remove))
    in_range = [] if removing else [date for date in given if (since or date) <= date <= until]
    if not in_range and not Path(out, "catalogue.json").exists():
        if removing:
            raise BandidaError(f"{quote(os.fspath(out))} holds no site to remove a day from")
        raise BandidaError(f"no challenge is dated {f'from {since} to' if since else 'up to'} {until}; see --to")
    title, url = title and _checked_title(title), url and _checked_url(url)
    language = load_catalogue(lang) if isinstance(lang, str | os.PathLike) else lang

    with sole_folder_writer(out):
        folder = Folder(Path(out), force=force)
        held, record = _open(folder), folder.record
        record.title, record.url = title or record.title, record.url if url is None else url
        if language:
            is_ours = language.lang in SHIPPED and language == load_catalogue(language.lang)
            record.lang = language.lang if is_ours else language
        if missing := removing - held.keys() - set(record.removed):
            raise BandidaError(f"the site has no day {min(missing)} to remove")
        record.removed = sorted({*record.removed, *removing} - ({until} if since == until and in_range else set()))
        if to is None and not removing:  # a day whose file was deleted is built again, however far ahead it lies
            in_range += [date for date in record.numbers if date > until and (challenges is None or date in given)]
        new = {date: given.get(date) for date in in_range if date not in held and date not in record.removed}
        _refuse_public_days(new, held)
        new |= _replacements(given, held)
        with speaking(record.lang) as spoken:
            kept = {date: each for date, each in held.items() if date not in {*record.removed, *new}}
            days = _build(
                folder, Look(record.title, record.url, spoken), kept, new, Workers(jobs, scheduler), on_progress
            )
    return Site(folder.path, record.title, days, tuple(sorted(new)))


def _build(
    folder: Folder,
    look: Look,
    kept: Mapping[datetime.date, _Held],
    new: Wanted,
    workers: Workers,
    on_progress: Callable[[int, int], None] | None,
) -> tuple[Day, ...]:
    """Whatever is refused is refused before the first file is written."""
    had_days = bool(folder.record.numbers)
    first_time = [date for date in new if date not in folder.record.numbers]
    orders = [*_new_days(folder, look, new), *_kept_days(folder, look, kept), *_packs(folder, look)]
    files_of = {order.address: list(sources(order.address, "", look, order.date)) for order in orders}
    page_folder, page = page_files(look.title, [OWN_STYLE] if (folder.path / OWN_STYLE).exists() else [])

    def lists(days: Iterable[Day]) -> dict[str, bytes]:
        index = _index(look.title, days)
        catalogue = catalogue_json(look.title, (parse_date(day["date"]) for day in index["days"]))
        catalogue |= {"late": folder.record.late, "page": page_folder}
        return {"catalogue.json": encoded(catalogue), "index.json": encoded(index)}

    page |= lists(each.day for each in kept.values())
    outdated = folder.record.files.keys() - page.keys() - {name for names in files_of.values() for name in names}
    folder.check(page, [name for name in outdated if not name.startswith("pictures/")])
    if new:  # the lists are going to change
        folder.check(dict.fromkeys(lists([]), b""))
    orders = [order for order in orders if order.only is None or order.only]
    for order in orders:
        if any(map(folder.is_publishers, order.only or files_of[order.address])):
            folder.check(order.make()[0])
    for date in folder.record.removed:  # even an edited one, or the day would still be there
        (folder.path / day_paths(date)["file"]).unlink(missing_ok=True)
    try:
        folder.write(page)
        folder.delete(outdated)
        folder.save()
        with workers:
            for done, made in enumerate(workers.map(Order.make, orders), 1):
                folder.write(*made)
                if not done % SAVE_EVERY:
                    folder.save()
                if on_progress:
                    on_progress(done, len(orders))
    finally:  # also after Ctrl-C, the lists name exactly the days that are whole
        days = tuple(each.day for each in _held_days(folder).values())
        now = datetime.datetime.now(EARLIEST_ZONE)
        late = [day.date for day in days if had_days and day.date in first_time and day.date <= now.date()]
        folder.record.late += [[*run, now.isoformat(timespec="minutes")] for run in runs(late)]
        folder.save()
        folder.write(lists(days))
        folder.save()
    return days


def _index(title: str, days: Iterable[Day]) -> Json:
    return {"title": title, "days": [day.to_json() for day in days]}


# What was asked for


def _checked_title(title: str) -> str:
    tidy = " ".join("".join(character if character.isprintable() else " " for character in title).split())
    if not 0 < len(tidy) <= LONGEST_TITLE:
        raise BandidaError(f"a title has 1 to {LONGEST_TITLE} characters, not {len(tidy)}")
    return tidy


def _checked_url(url: str) -> str:
    if not re.fullmatch(r"(?i)https?://[^\s/?#][^\s?#]*", url.strip()):
        raise BandidaError(f"--url is the site's whole address, as in https://example.org/dig/, not {quote(url)}")
    return url.strip().removesuffix("index.html").rstrip("/") + "/"


def _from_calendar(first: datetime.date | None, last: datetime.date) -> Wanted:
    if first and first < shipped.FIRST_DAY:
        raise BandidaError(f"the calendar begins on {shipped.FIRST_DAY}; for earlier dates, give their files")
    return dict.fromkeys(shipped.days(first or shipped.FIRST_DAY, last))


def _by_date(challenges: Iterable[ChallengeLike]) -> Wanted:
    by_date: dict[datetime.date, Challenge] = {}
    for challenge in map(as_challenge, challenges):
        if not challenge.date:
            raise BandidaError(f"the challenge {quote(challenge.id)} has no date; `bandida daily --out` writes such")
        twin = by_date.setdefault(challenge.date, challenge)
        if _bare(twin).game != _bare(challenge).game:
            raise BandidaError(f"{quote(twin.id)} and {quote(challenge.id)} are both dated {challenge.date}")
    return dict(sorted(by_date.items()))


def _bare(challenge: Challenge) -> Challenge:
    """Without moves, and without the publisher's own keys: either may give the answer away."""
    return replace(challenge, game=replace(challenge.game, moves=(), extra={}))


def _refuse_public_days(new: Wanted, held: Mapping[datetime.date, _Held]) -> None:
    """Anyone can look up the calendar's answers, and a day that has been published cannot be taken back."""
    tags = {salt_tag(each.challenge) for each in held.values()}
    public = [date for date, challenge in new.items() if not challenge or salt_tag(challenge) == ""]
    if public and (any(tags) or (tags == {None} and not new[public[0]])):
        raise BandidaError(
            f"the site holds a series of your own, and would get the public calendar's puzzle for {public[0]}: "
            "give the folder of your series, as in `bandida site SERIES --out DIR`"
        )


def _replacements(given: Wanted, held: Mapping[datetime.date, _Held]) -> Wanted:
    """A day that the site holds changes only if `bandida daily` has replaced it, and its date is still to come."""
    found = {}
    for date, challenge in given.items():
        if challenge and date in held and Puzzle.of_day(_bare(challenge), None).key != held[date].key:
            if date > daily.today() and REPLACEMENT in challenge.game.extra:
                found[date] = challenge
            else:
                file = day_paths(date)["file"]
                logger.warning(f"the site keeps the other puzzle that it has for {date}; to replace it, delete {file}")
    return found


# What the site holds


def _open(folder: Folder) -> dict[datetime.date, _Held]:
    """The days that it holds. In a site of release 1.1, their games and pictures count as up to date."""
    is_old, held, files = folder.adopt_release_1_1(), _held_days(folder), folder.record.files
    folder.record.numbers |= {date: each.day.number for date, each in held.items()}
    for date, each in held.items() if is_old else ():
        made_from = sources(f"daily/{date}", each.key, Look(folder.record.title, "", ENGLISH), date)
        for name in (day_paths(date)["file"], day_paths(date)["picture"]):
            files[name] = files.get(name, Written(""))._replace(source=made_from[name])
    return held


def _held_days(folder: Folder) -> dict[datetime.date, _Held]:
    held = {}
    for file in sorted(folder.path.glob("games/daily/????-??-??.json")):
        try:
            challenge = load_challenge(file)
            page, date = challenge.game.extra["page"], parse_date(file.stem)
            held[date] = _Held(Day(date, int(page["number"]), challenge.difficulty), page["key"], _bare(challenge))
        except (BandidaError, KeyError, TypeError, ValueError):
            raise folder.damaged(f"games/daily/{file.name}", "delete it, and it is built again") from None
    return held


# What is to be made


def _new_days(folder: Folder, look: Look, new: Wanted) -> Iterator[Order]:
    """A day of the calendar has the same number on every site. Others are numbered as they come, once and for all."""
    numbers = folder.record.numbers
    for date, challenge in new.items():
        usual, taken = None if challenge else calendar_number(date), set(numbers.values())
        number = numbers.setdefault(date, usual if usual and usual not in taken else max(taken, default=0) + 1)
        puzzle = Puzzle.of_day(_bare(challenge), number) if challenge else None
        yield Order(f"daily/{date}", puzzle, look, date, number)


def _kept_days(folder: Folder, look: Look, kept: Mapping[datetime.date, _Held]) -> Iterator[Order]:
    """Their other files follow a new release, title or language."""
    for date, (day, key, challenge) in kept.items():
        address = f"daily/{date}"
        if stale := _stale(folder, sources(address, key, look, date)):
            with suppress(OSError, LookupError, ValueError, BandidaError):  # a solution that is lost is searched for
                file = json.loads((folder.path / f"answers/{address}.json").read_bytes())
                steps = unsealed(file, key)["explanation"]["steps"]
                challenge = replace(challenge, solution=tuple(parse_move(step["move"]) for step in steps))
        yield Order(address, Puzzle.of_day(challenge, day.number), look, date, day.number, stale)


def _packs(folder: Folder, look: Look) -> Iterator[Order]:
    for pack in shipped.PACKS:
        for number in range(1, len(pack.challenges) + 1):
            address, puzzle = f"pack/{pack.name}/{number}", Puzzle.of_pack(pack, number)
            yield Order(address, puzzle, look, only=_stale(folder, sources(address, puzzle.key, look)))


def _stale(folder: Folder, made_from: Mapping[str, str]) -> list[str]:
    return [name for name, source in made_from.items() if not folder.is_made_from(name, source)]
