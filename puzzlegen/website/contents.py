"""The files of a static site: those of its page, and those of each puzzle."""

import datetime
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

import resvg_py

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.generator import daily
from puzzlegen.pictures.formats import to_png
from puzzlegen.pictures.poster import poster_scene
from puzzlegen.website.answers import answers_json
from puzzlegen.website.art import art_json
from puzzlegen.website.page import STATIC, TEMPLATES, Json, digest, edition, index_html, rendered, words_json
from puzzlegen.website.puzzle import Puzzle
from solver.game.errors import located
from solver.words import rules as wording
from solver.words.catalogue import Catalogue
from solver.words.language import date_words, speaking, spoken

ICON_SIZES = (192, 512)
# Comments and indents, which are a third of a script. No string of the page holds the start of a comment.
_LAYOUT = re.compile(r"/\*.*?\*/ ?|(^| )// [^\n]*|^ +", re.MULTILINE | re.DOTALL)


class Look(NamedTuple):
    """What the publisher has chosen for the whole site."""

    title: str
    url: str
    language: Catalogue


class Day(NamedTuple):
    date: datetime.date
    number: int
    difficulty: str

    def to_json(self) -> Json:
        return {"date": str(self.date), "number": self.number, "difficulty": self.difficulty} | day_paths(self.date)


def day_paths(date: datetime.date) -> dict[str, str]:
    return {"file": f"games/daily/{date}.json", "picture": f"pictures/{date}.png", "page": f"days/{date}.html"}


def encoded(document: object) -> bytes:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace") + b"\n"


def page_files(title: str, own_styles: Sequence[str]) -> tuple[str, dict[str, bytes]]:
    """The folder of the page's scripts, and all its files by their paths, each after those that it names.

    The folder's name is a digest of what it holds, so no cache can ever mix the files of two releases.
    """
    parts = {"art.json": encoded(art_json()), "words.json": encoded(words_json())}
    for path in sorted(filter(lambda path: path.is_file(), STATIC.rglob("*"))):
        lines = _LAYOUT.sub("", path.read_text(encoding="utf-8")).splitlines(keepends=True)
        parts[path.relative_to(STATIC).as_posix()] = "".join(filter(str.strip, lines)).encode()
    folder = f"page/{digest(b''.join(parts.values()))}"
    files = {f"{folder}/{name}": data for name, data in parts.items()}
    index = index_html(title, folder=f"{folder}/", own_styles=own_styles).encode()
    # A browser installs the worker anew only when its text changes, so that names the index too.
    worker = f"const PAGE = {json.dumps(folder)}, FILES = {json.dumps([*files, *own_styles])}; // {digest(index)}\n"
    icon = parts["icon.svg"].decode()
    manifest = {
        "name": title,
        "lang": spoken().lang,
        "start_url": ".",
        "display": "standalone",
        "theme_color": "#2e2520",
        "background_color": "#f6f1e7",
        "icons": [{"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"} for size in ICON_SIZES],
    }
    files |= {
        f"icon-{size}.png": resvg_py.svg_to_bytes(icon, width=size, skip_system_fonts=True) for size in ICON_SIZES
    }
    return folder, files | {
        "manifest.json": encoded(manifest),
        "bandida-rules.js": (STATIC / "bandida-rules.js").read_bytes(),
        "index.html": index,
        "service-worker.js": worker.encode() + (TEMPLATES / "service-worker.js").read_bytes(),
    }


def sources(address: str, key: str, look: Look, date: datetime.date | None = None) -> dict[str, str]:
    """For each file of a puzzle, a digest of what it is made from. The game comes last, so with it all is there.

    A day's game and picture are what was published, so a new release alone does not change them.
    """
    published = key, look.language.lang
    made_from: dict[str, object] = {f"answers/{address}.json": (key, edition())}
    if date:
        paths = day_paths(date)
        made_from |= {paths["picture"]: (published, look.title), paths["page"]: (key, edition(), look.title, look.url)}
    made_from[f"games/{address}.json"] = published if date else (key, edition())
    return {name: digest(encoded(source)) for name, source in made_from.items()}


class Order(NamedTuple):
    """The files of one puzzle that a worker is to make."""

    address: str
    puzzle: Puzzle | None  # None for a day of the calendar, which past its end takes a search
    look: Look
    date: datetime.date | None = None
    number: int | None = None
    only: Sequence[str] | None = None  # None for all of them

    def make(self) -> tuple[dict[str, bytes], dict[str, str]]:
        """The files by their paths, and their `sources`."""
        with speaking(self.look.language):
            puzzle = self.puzzle or Puzzle.of_day(daily.daily(self.date), self.number)
            assert puzzle.challenge
            made_from = sources(self.address, puzzle.key, self.look, self.date)
            with located(puzzle.challenge.id):
                return {name: self._file(name, puzzle, puzzle.challenge) for name in self.only or made_from}, made_from

    def _file(self, name: str, puzzle: Puzzle, challenge: Challenge) -> bytes:
        match name.partition("/")[0]:
            case "answers":
                return encoded(answers_json(challenge, puzzle.key))
            case "games":
                return encoded({key: it for key, it in puzzle.to_json().items() if key not in ("solution", "themes")})
            case "pictures":
                return to_png(poster_scene(challenge, self.look.title, self.number))
        assert self.date
        grade = wording.difficulty_name(challenge.difficulty)
        parts = f"{self.look.title} #{self.number}", challenge.title, date_words(self.date), grade
        heading = " · ".join(filter(None, parts))
        values = {"heading": heading, "goal": wording.goal(challenge.game), "paths": day_paths(self.date)}
        return rendered("day.html", date=self.date, **values, **self.look._asdict()).encode()
