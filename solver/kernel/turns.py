"""Playing a move in compiled code. It follows solver/game/position.py step by step, and is tested against it."""

from solver.game.position import ALARM5_CARDS, HAND_LIMIT
from solver.jit.bits import GAMMA, add, mix, remainder
from solver.jit.compiler import inlined, kernel
from solver.kernel.integers import MoveCode
from solver.kernel.moves import DISCARD, EXCHANGE, PLACE, REMOVE, VERB, card_in, mover
from solver.kernel.removals import put_back, take_off
from solver.kernel.shapes import PLACEMENT
from solver.kernel.state import (
    AFTER_EXCHANGE,
    ALARM5,
    AT_ALARM,
    AT_DISCARD,
    AT_DYNAMITE,
    AT_MAP,
    AT_TURN,
    BACKPACK,
    CARD_BITS,
    DYNAMITE,
    LOST,
    MAP,
    MAX_NAMES,
    SHOVEL,
    WAITING_BITS,
    WON,
    Setting,
    State,
    bury,
    give,
    hand_shapes,
    is_alarm,
    rekey_pile,
    take,
    take_top,
    use_up,
)
from solver.kernel.table import Table, any_fits, lay, lift, shapes_fitting

# The steps that need no decision. Each step returns the next one, or the decision that the game then waits for.
_REFILL, _DRAW = WON + 1, WON + 2


@kernel
def play(setting: Setting, table: Table, state: State, move: MoveCode) -> None:
    """Play a legal move: change the state and the table in place, up to the next decision."""
    verb, step = move & VERB, _REFILL
    state.unburied, state.was_stuck = False, verb >= EXCHANGE
    if verb == PLACE:
        step = _place(setting, table, state, move)
    elif verb == REMOVE:
        take_off(table, move, state.maps_played)
        state.maps_played += 1
    elif verb == DISCARD:
        take(state, mover(setting, state), card_in(move))
        use_up(setting, state, card_in(move))
        state.discarders &= state.discarders - 1
        step = AT_DISCARD if state.discarders else _DRAW
    elif verb == EXCHANGE:
        _exchange(state, move & ~VERB)
        step = _DRAW
    while step > WON:
        step = _refill(setting, state) if step == _REFILL else _draw(setting, table, state)
    state.decision = step


@inlined
def take_back(table: Table, before: State, move: MoveCode) -> None:
    """Undo what `play` did to the table. A state is not undone: play on a copy, and pass the original here."""
    if move & VERB == PLACE:
        lift(table)
    elif move & VERB == REMOVE:
        put_back(table, before.maps_played)


@inlined
def _place(setting: Setting, table: Table, state: State, move: MoveCode) -> int:
    if state.alarm:
        state.alarm = 0
    else:
        take(state, int(state.turn), card_in(move))
    use_up(setting, state, card_in(move))
    lay(table, move & PLACEMENT)
    state.placed += 1
    if not table.tunnels[table.size]:
        return LOST if setting.goals & ~table.goals[table.size] else WON
    if state.placed >= setting.max_cards:
        return LOST
    kind = setting.kind[card_in(move)]
    if kind == BACKPACK or kind == SHOVEL:  # noqa: SIM109 (a tuple is slow to compile)
        shift = 0
        while state.waiting[state.turn] >> shift:
            shift += WAITING_BITS
        state.waiting[state.turn] |= kind << shift
    elif is_alarm(kind):
        return _alarm(setting, state, kind)
    elif kind == MAP:
        return AT_MAP
    elif kind == DYNAMITE:
        if _can_place(setting, table, state):
            return AT_DYNAMITE
        state.was_stuck = True
    return _REFILL


@inlined
def _exchange(state: State, cards: int) -> None:
    state.draw_to, state.exchanging = state.held[state.turn], 1
    state.exchanges += 1
    while cards:
        take(state, int(state.turn), cards & MAX_NAMES)
        bury(state, cards & MAX_NAMES)
        cards >>= CARD_BITS


@inlined
def _refill(setting: Setting, state: State) -> int:
    if setting.objects_at_once:
        _take_hold(state)
    if not state.shovelling[state.turn]:
        state.draw_to = state.limit[state.turn]
    elif not state.held[state.turn]:
        state.shovelling[state.turn], state.draw_to = 0, HAND_LIMIT
    return _DRAW


@inlined
def _draw(setting: Setting, table: Table, state: State) -> int:
    while state.held[state.turn] < state.draw_to and state.pile_size:
        card = take_top(state)
        kind = setting.kind[card]
        if not is_alarm(kind):
            give(state, int(state.turn), card)
        elif any_fits(table, setting.shapes[card]):
            state.alarm = card
            return AT_ALARM
        else:
            use_up(setting, state, card)
            state.was_stuck = True
            return _alarm(setting, state, kind)
    state.draw_to = 0
    if state.exchanging:
        state.exchanging = 0
        return AFTER_EXCHANGE if _can_place(setting, table, state) else _REFILL
    if not state.pile_size and not setting.play_out_hands:
        return LOST
    state.turn = state.turn + 1 if state.turn + 1 < setting.players else 0
    _take_hold(state)
    return AT_TURN if _can_place(setting, table, state) or _any_card_fits(setting, table, state) else LOST


@inlined
def _take_hold(state: State) -> None:
    seat = state.turn
    while state.waiting[seat]:
        if state.waiting[seat] & (1 << WAITING_BITS) - 1 == BACKPACK:
            state.limit[seat] += 1
        else:
            state.limit[seat], state.shovelling[seat] = min(state.limit[seat], HAND_LIMIT), 1
        state.waiting[seat] >>= WAITING_BITS


@inlined
def _can_place(setting: Setting, table: Table, state: State) -> bool:
    return any_fits(table, hand_shapes(setting, state, state.turn))


@kernel
def _any_card_fits(setting: Setting, table: Table, state: State) -> bool:
    fitting, height = shapes_fitting(table), 0
    for seat in range(setting.players):
        if hand_shapes(setting, state, seat) & fitting:
            return True
    while height < state.pile_size and not setting.shapes[state.pile[height]] & fitting:
        height += 1
    return bool(height < state.pile_size)


@kernel
def _alarm(setting: Setting, state: State, kind: int) -> int:
    if kind == ALARM5:
        return LOST if _set_five_aside(setting, state) and setting.stops_at_shuffle else _DRAW
    state.draw_to = max(1, state.draw_to - 1)
    for offset in range(setting.players):
        seat = (state.turn + offset) % setting.players
        state.limit[seat] = max(1, state.limit[seat] - 1)
        state.discarders |= (state.held[seat] > 0) << offset
    return AT_DISCARD if state.discarders else _DRAW


@inlined
def _set_five_aside(setting: Setting, state: State) -> bool:
    """Says whether the pile was shuffled."""
    size, gone = int(state.pile_size), 0
    while gone < ALARM5_CARDS and state.pile_size:
        card = take_top(state)
        if not setting.goal[card]:
            use_up(setting, state, card)
            gone += 1
    if size - gone == state.pile_size:
        return False
    for height in range(state.pile_size, size):  # the goal cards that were met go back on top
        state.pile[state.pile_size] = state.pile[height]
        state.pile_size += setting.goal[state.pile[height]] != 0
    generator, top = setting.reshuffle_seed, state.pile_size - 1
    for depth in range(top, 0, -1):
        generator = add(generator, GAMMA)
        other = top - remainder(mix(generator), depth + 1)
        state.pile[top - depth], state.pile[other] = state.pile[other], state.pile[top - depth]
    rekey_pile(state)
    state.shuffled = True
    return True
