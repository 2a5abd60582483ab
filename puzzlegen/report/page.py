"""A review, or a win step by step, as one HTML page that needs nothing else."""

import base64
import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from puzzlegen.pictures.scene import printable
from puzzlegen.pictures.svg import to_svg
from puzzlegen.pictures.table import CELL
from puzzlegen.report.chart import Chart
from puzzlegen.report.pieces import Json, Pieces
from puzzlegen.report.steps import ReviewLines, Walk
from solver.engines.result import Result
from solver.game.errors import BandidaError
from solver.game.moves import Move
from solver.game.record import Game
from solver.review.analyse import Review
from solver.words import verdicts
from solver.words.review import ending, headline, hindsight, lessons, names, ratings

_HERE = Path(__file__).parent


def _asset(path: str) -> str:
    return (_HERE / path).read_text(encoding="utf-8")


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


_SCRIPT = re.sub(r'^import .* from "(.*)";.*', lambda found: _asset(found[1]), _asset("page.js"), flags=re.MULTILINE)
_STYLE = _asset("page.css")
POLICY = (
    f"default-src 'none'; script-src {_source(_SCRIPT)}; style-src {_source(_STYLE)}; img-src data:; base-uri 'none'"
)


def report_page(review: Review) -> str:
    """To be served with `POLICY` as its content security policy, or saved as a file."""
    pieces, chart = Pieces(), Chart(review.ratings) if review.ratings and review.game.moves else None
    lines = ReviewLines(review, pieces)
    data = {"lines": lines.lines, "start": lines.start} | ({"left": chart.x(0), "step": chart.step} if chart else {})
    words = {"ended": ending, "proven": hindsight, "taught": lessons, "named": names, "rated": ratings}
    title, detail = review.headline.title, names.sentences(review.headline.detail, headline.caveat(review))
    parts = {"review": review, "lines": lines, "chart": chart and Markup(to_svg(chart.scene()))}
    return _page("review.html", review.game, pieces, data, title=title, detail=detail, **parts, **words)


def html(result: Result) -> str:
    """The page that `bandida solve --html` writes. It steps through the win, or through the moves up to the shuffle.

    Args:
        result: What `solver.solve` gave for a game.

    Returns:
        One HTML document that needs nothing else.

    Raises:
        BandidaError: The result is of a bare position, not of a game.
    """
    if result.game is None:
        raise BandidaError("this result did not come from solving a game, so there is nothing to show")
    if shuffle := result.shuffle:
        return win_page(result.game, shuffle.opening, verdicts.headline(result), verdicts.sampled_shuffles(shuffle))
    return win_page(result.game, result.solution, verdicts.headline(result), "")


def win_page(game: Game, moves: Sequence[Move], title: str, detail: str) -> str:
    """Steps through these moves from where the game stands. It stops at a shuffle that has no seed."""
    pieces, first = Pieces(), len(game.moves)
    walk = Walk(game, pieces)
    steps = [walk.step("Next shows each move." if moves else ""), *walk.line(moves)]
    data = {"lines": [{"title": "Every move", "first": first, "steps": steps}], "start": (0, first)}
    return _page("page.html", game, pieces, data, title=title, detail=detail)


def _page(template: str, game: Game, pieces: Pieces, data: Json, **values: Any) -> str:
    name = game.extra.get("title") or game.extra.get("id")
    environment = Environment(
        loader=FileSystemLoader(_HERE), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template(template).render(
        name=printable(name[:200]) if isinstance(name, str) else "",
        set_up=verdicts.set_up(game.opening),
        pieces=Markup(to_svg(pieces.scene())),
        data=data | {"cell": CELL},
        policy=POLICY,
        script=Markup(_SCRIPT),
        style=Markup(_STYLE),
        **values,
    )
