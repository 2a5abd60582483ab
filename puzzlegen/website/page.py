"""The parts of the page that are the same for `bandida play` and for a static site."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any, Literal, TypeAlias

import jinja2

from puzzlegen.challenges import shipped
from solver.files.deck_file import load_deck
from solver.game.position import Mode
from solver.words import rules as wording

Json: TypeAlias = dict[str, Any]

STATIC = Path(__file__).with_name("static")
DEFAULT_TITLE = "Bandida"
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'"

_CELL = r"-?[0-9]+,-?[0-9]+"
_CELLS = re.compile(rf"{_CELL}(?P<more>(?:(?:;| and) {_CELL})+)?")


def index_html(title: str, host: Literal["play", "site"]) -> str:
    template = jinja2.Template(Path(__file__).with_name("index.html").read_text(encoding="utf-8"), autoescape=True)
    modules = sorted(path.name for path in STATIC.glob("*.js"))
    return f"{template.render(title=title, host=host, policy=POLICY, modules=modules)}\n"


def words_json() -> Json:
    """The words that the page shares with the printed sheets."""
    examples = {card.kind: card for card in load_deck().cards_for(Mode.LOVERS)}
    return {
        "kinds": {
            kind: {"name": wording.NAMES[kind], "effect": effect, "card": str(examples[kind])}
            for kind, effect in wording.EFFECTS.items()
        },
        "modes": wording.GOALS,
        "rules": wording.HOUSE_RULES,
    }


def with_marked_cells(reason: str) -> str:
    """The page marks the cells that a reason names, and shows no coordinates."""
    return _CELLS.sub(lambda cells: "the marked cells" if cells["more"] else "the marked cell", reason)


def catalogue_json(title: str, days: Iterable[date]) -> Json:
    """What there is to play. Days are given as runs, so that the first view does not grow with the archive."""
    return {
        "title": title,
        "days": [[str(first), str(last)] for first, last in _runs(sorted(days))],
        "packs": [
            {"name": pack.name, "title": pack.title, "about": pack.about}
            | {"titles": [challenge.title for challenge in pack.challenges]}
            for pack in shipped.PACKS
        ],
    }


def _runs(days: Sequence[date]) -> list[list[date]]:
    runs: list[list[date]] = []
    for day in days:
        if runs and day - runs[-1][1] == timedelta(1):
            runs[-1][1] = day
        else:
            runs.append([day, day])
    return runs
