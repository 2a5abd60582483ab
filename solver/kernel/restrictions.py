"""`Without` in compiled code."""

from solver.game.cards import Kind
from solver.game.restrictions import THEME_OF_KIND, Without
from solver.jit.bits import count_bits
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers
from solver.kernel.integers import MoveCode
from solver.kernel.moves import EXCHANGE, PASS, PLACE, VERB, card_in, list_moves
from solver.kernel.state import LADDER, Setting, State
from solver.kernel.table import Table, joints_of

NO_EXCHANGE, NO_MAP = Without.EXCHANGE.value, Without.MAP.value
_NO_LOOP, _NO_HOLDING = Without.LOOP.value, Without.HOLD_LADDER.value
_BAN_OF_KIND = tuple(THEME_OF_KIND.get(kind, Without.NOTHING).value for kind in Kind)


@kernel
def list_allowed(setting: Setting, table: Table, state: State, moves: Numbers, start: int) -> int:
    """As `list_moves`, but for those that `setting.without` forbids."""
    end = list_moves(setting, table, state, moves, start)
    if not setting.without:
        return end
    ladder_is_due = False
    for index in range(start, end if setting.without & _NO_HOLDING else start):
        move = int(moves[index])
        ladder_is_due |= move & VERB == PLACE and setting.kind[card_in(move)] == LADDER
    kept = start
    for index in range(start, end):
        moves[kept] = moves[index]
        kept += _is_allowed(setting, table, int(moves[index]), ladder_is_due)
    return kept


@inlined
def _is_allowed(setting: Setting, table: Table, move: MoveCode, ladder_is_due: bool) -> bool:
    if move & VERB == EXCHANGE:
        return not setting.without & NO_EXCHANGE
    if move & VERB != PLACE:
        return not (move == PASS and ladder_is_due)
    kind = setting.kind[card_in(move)]
    if setting.without & _BAN_OF_KIND[kind] or (ladder_is_due and kind != LADDER):
        return False
    return not (setting.without & _NO_LOOP and count_bits(joints_of(table, move)) > 1)
