"""The parts of the page that are the same for `bandida play` and for a static site."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeAlias

import jinja2

from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Difficulty
from puzzlegen.website.puzzle import Puzzle
from solver.files.deck_file import load_deck
from solver.game.cards import Kind
from solver.game.position import Mode
from solver.words import rules as wording
from solver.words.language import kind_name, listed, say, spoken, translated

Json: TypeAlias = dict[str, Any]

STATIC = Path(__file__).with_name("static")
TEMPLATES = Path(__file__).with_name("templates")
DEFAULT_TITLE = "Bandida"
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'"
OLDEST_BROWSERS = ("Chrome 104", "Edge 104", "Firefox 104", "Safari 15.4")  # see static/check_browser.js
ANSWERS_FORMAT = 2  # raise it with any change of what answers.py writes, so that a site's answers are made again
SHORT_KEY = 8  # enough to tell the puzzles that have stood in one place of a pack apart

_TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True)


def index_html(title: str, script: str = "main.js", *, folder: str = "", own_styles: Sequence[str] = ()) -> str:
    """`folder` is where a static site has the files of STATIC, ending in a slash. `script` starts the page."""
    return rendered(
        "index.html",
        title=title,
        script=script,
        folder=folder,
        styles=[f"{folder}styles/page.css", f"{folder}styles/game.css", *own_styles],
        modules=["bandida-rules.js", *sorted(path.relative_to(STATIC).as_posix() for path in STATIC.glob("*/*.js"))],
        browsers=listed(OLDEST_BROWSERS, either=True),
        policy=POLICY,
    )


def rendered(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(say=say, lang=spoken().lang, **values) + "\n"


def words_json() -> Json:
    """The language that is being spoken, with only those sentences that the page's scripts say."""
    scripts = "".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))
    examples = {card.kind: card for card in load_deck().cards_for(Mode.LOVERS)}
    return spoken().to_json() | {
        "messages": {english: forms for english, forms in spoken().messages.items() if f'"{english}"' in scripts},
        "kinds": {
            kind: {"name": kind_name(kind), "about": wording.about(kind), "card": str(examples[kind])}
            for kind in Kind
            if kind is not Kind.PLAIN
        },
        "grades": {grade: wording.difficulty_name(grade) for grade in Difficulty},
        "edition": edition(),
    }


def edition() -> str:
    """Names the release and the language. A page reads only the answers of its own edition."""
    return digest(json.dumps([version("bandida"), ANSWERS_FORMAT, spoken()]).encode())


def digest(data: bytes) -> str:
    """The same whichever line ends a checkout has given the file."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:12]


def catalogue_json(title: str, days: Iterable[date]) -> Json:
    """What there is to play. Days are given as runs, so that the first view does not grow with the archive."""
    packs = [
        {
            "name": pack.name,
            "title": pack.title,
            "about": pack.about,
            "titles": [challenge.title and translated(challenge.title) for challenge in pack.challenges],
            "keys": [Puzzle(challenge.game, "").key[:SHORT_KEY] for challenge in pack.challenges],
        }
        for pack in shipped.PACKS
    ]
    return {"title": title, "days": runs(days), "packs": packs}


def runs(days: Iterable[date]) -> list[list[str]]:
    """The first and the last of each run of days that follow one another."""
    found: list[list[str]] = []
    for day in sorted(days):
        if found and found[-1][1] == str(day - timedelta(1)):
            found[-1][1] = str(day)
        else:
            found.append([str(day), str(day)])
    return found
