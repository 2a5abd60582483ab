"""Dig first: if the cards in reach can neither close the cards that stay nor leave a card unplayable on them, then a
win exchanges before its map. That makes a map at hand as slow as one deep in the pile (map_timing.py).

Argument. Take a guess (map_bound.py) that leaves room for just one map, and a win with no exchange before the map. Stop
it at its first exchange, or else at its end. The table then holds just cards that stay: those of the guess, and new
ones. With no exchange so far, the new ones and all that are held have been drawn as timing.py counts; call those cards
in reach. Either the table is closed, or the player who exchanges holds a card in reach that fits nowhere. And if
the guess has no shortfall, the map is one of the new cards.

The new cards are joined to the start card, so they can be laid one by one on the cards that stay, and at each step the
cards that are left suffice for the open cells. A small search tries all ways to do that, in any order and from any
hand. It never lays the cards that go, whose many places are what makes the real search slow.

    . a . . b . . c .      The cards that stay leave a, b and c open, with three cards to close them. So each must be
    # # # # # # # # #      a dead end, and only one is in reach. Two cells stay wide open, and every card fits there.
"""

import numpy as np

from solver.engines.search.pruning.bounds import Bounds
from solver.engines.search.pruning.cell_bitset import cards_to_cover, fold_open_cells, open_after
from solver.engines.search.pruning.map_bound import MAX_LEFT, Guess, Guesses, show_staying, staying_key
from solver.engines.search.pruning.stock import Stock, add_card, both_ways, change, clear
from solver.engines.search.pruning.timing import list_in_reach
from solver.game.tunnels import MAP_REMOVES
from solver.kernel.interface import (
    AT_TURN,
    GAMMA,
    MAX_CARDS,
    Key,
    Numbers,
    Placement,
    Record,
    Setting,
    ShapeSet,
    State,
    Table,
    add,
    count_bits,
    field,
    inlined,
    joints_of,
    kernel,
    lay,
    lift,
    lowest_bit,
    mix,
    open_range,
    placement,
    shape_in,
    shapes_fitting,
    slot_over,
    slot_shapes,
)

_MOST_GUESSES = 8
_MOST_SPARE = 2  # cards beyond those that the open cells need. It must be less than a second map would cost.
_EFFORT = 1000  # cards laid, after which the search gives up
_REMEMBERED = 1 << 16
_MAP_DUE = 1 << 32  # part of a key


class Finishing(Record):
    tried: int  # cards laid, over all calls
    in_reach: Numbers = field(np.int64, MAX_CARDS + MAP_REMOVES)  # the shapes of each card
    map_shapes: ShapeSet
    stock: Stock
    # By the number of cards laid: the key, whether the map is still due, the slot being tried (four times its open
    # cell's index, plus its way), and the shapes yet to try there.
    key: Numbers = field(np.int64, MAX_LEFT + 1)
    map_due: Numbers = field(np.int64, MAX_LEFT + 1)
    slot: Numbers = field(np.int64, MAX_LEFT + 1)
    untried: Numbers = field(np.int64, MAX_LEFT + 1)
    known: Numbers = field(np.int64, _REMEMBERED)  # a key, with the answer in the lowest bit


@kernel
def must_dig_first(
    finishing: Finishing, guesses: Guesses, now: Bounds, setting: Setting, table: Table, state: State
) -> bool:
    """Whether the claim holds for every guess. It is only tried at the start of a turn, before any exchange."""
    if state.decision != AT_TURN or state.buried or now.last_guess - now.first_guess > _MOST_GUESSES:
        return False
    for index in range(now.first_guess, now.last_guess):
        gone = count_bits(guesses.stack[index].removed)
        spare = now.left - (MAP_REMOVES - gone) - cards_to_cover(guesses.stack[index].open)
        # A map that clears the table removes fewer than three if it finds fewer, or if it is the second, which costs
        # two cards that go in place of the shortfall.
        may_clear = gone == table.size - 1 and (gone + 1 < MAP_REMOVES or MAP_REMOVES - gone + spare >= 2)
        if gone > MAP_REMOVES or spare > _MOST_SPARE or may_clear:
            return False
    finishing.map_shapes = setting.map_shapes
    in_reach = list_in_reach(setting, state, now.left - 1, finishing.in_reach)
    for index in range(now.first_guess, now.last_guess):
        if in_reach < 0 or _may_finish(finishing, guesses, guesses.stack[index], table, in_reach, now.left):
            return False
    return True


@inlined
def _may_finish(finishing: Finishing, guesses: Guesses, guess: Guess, table: Table, count: int, left: int) -> bool:
    """The cards that go count as in reach too. Then the answer is the same whichever they are, and is looked up."""
    going, left = guess.removed, left - MAP_REMOVES + count_bits(guess.removed)
    while going:
        finishing.in_reach[count] = both_ways(shape_in(table.laid[lowest_bit(going)]))
        going, count = going & going - 1, count + 1
    map_due = count_bits(guess.removed) == MAP_REMOVES
    cards = _MAP_DUE if map_due else 0
    for index in range(count):
        cards = add(cards, _card_key(finishing.in_reach[index]))
    key = guess.key ^ add(cards, 2 * (left - count))  # laying a card leaves this difference as it is
    if _is_known(finishing, key):
        return bool(finishing.known[key >> 1 & _REMEMBERED - 1] & 1)
    clear(finishing.stock)
    for index in range(count):
        add_card(finishing.stock, finishing.in_reach[index])
    show_staying(guesses.spare, table, guess.removed)
    finishing.key[0], finishing.map_due[0] = key, map_due
    return _search(finishing, guesses.spare, guess.key, left)


@kernel
def _search(finishing: Finishing, table: Table, staying: Key, left: int) -> bool:
    """Whether at most `left` cards of the stock can close the table or leave one of the others unplayable."""
    depth, give_up = 0, finishing.tried + _EFFORT
    found = _enter(finishing, table, 0)
    while not found:
        place = _next_placement(finishing, table, depth, left - depth)
        if place:
            shape, after = shape_in(place), staying ^ staying_key(place)
            is_map = finishing.map_due[depth] & finishing.map_shapes >> shape
            cards = add(finishing.key[depth] ^ staying, -_card_key(both_ways(shape)))
            key = after ^ add(cards, -_MAP_DUE * is_map)
            if _is_known(finishing, key):
                found = finishing.known[key >> 1 & _REMEMBERED - 1] & 1 != 0
                continue
            lay(table, place)
            change(finishing.stock, shape, -1)
            depth, staying = depth + 1, after
            finishing.key[depth], finishing.map_due[depth] = key, finishing.map_due[depth - 1] - is_map
            finishing.tried += 1
            found = _enter(finishing, table, depth) or finishing.tried > give_up
            continue
        _remember(finishing, finishing.key[depth], False)
        if not depth:
            return False
        place = int(table.laid[table.size - 1])
        change(finishing.stock, shape_in(place), 1)
        lift(table)
        depth, staying = depth - 1, staying ^ staying_key(place)
    for above in range(depth + 1):
        _remember(finishing, finishing.key[above], True)
    return True


@inlined
def _enter(finishing: Finishing, table: Table, depth: int) -> bool:
    """Start on a table, and say whether it is closed or some card of the stock fits it neither way round."""
    finishing.slot[depth], finishing.untried[depth] = 4 * open_range(table)[0] - 1, 0
    if finishing.map_due[depth]:
        return False
    fitting = shapes_fitting(table)
    others = finishing.stock.shapes & ~fitting
    while others and both_ways(lowest_bit(others)) & fitting:
        others &= others - 1
    return others != 0 or not table.tunnels[table.size]


@inlined
def _next_placement(finishing: Finishing, table: Table, depth: int, left: int) -> Placement:
    """The next one after which the other cards may still cover the open cells, or 0."""
    open_cells, slot, untried = fold_open_cells(table), finishing.slot[depth], finishing.untried[depth]
    while untried or slot + 1 < 4 * open_range(table)[1]:
        is_next = not untried
        slot += is_next
        cell, vertical = slot_over(table.open_cells[slot >> 2], slot & 3)
        if is_next:
            untried = slot_shapes(table, cell, vertical) & finishing.stock.shapes
        while untried:
            place = placement(cell, vertical, lowest_bit(untried), 0)
            untried &= untried - 1
            if cards_to_cover(open_after(open_cells, place, joints_of(table, place))) < left:
                finishing.slot[depth], finishing.untried[depth] = slot, untried
                return place
    return 0


@inlined
def _card_key(shapes: ShapeSet) -> Key:
    return mix(shapes ^ GAMMA)


@inlined
def _is_known(finishing: Finishing, key: Key) -> bool:
    return bool(finishing.known[key >> 1 & _REMEMBERED - 1] >> 1 == key >> 1)


@inlined
def _remember(finishing: Finishing, key: Key, answer: bool) -> None:
    finishing.known[key >> 1 & _REMEMBERED - 1] = key & ~1 | answer
