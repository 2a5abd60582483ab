"""Last cards: when a direct win has one or two cards to go, cards that cannot be among them are alike in a few classes.

Argument. A card that is never placed can only be held, exchanged, discarded or burnt. All that the game asks of it is
whether it fits, since that forces a placement, and the game is lost when no card does. The exceptions are the alarms,
which act when drawn, and the goal cards, which alarm5 spares. So swapping it for another such card, which fits the same
tables, turns a win into a win. The transposition key may therefore name each class by one of its cards. That merges the
many ways to dig through the pile.

With one card to go there is only this table, and all cards that do not fit it are one class. With two, there are also
the tables that one more card can close. A card that does not fit now and closes none of those is never placed, and its
class is the set of those tables that it fits.

    hand: a b c    pile: d e W      One card to go, and only W fits. Whichever two cards the player
    hand: _ _ _    pile: _ _ W      exchanges for d and e, the position is the same.
"""

import numpy as np

from solver.engines.search.pruning.cell_bitset import cards_to_cover, fold_open_cells, open_after
from solver.jit.bits import GAMMA, add, count_bits, lowest_bit, mix
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.integers import Key, ShapeSet
from solver.kernel.shapes import MAX_CARDS, placement, shape_in
from solver.kernel.state import MAX_NAMES, Setting, State, held_key, is_alarm, piled_key, turn_key
from solver.kernel.table import Table, joints_of, lay, lift, open_range, shapes_fitting, slot_over, slot_shapes


class Classes(Record):
    cards: int  # the highest card number of the game
    key: Key  # of the table and the number of cards to go that the rest is for
    fits: Numbers = field(np.int64, MAX_NAMES + 1)  # by card: a hash of the later tables that it fits
    name: Numbers = field(np.int16, MAX_NAMES + 1)  # by card: the card that stands for it, or 0 if it fits no table


@kernel
def last_cards_keys(classes: Classes, setting: Setting, table: Table, state: State, left: int) -> tuple[Key, Key]:
    """What stands in for `state_key` and `order_key`."""
    if classes.key != table.key[table.size] ^ left:
        classes.key = table.key[table.size] ^ left
        _sort_into_classes(classes, setting, table, left)
    key, order = turn_key(setting, state) ^ GAMMA, 0
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            key = add(key, held_key(seat, classes.name[state.hands[seat, index]]))
    for height in range(state.pile_size):
        card = classes.name[state.pile[height]]
        key = add(key, piled_key(MAX_CARDS if height < state.buried else height, card))
        order = add(order, piled_key(height, card) if height < state.buried else 0)
    return key, order


@inlined
def _sort_into_classes(classes: Classes, setting: Setting, table: Table, left: int) -> None:
    shapes = 0
    for card in range(1, classes.cards + 1):
        classes.fits[card] = 0
        shapes |= setting.shapes[card]
    placeable = shapes_fitting(table) | (_try_next_tables(classes, setting, table, shapes) if left > 1 else 0)
    for card in range(1, classes.cards + 1):
        name = 0
        if setting.shapes[card] & placeable or is_alarm(setting.kind[card]) or setting.goal[card]:
            classes.fits[card] = mix(card)  # a class of its own
        while classes.fits[name] != classes.fits[card]:
            name += 1
        classes.name[card] = name


@inlined
def _try_next_tables(classes: Classes, setting: Setting, table: Table, shapes: ShapeSet) -> ShapeSet:
    """Fill in `fits` for the tables that one card may close, and return all shapes that close one of them."""
    closing, open_cells = 0, fold_open_cells(table)
    start, end = open_range(table)
    for index in range(4 * start, 4 * end):
        cell, vertical = slot_over(table.open_cells[index >> 2], index & 3)
        untried = slot_shapes(table, cell, vertical) & shapes
        while untried:
            place = placement(cell, vertical, lowest_bit(untried), 0)
            untried ^= 1 << shape_in(place)
            if cards_to_cover(open_after(open_cells, place, joints_of(table, place))) > 1:
                continue
            lay(table, place)
            closers = _closing(table) & shapes
            if closers:
                closing |= closers
                fitting, mark = shapes_fitting(table), mix(place ^ GAMMA)
                for card in range(1, classes.cards + 1):
                    classes.fits[card] = add(classes.fits[card], mark if setting.shapes[card] & fitting else 0)
            lift(table)
    return closing


@inlined
def _closing(table: Table) -> ShapeSet:
    """The shapes that close the table: their mouths are just those that meet its open tunnels."""
    shapes = 0
    start, end = open_range(table)
    for way in range(4 if start < end else 0):
        cell, vertical = slot_over(table.open_cells[start], way)
        joints = joints_of(table, placement(cell, vertical, 0, 0))
        if count_bits(joints) == table.tunnels[table.size]:
            shapes |= slot_shapes(table, cell, vertical) & 1 << joints
    return shapes
