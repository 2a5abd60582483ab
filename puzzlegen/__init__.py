"""What is worth playing, and all that a person sees. The names below are the public API; see docs/api.md."""

from typing import TYPE_CHECKING

from solver.core.slow_imports import lazy_exports

if TYPE_CHECKING:
    from puzzlegen.challenges.challenge import Challenge
    from puzzlegen.render.draw import draw
    from puzzlegen.runs.compiled_code import prepare
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        Challenge="challenges.challenge",
        draw="render.draw",
        prepare="runs.compiled_code",
    )

__all__ = ["Challenge", "draw", "prepare"]
