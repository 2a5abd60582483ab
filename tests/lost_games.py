"""Lost games for the tests of the analysis and its report."""

from dataclasses import replace

from solver.files.game_file import from_json, load
from tests.reference import CASES

# Move 4 walls in 1,1. "SW-x 2,0 E" and then "NS-N 1,1 E" would have won.
HOLE = {
    "rest_unknown": "bandido",
    "hands": [["NS-NE", "N-N", "SW-x"], ["SW-x", "N-E", "S-E"]],
    "pile": ["NS-N", "S-N", "SW-x", "NW-x", "SW-E", "NW-ES"],
    "moves": ["N-N 1,-1 W", "S-E 0,2 N", "SW-x 1,2 S", "SW-x 2,0 S", "SW-x 2,-1 N", "N-E 4,-1 W"],
}


def whole(document):
    """A remembered game with one order chosen for the rest of its pile."""
    game = from_json(document)
    return replace(game, pile=game.pile + game.position.unseen, rest_unknown=None)


def fault(name):
    return load(CASES / "faults" / f"{name}.json")
