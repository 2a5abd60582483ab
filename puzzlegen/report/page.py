"""A review as one HTML page that needs nothing else."""

import base64
import hashlib
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from puzzlegen.pictures.drawing import CELL
from puzzlegen.pictures.scene import printable
from puzzlegen.pictures.svg import to_svg
from puzzlegen.report import proof_story, story
from puzzlegen.report.chart import Chart
from puzzlegen.report.frames import Frames
from puzzlegen.report.pieces import Pieces
from solver.review.analyse import Review
from solver.review.headline import of_rescue


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


_SCRIPT, _STYLE = _asset("page.js"), _asset("page.css")
POLICY = (
    f"default-src 'none'; script-src {_source(_SCRIPT)}; style-src {_source(_STYLE)}; img-src data:; base-uri 'none'"
)


def report_page(review: Review) -> str:
    """To be served with `POLICY` as its content security policy, or saved as a file."""
    pieces, chart, extra = Pieces(), Chart(review), review.game.extra
    frames = Frames(review, pieces)
    name = extra.get("title") or extra.get("id")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["pictured"] = pieces.pictured
    return environment.from_string(_asset("page.html")).render(
        review=review,
        story=story,
        proof_story=proof_story,
        of_rescue=of_rescue,
        frames=frames,
        name=printable(name[:200]) if isinstance(name, str) else "",
        chart=Markup(to_svg(chart.scene())),
        pieces=lambda: Markup(to_svg(pieces.scene())),  # called last, since the sentences add to them
        data={"lines": frames.lines, "start": frames.start, "cell": CELL, "left": chart.x(0), "step": chart.step},
        policy=POLICY,
        script=Markup(_SCRIPT),
        style=Markup(_STYLE),
    )
