"""Can this game of Bandida be won? The names below are the public API; see docs/api.md."""

from solver.game.deals import deal
from solver.game.errors import BandidaError, GameFileError, IllegalMoveError, NotationError
from solver.game.file import load, loads
from solver.game.record import Game
from solver.result import EngineError, Result, Verdict
from solver.solving import solve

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
