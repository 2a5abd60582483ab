"""How soon a player can be stuck, that is, hold no card that fits."""

from solver.search.compiling import kernel
from solver.search.state import AT_TURN, Setting, State, hand_shapes
from solver.search.table import Table, any_fits


@kernel
def may_get_stuck(setting: Setting, table: Table, state: State, within: int) -> bool:
    """False only if more than `within` cards are placed before any exchange or pass."""
    if state.decision != AT_TURN or within > 0:
        return within >= 0
    return within == 0 and not any_fits(table, hand_shapes(setting, state, state.turn))
