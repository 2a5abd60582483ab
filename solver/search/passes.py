"""The passes of the quick search: how wide each is, and what it values."""

from collections.abc import Iterator
from itertools import count

from solver.game.position import Position

BALANCED = {
    "tunnel": 100,
    "cell": 40,
    "wall": 15,
    "dead_cell": 600,
    "beside": -20,
    "diagonal": -60,
    "facing": 0,
    "mouth_held": 60,
    "card_held": -156,
    "map_held": 0,
    "map_played": -400,
    "placed": 0,
    "ladder": 0,
    "bandido": 300,
    "goal_depth": 30,
    "goal_buried": 50,
    "last_tunnel": 100,
    "noise": 10,
    "margin": 300,
}


def pass_plan(position: Position, shortest: bool) -> Iterator[tuple[int, tuple[int, dict[str, int]]]]:
    for number in count():
        yield number, (int(8 * 2 ** min(number / 2, 20)), BALANCED)
