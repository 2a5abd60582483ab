"""The calendar and the packs that ship in `puzzles/`, one challenge a line."""

import datetime
import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import puzzles
from puzzlegen.challenges.challenge import Challenge, challenge_from_json, parse_date
from puzzlegen.challenges.ids import name_of
from solver.files.documents import one_of
from solver.game.cards import plain_text
from solver.game.errors import BandidaError, quote
from solver.words.packs import pack_words

FOLDER = Path(puzzles.__file__).parent
SCHEMA = FOLDER / "schema" / "bandida-1.schema.json"
FINGERPRINTS = FOLDER / "calendar" / "fingerprints.json"
FIRST_DAY = datetime.date(2026, 12, 1)
LAST_DAY = datetime.date(2030, 12, 31)


@dataclass(frozen=True)
class Pack:
    """Shipped puzzles, in playing order."""

    name: str

    @property
    def title(self) -> str:
        return pack_words(self.name)[0]

    @property
    def about(self) -> str:
        return pack_words(self.name)[1]

    @property
    def ids(self) -> list[str]:
        """Quicker than `challenges`, which checks each puzzle's table."""
        return [json.loads(line)["id"] for line in _lines(self.path())]

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "title": self.title, "about": self.about, "ids": self.ids}

    def path(self) -> Path:
        return FOLDER / "packs" / f"{self.name}.jsonl"

    @cached_property
    def challenges(self) -> tuple[Challenge, ...]:
        return tuple(map(_challenge, _lines(self.path())))


PACKS = tuple(map(Pack, ("tutorial", "starter", "easy", "medium", "hard", "expert")))


def packs() -> tuple[Pack, ...]:
    """The shipped packs, from the gentlest to the hardest. Each has a `name`, `title`, `about` and its `challenges`."""
    return PACKS


def pack(name: str) -> Pack:
    names = [each.name for each in PACKS]
    return PACKS[names.index(one_of(name, "the pack", names))]


def days(first: datetime.date = FIRST_DAY, last: datetime.date = LAST_DAY) -> list[datetime.date]:
    """Each date from the first to the last, by default those of the calendar."""
    return [first + datetime.timedelta(offset) for offset in range((last - first).days + 1)]


def week_of(day: datetime.date) -> list[datetime.date]:
    """From Monday to Sunday, or to the last date that there is."""
    monday = day - datetime.timedelta(day.weekday())
    return days(monday, monday + min(datetime.timedelta(6), datetime.date.max - monday))


def month_path(day: datetime.date) -> Path:
    return FOLDER / "calendar" / f"{day:%Y-%m}.jsonl"


def calendar_challenge(day: datetime.date) -> Challenge | None:
    """The calendar's challenge for a date, or None for a date outside it."""
    return _challenge(_lines(month_path(day))[day.day - 1]) if FIRST_DAY <= day <= LAST_DAY else None


def shipped_files() -> list[Path]:
    return [*dict.fromkeys(map(month_path, days())), *(each.path() for each in PACKS)]


def find(challenge_id: str) -> Challenge:
    """The shipped challenge with this id, or with this name, such as `daily-2026-12-25` or `easy-07`."""
    wanted = plain_text(challenge_id)
    name = name_of(wanted)
    series, _, place = name.partition("-")
    candidates = [*chain.from_iterable(each.challenges for each in PACKS if each.name == series)]
    if series == "daily":
        with suppress(BandidaError):
            candidates += filter(None, [calendar_challenge(parse_date(place))])
    for challenge in candidates:
        if wanted in (challenge.id, name_of(challenge.id)):
            return challenge
    raise BandidaError(f"no shipped challenge has the id {quote(challenge_id)}; `bandida packs` lists them")


@cache
def shipped_fingerprints() -> frozenset[str]:
    """Of all shipped challenges. They are stored, because working them out takes seconds."""
    return frozenset(json.loads(FINGERPRINTS.read_bytes()))


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def _challenge(line: str) -> Challenge:
    return challenge_from_json(json.loads(line))
