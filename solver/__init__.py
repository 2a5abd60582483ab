"""Can this game of Bandida be won, and how was it played? The names below are the public API; see docs/api.md."""

from typing import TYPE_CHECKING

from solver.core.result import EngineError, Result, Verdict
from solver.core.slow_imports import lazy_exports
from solver.game.deals import deal
from solver.game.errors import BandidaError, GameFileError, IllegalMoveError, NotationError
from solver.game.file import load, loads
from solver.game.record import Game

if TYPE_CHECKING:
    from solver.analysis.hints import Hint, hint
    from solver.analysis.review import Review, analyse
    from solver.core.check import check
    from solver.engines.solve import solve
    from solver.players.autoplay import autoplay
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "analysis.hints": ("Hint", "hint"),
            "analysis.review": ("Review", "analyse"),
            "core.check": ("check",),
            "engines.solve": ("solve",),
            "players.autoplay": ("autoplay",),
        },
    )

__all__ = [
    "BandidaError",
    "EngineError",
    "Game",
    "GameFileError",
    "Hint",
    "IllegalMoveError",
    "NotationError",
    "Result",
    "Review",
    "Verdict",
    "analyse",
    "autoplay",
    "check",
    "deal",
    "hint",
    "load",
    "loads",
    "solve",
]
