"""The value network: from the rows that features.py lists to the log-odds of winning. It proves nothing.

    each open cell:  relu(sum of its rows + the cells' common rows) --- summed --- dense --.
    the game:        sum of its rows ------------------------------------------------------+-- relu -- dense -- relu
                                                                                           '---------------------+-- sum

Only the rows that hold are read, as in a chess engine's NNUE, so a position takes under a microsecond.
"""

from functools import cache
from pathlib import Path
from typing import cast

import numpy as np

from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.players.features import END, FEATURES, MOST_CELLS
from solver.players.shortlist import CUES
from solver.players.vectors import WIDTH, Floats, Vector, dot, gated, load, plus, scaled, store, zero

TUNNEL_COST = 0.25  # taken off for each open tunnel, so that an untrained network already plays with some sense

# The rows of `Network.rows` after the features' own.
POOL_LAYER, TOP_LAYER = FEATURES, FEATURES + WIDTH
TOP_BIAS, TOP_OUT, DIRECT_OUT, ROWS = range(TOP_LAYER + WIDTH, TOP_LAYER + WIDTH + 4)
# The rows of `Activations.rows`: what the layers were given, and then each cell's sum.
POOL, MIDDLE, MIDDLE_ACTIVE, TOP_ACTIVE, FIRST_CELL = range(5)
_CACHE_LINE = 64


class Network(Record):
    rows: Floats = field(np.float32, (ROWS, WIDTH))
    cues: Floats = field(np.float32, CUES)  # the weights of shortlist.py


class Activations(Record):
    rows: Floats = field(np.float32, (FIRST_CELL + MOST_CELLS, WIDTH))


def new_network() -> Network:
    """All zeros, and aligned so that no load straddles two cache lines."""
    room = np.zeros(Network.dtype.itemsize + _CACHE_LINE, np.uint8)
    return cast(Network, room[-room.ctypes.data % _CACHE_LINE :][: Network.dtype.itemsize].view(Network.dtype)[0])


@cache
def trained_network(ordinary: bool = False) -> Network:
    """The chances of the `good` player, or of `ordinary`. It is shared by all threads, so it must not be changed."""
    return load_network(weights_file(ordinary))


def weights_file(ordinary: bool) -> Path:
    return Path(__file__).parent / ("ordinary/chances.npz" if ordinary else "weights.npz")


def load_network(path: Path) -> Network:
    network = new_network()
    with np.load(path) as saved:
        network["rows"], network["cues"] = saved["rows"], saved["cues"]
    return network


def save_network(network: Network, path: Path) -> None:
    np.savez_compressed(path, rows=network["rows"].astype(np.float16), cues=network["cues"].astype(np.float16))


@kernel
def log_odds(network: Network, activations: Activations, rows: Numbers) -> float:
    """`rows` are as in `Survey.rows`."""
    weights, kept = network.rows, activations.rows
    game, at = _sum_of_list(weights, rows, 1, zero())
    common, at = _sum_of_list(weights, rows, at, zero())
    pool, cell = zero(), FIRST_CELL
    while rows[at] != END:
        own, at = _sum_of_list(weights, rows, at, common)
        store(kept, cell, own)
        pool, cell = plus(pool, gated(own, own)), cell + 1
    store(kept, POOL, pool)
    middle = dense(weights, POOL_LAYER, kept, POOL, game)
    store(kept, MIDDLE, middle)
    store(kept, MIDDLE_ACTIVE, gated(middle, middle))
    top = dense(weights, TOP_LAYER, kept, MIDDLE_ACTIVE, load(weights, TOP_BIAS))
    store(kept, TOP_ACTIVE, gated(top, top))
    learned = dot(gated(top, top), load(weights, TOP_OUT)) + dot(middle, load(weights, DIRECT_OUT))
    return learned - TUNNEL_COST * int(rows[0])


@inlined
def _sum_of_list(weights: Floats, rows: Numbers, at: int, total: Vector) -> tuple[Vector, int]:
    """Also returns where the next list starts."""
    while rows[at] != END:
        total, at = plus(total, load(weights, rows[at])), at + 1
    return total, at + 1


@inlined
def dense(weights: Floats, layer: int, inputs: Floats, row: int, total: Vector) -> Vector:
    """Add the product of a row of inputs with the square matrix that starts at row `layer`."""
    for lane in range(WIDTH):
        total = plus(total, scaled(load(weights, layer + lane), inputs[row, lane]))
    return total
