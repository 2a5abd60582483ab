"""Can this game of Bandida be won? The names below are the public API; see docs/api.md."""

from solver.core.result import EngineError, Result, Verdict
from solver.engines.solve import solve
from solver.game.deals import deal
from solver.game.errors import BandidaError, GameFileError, IllegalMoveError, NotationError
from solver.game.file import load, loads
from solver.game.record import Game

__all__ = [
    "BandidaError",
    "EngineError",
    "Game",
    "GameFileError",
    "IllegalMoveError",
    "NotationError",
    "Result",
    "Verdict",
    "deal",
    "load",
    "loads",
    "solve",
]
