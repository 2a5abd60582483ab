"""Stuck: before anyone can exchange or pass, enough cards must be placed to spoil every slot that their hand fits.

Argument. An exchange or pass needs a hand that fits nowhere. Take the first moment at which a hand, a hand after a
dynamite or a drawn alarm fits nowhere. That is no later, and reachable_hands.py lists all that it can be after each
number of cards. While no map removes cards, a slot that it fits now keeps fitting until a new card covers the slot or
touches one of its edges that meets no card yet:

    . z z .
    z a a z        A card that spoils the slot aa has a cell on an a or a z: the slot's zone.
    # # z .

So the cards placed before then hit the zones of all those slots. A small search finds out whether so few can. It lets
them lie anywhere and takes every touch for a mismatch, and when in doubt it says yes.

    . z z . . . . . z z .      A hand that fits both aa and bb cannot be stuck after one card,
    z a a z . . . z b b z      as no card reaches into both zones.
    # # # # # # # # # # #
"""

from typing import TypeAlias

import numpy as np

from solver.engines.search.pruning.cell_bitset import beyond, covered_by
from solver.engines.search.pruning.reachable_hands import HORIZON, MAX_HANDS, Lookahead, prospect_of
from solver.jit.bits import lowest_bit, rotate
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.shapes import JOINTS, ROW, placement, second_cell
from solver.kernel.state import AT_TURN, Setting, State, hand_shapes
from solver.kernel.table import Table, any_fits, is_open, open_range, slot_over, slot_shapes

_SLOTS = 48  # any further ones are left out, which only makes getting stuck look easier
_BRANCHES = 8
_EFFORT = 24

# In cards: what the answer is known to reach, how far it is of interest, and how far to find the hands. They rise in
# this order, up to HORIZON.
Span: TypeAlias = tuple[int, int, int]


class Spoiling(Record):
    lookahead: Lookahead
    # The slots where some shape fits, with the folded first cells of the cards that spoil them, across and down.
    shapes: Numbers = field(np.int64, _SLOTS)
    across: Numbers = field(np.int64, _SLOTS)
    down: Numbers = field(np.int64, _SLOTS)
    fitting: Numbers = field(np.int64, MAX_HANDS)  # for each hand, a bit for each slot that it fits
    # For each branch of the small search: the slots not yet given to a card, and where each card can still lie.
    unspoilt: Numbers = field(np.int64, _BRANCHES + 1)
    card_across: Numbers = field(np.int64, (_BRANCHES + 1, HORIZON))
    card_down: Numbers = field(np.int64, (_BRANCHES + 1, HORIZON))
    branch_slot: Numbers = field(np.int64, _BRANCHES + 1)
    branch_card: Numbers = field(np.int64, _BRANCHES + 1)


@kernel
def soonest_stuck(spoiling: Spoiling, setting: Setting, table: Table, state: State, span: Span) -> int:
    """At least so many cards are placed before a hand fits nowhere, if no map comes first."""
    least, most, horizon = span
    if not least and state.decision == AT_TURN and not any_fits(table, hand_shapes(setting, state, state.turn)):
        return 0
    prospect = prospect_of(spoiling.lookahead, setting, state, horizon)
    slots = _list_slots(spoiling, table)
    for cards in range(least, most + 1):
        common, hands = -1, prospect.count[cards]
        for index in range(hands):
            hand, fitting = prospect.hands[cards, index], 0
            for slot in range(slots):
                fitting |= (spoiling.shapes[slot] & hand != 0) << slot
            if not fitting:
                return cards
            spoiling.fitting[index] = fitting
            common &= fitting
        # The slots that all these hands fit are often too many already.
        if cards and hands and _may_spoil(spoiling, common, cards):
            for index in range(hands):
                if hands == 1 or _may_spoil(spoiling, spoiling.fitting[index], cards):
                    return cards
    return max(least, most + 1)


@inlined
def _list_slots(spoiling: Spoiling, table: Table) -> int:
    slots = 0
    start, end = open_range(table)
    for index in range(start, min(end, start + _SLOTS // 4)):
        for way in range(4):
            cell, vertical = slot_over(table.open_cells[index], way)
            shapes, slot = slot_shapes(table, cell, vertical), placement(cell, vertical, 0, 0)
            if shapes and not (way >= 2 and is_open(table.grid[cell])):
                first, second = table.grid[cell] >> 4, table.grid[second_cell(slot)] >> 4
                zone = covered_by(slot) | beyond(slot, 63 ^ (JOINTS[vertical, 0, first] | JOINTS[vertical, 1, second]))
                spoiling.shapes[slots] = shapes
                spoiling.across[slots], spoiling.down[slots] = zone | rotate(zone, -1), zone | rotate(zone, -ROW)
                slots += 1
    return slots


@kernel
def _may_spoil(spoiling: Spoiling, slots: int, cards: int) -> bool:
    """Whether so many cards can spoil all these slots. It gives each slot to a card, the least free slot first."""
    spoiling.unspoilt[0] = slots
    for card in range(cards):
        spoiling.card_across[0, card] = spoiling.card_down[0, card] = -1
    depth = 0
    for _ in range(_EFFORT):
        if _narrow(spoiling, depth, cards):
            if not spoiling.unspoilt[depth] or depth == _BRANCHES:
                return True
        else:
            depth -= 1
        while depth >= 0 and not _next_branch(spoiling, depth, cards):
            depth -= 1
        if depth < 0:
            return False
        depth += 1
    return True


@inlined
def _narrow(spoiling: Spoiling, depth: int, cards: int) -> bool:
    """Give away each slot that only one card can spoil, and choose one to branch on. False if a slot has no card."""
    across, down = spoiling.card_across[depth], spoiling.card_down[depth]
    narrowed = True
    while narrowed:
        narrowed, fewest, rest = False, HORIZON + 1, spoiling.unspoilt[depth]
        while rest:
            slot = lowest_bit(rest)
            rest &= rest - 1
            choices = chosen = 0
            for card in range(cards):
                if across[card] & spoiling.across[slot] | down[card] & spoiling.down[slot]:
                    choices, chosen = choices + 1, card
                if across[card] == -1:  # the unused cards are all alike
                    break
            if choices == 0:
                return False
            if choices == 1:
                across[chosen] &= spoiling.across[slot]
                down[chosen] &= spoiling.down[slot]
                spoiling.unspoilt[depth] ^= 1 << slot
                narrowed = True
            elif choices < fewest:
                fewest, spoiling.branch_slot[depth] = choices, slot
    spoiling.branch_card[depth] = 0
    return True


@inlined
def _next_branch(spoiling: Spoiling, depth: int, cards: int) -> bool:
    slot = spoiling.branch_slot[depth]
    for card in range(spoiling.branch_card[depth], cards):
        if card and spoiling.card_across[depth, card - 1] == -1:
            break
        across = spoiling.card_across[depth, card] & spoiling.across[slot]
        down = spoiling.card_down[depth, card] & spoiling.down[slot]
        if across | down:
            for other in range(cards):
                spoiling.card_across[depth + 1, other] = spoiling.card_across[depth, other]
                spoiling.card_down[depth + 1, other] = spoiling.card_down[depth, other]
            spoiling.card_across[depth + 1, card], spoiling.card_down[depth + 1, card] = across, down
            spoiling.unspoilt[depth + 1] = spoiling.unspoilt[depth] ^ 1 << slot
            spoiling.branch_card[depth] = card + 1
            return True
    return False
