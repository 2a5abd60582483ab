"""What is worth playing, and all that a person sees. The names below are the public API; see docs/api.md."""

from typing import TYPE_CHECKING

from solver.core.slow_imports import lazy_exports

if TYPE_CHECKING:
    from puzzlegen.challenges.challenge import Challenge, load_challenge
    from puzzlegen.challenges.explain import explain
    from puzzlegen.challenges.score import score
    from puzzlegen.challenges.shipped import packs
    from puzzlegen.challenges.verify import verify
    from puzzlegen.generator.daily import daily
    from puzzlegen.generator.dated_series import replace_day, write_days
    from puzzlegen.generator.orders import generate
    from puzzlegen.render.draw import draw
    from puzzlegen.runs.compiled_code import prepare
    from puzzlegen.runs.stats import stats
    from puzzlegen.web.site import site
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "challenges.challenge": ("Challenge", "load_challenge"),
            "challenges.explain": ("explain",),
            "challenges.score": ("score",),
            "challenges.shipped": ("packs",),
            "challenges.verify": ("verify",),
            "generator.daily": ("daily",),
            "generator.dated_series": ("replace_day", "write_days"),
            "generator.orders": ("generate",),
            "render.draw": ("draw",),
            "runs.compiled_code": ("prepare",),
            "runs.stats": ("stats",),
            "web.site": ("site",),
        },
    )

__all__ = [
    "Challenge",
    "daily",
    "draw",
    "explain",
    "generate",
    "load_challenge",
    "packs",
    "prepare",
    "replace_day",
    "score",
    "site",
    "stats",
    "verify",
    "write_days",
]
