"""All that one complete search keeps, in one record, so that its steps need few arguments."""

import numpy as np

from solver.engines.search.pruning.bounds import Bounds
from solver.engines.search.pruning.first_guesses import Network
from solver.engines.search.pruning.in_time import Ordering
from solver.engines.search.pruning.last_cards import Classes
from solver.engines.search.pruning.map_bound import Guesses
from solver.engines.search.pruning.sketch import Aside, Plan
from solver.engines.search.pruning.stuck import Spoiling
from solver.jit.records import Array, Numbers, Record, field
from solver.kernel.integers import Key, ShapeSet
from solver.kernel.moves import MAX_MOVES
from solver.kernel.state import Setting, State
from solver.kernel.table import Table

MAX_PLIES = 8192
MOVE_ROOM = 4 * MAX_MOVES


class Node(Record):
    """A position on the line that is being searched."""

    next: int  # the stretch of `Workspace.moves` that is yet to be tried
    end: int
    key: Key  # in the transposition table, without the order of the buried cards
    marked_at: int  # where it is marked there
    bounds: Bounds
    aside: Aside
    unplanned: int  # the cards of the line that the plan of sketch.py does not have
    closing_asked: bool  # in_time.py has been asked about this table
    order_mattered: bool  # some line from here has drawn on the order of the buried cards


class Workspace(Record):
    # The question:
    setting: Setting
    bandido_shapes: ShapeSet
    bound: int
    most_exchanges: int
    stage: int  # of sketch.py
    reports_shuffle: bool  # return at a line that ends at an unknown shuffle, if it might go on to win
    rules: int  # of switches.py
    salt: int  # differs between searches that use one transposition table
    shared_plies: int  # so many plies are walked by every thread; below them the first to arrive does the work
    # Progress:
    ply: int
    positions: int  # with the work on guesses and final tables, counted as so many positions
    stored: int  # positions put into the transposition table
    won_table: Key
    # The line. Ply 0 is a dummy above the root.
    table: Table
    nodes: Array[Node] = field(Node.dtype, MAX_PLIES)
    states: Array[State] = field(State.dtype, MAX_PLIES)
    moves: Numbers = field(np.int64, MOVE_ROOM)
    # Room for the rules:
    guesses: Guesses
    network: Network
    classes: Classes
    spoiling: Spoiling
    ordering: Ordering
    plan: Plan
