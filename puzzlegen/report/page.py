"""A review as one HTML page that needs nothing else."""

import base64
import hashlib
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from puzzlegen.render.scene import printable
from puzzlegen.render.svg import to_svg
from puzzlegen.report import story
from puzzlegen.report.chart import Chart
from puzzlegen.report.frames import Frames
from solver.analysis.review import Review


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


_SCRIPT, _STYLE = _asset("page.js"), _asset("page.css")
POLICY = (
    f"default-src 'none'; script-src {_source(_SCRIPT)}; style-src {_source(_STYLE)}; img-src data:; base-uri 'none'"
)


def report_page(review: Review) -> str:
    frames, chart, extra = Frames(review), Chart(review), review.game.extra
    name = extra.get("title") or extra.get("id")
    template = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True).from_string(
        _asset("page.html")
    )
    return template.render(
        review=review,
        story=story,
        frames=frames,
        name=printable(name[:200]) if isinstance(name, str) else "",
        board=Markup(to_svg(frames.board())),
        chart=Markup(to_svg(chart.scene())),
        cards=[Markup(to_svg(scene)) for scene in frames.cards()],
        data={"lines": frames.data, "start": story.shown_position(review), "left": chart.x(0), "step": chart.step},
        policy=POLICY,
        script=Markup(_SCRIPT),
        style=Markup(_STYLE),
    )
