"""All that code outside the kernel may use of it. Importing this loads numba.

docs/kernel.md says what each file is for, and how to write compiled code.
"""

# ruff: noqa: F401
from solver.jit.bits import GAMMA, add, count_bits, lowest_bit, mix, multiply, remainder, rotate, shift_right
from solver.jit.compiler import entry, inlined, kernel
from solver.jit.records import Array, Numbers, Record, array_of, blank, field
from solver.kernel.encoding import GOAL_BITS, Encoded, decode_place, encode_place, set_table
from solver.kernel.integers import CardNumber, CellIndex, Key, MoveCode, Placement, Removal, Shape, ShapeSet
from solver.kernel.moves import (
    DISCARD,
    EXCHANGE,
    MAX_MOVES,
    PASS,
    PLACE,
    REMOVE,
    VERB,
    card_in,
    list_moves,
    mover,
    placing,
)
from solver.kernel.open_cells import NEVER, cards_needed
from solver.kernel.removals import NOBODY, find_joints, find_loose, removes, take_off, tunnels_reopened
from solver.kernel.restrictions import NO_EXCHANGE, NO_MAP, list_allowed
from solver.kernel.shapes import (
    BANDIDO_GOAL,
    BEYOND,
    COVERED,
    EDGES,
    FACING,
    FIRST_HALF,
    JOINTS,
    LADDER_GOAL,
    MAX_CARDS,
    NEEDS,
    ORIGIN,
    PLACEMENT,
    ROW,
    STEP,
    TOUCHING,
    first_cell,
    goal_in,
    half_turned,
    is_vertical,
    placement,
    second_cell,
    shape_in,
    shape_set,
)
from solver.kernel.state import (
    AFTER_EXCHANGE,
    ALARM1,
    ALARM5,
    AT_ALARM,
    AT_DISCARD,
    AT_MAP,
    AT_TURN,
    BACKPACK,
    BANDIDO,
    CARD_BITS,
    DYNAMITE,
    LADDER,
    LOST,
    MAP,
    MAX_NAMES,
    MAX_PLAYERS,
    WAITING_BITS,
    WON,
    Setting,
    State,
    cards_left,
    give,
    hand_shapes,
    held_key,
    is_alarm,
    piled_key,
    shapes_left,
    state_key,
    take,
    turn_key,
)
from solver.kernel.table import (
    MAX_LAID,
    MAX_MAPS,
    Table,
    any_fits,
    is_open,
    joints_of,
    lay,
    lift,
    open_range,
    restore_table,
    save_table,
    shapes_fitting,
    shapes_over,
    show,
    slot_over,
    slot_shapes,
    tunnels_opened,
)
from solver.kernel.table_first import (
    CLOSED,
    NO_MORE,
    UNFINISHED,
    WAYS,
    Closing,
    Stock,
    begin_closing,
    choices,
    next_closed_table,
    placed,
    restock,
)
from solver.kernel.turns import play, take_back
