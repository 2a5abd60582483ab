"""Sketch: find the table that a map leaves first, and only then the places for the cards that it removes.

A map that regular play brings is what makes a deal slow to search: every place is tried for each of the three cards
that go, and nearly any will do. So the wins are split by whether some hand or alarm is stuck before their first map
(stuck.py), and the search runs in three stages:

    SKETCH    Play the turns in the sandbox (reachable_hands.py), and lay only the cards that stay. The others are set
              aside. After the map the search goes on as usual, and whatever table then leads to a win is noted.
    PLANNED   Play for real, with no exchange before the map, and lay only what was noted, but for three cards.
    DUG       Play for real, and take a map only once somebody has been stuck. This also finds every direct win.

Argument. Take a win in which nobody is stuck before the first map. Its turns go as in the sandbox. Set aside the new
cards that this map removes, and lay the others. Each matches the cards before it, and when the map has been placed they
are joined to the start card. A card that hangs only on ones that go is set aside too, and laid as soon as a card that
stays runs into it. So the sketch reaches the position after the map, finds the win and notes its cards, and then
PLANNED finds it for real. Every other win is left to DUG. Cards that already lie on the table and go are lifted before
the sketch, each choice of them in turn.

    . . b b . .      The real win lays a, b, c and the map M, which removes a, b and itself.
    M M a a c c      The sketch sets a and b aside, lays c, sets M aside, and has the same position.
    . . S S S .
"""

import numpy as np

from solver.engines.search.pruning.cell_bitset import bit_of, cards_to_cover
from solver.engines.search.pruning.map_bound import MAX_LEFT
from solver.game.tunnels import MAP_REMOVES
from solver.jit.bits import GAMMA, add, mix
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.integers import Key, MoveCode
from solver.kernel.moves import PASS, PLACE, REMOVE, VERB, card_in, list_moves, mover, placing
from solver.kernel.shapes import COVERED, PLACEMENT, first_cell, second_cell
from solver.kernel.state import AT_ALARM, AT_DISCARD, AT_MAP, MAX_NAMES, MAX_PLAYERS, Setting, State, held_key
from solver.kernel.table import Table

WHOLE, SKETCH, PLANNED, DUG = range(4)  # the stages; WHOLE is the search without this rule
LATE = 1 << 40  # marks a placement of a card that was set aside. Setting it aside is written as a PASS with the card.
_PLACES = 4093


class Aside(Record):
    """The cards that a line of the sketch has set aside, and has not laid yet."""

    count: int
    cards: Numbers = field(np.uint8, MAX_LEFT)
    settled: int  # the size of the table before the last turn


class Plan(Record):
    """What the wins of the sketch have before their first map."""

    lifted: int  # the cards that were lifted from the table for the present sketch
    staying: Numbers = field(np.int8, _PLACES)  # by placement, modulo its length
    going: Numbers = field(np.int8, MAX_NAMES + 1)  # by card
    spare: State


@inlined
def yet_to_go(plan: Plan, aside: Aside, table: Table, state: State) -> int:
    """At least so many more cards are set aside for good. Below zero, so many of those aside must still be laid."""
    going = MAP_REMOVES - plan.lifted - aside.count
    return going if table.size > 1 else min(going, int(state.decision != AT_MAP))  # a bare table takes fewer


@kernel
def list_sketched(
    plan: Plan, aside: Aside, setting: Setting, table: Table, state: State, moves: Numbers, end: int
) -> int:
    """Write the moves of the sketch from `moves[end]` on, and return where they end."""
    if state.decision != AT_MAP:
        seat = mover(setting, state)
        for index in range(1 if state.alarm else state.held[seat]):
            moves[end] = placing(state.alarm if state.alarm else state.hands[seat, index], PASS)
            end += 1
        if state.decision != AT_DISCARD:
            last = list_moves(setting, table, state, moves, end)
            while end < last and moves[end] & VERB == PLACE:
                end += 1
    elif not yet_to_go(plan, aside, table, state):
        moves[end] = REMOVE
        end += 1
    # A card hangs on one that was there before it, so the first to be set aside is never laid late.
    for index in range(0 if plan.lifted else 1, aside.count if table.size > aside.settled else 0):
        plan.spare.decision, plan.spare.alarm = AT_ALARM, aside.cards[index]
        for listed in range(end, list_moves(setting, table, plan.spare, moves, end)):
            move = int(moves[listed])
            moves[end] = move | LATE
            end += move & VERB == PLACE and not _was_open(table, aside.settled, move)
    return end


@inlined
def _was_open(table: Table, size: int, move: MoveCode) -> bool:
    """Whether the card would have met a tunnel when the table had this size."""
    for index in range(table.open_end[size - 1], table.open_end[size]):
        if table.open_cells[index] == first_cell(move) or table.open_cells[index] == second_cell(move):
            return True
    return False


@inlined
def keep_aside(aside: Aside, table: Table, before: State, move: MoveCode) -> None:
    """Bring the parent's cards up to date for a move, before it is played."""
    if move & LATE:
        aside.count -= 1
        last = aside.count
        while aside.cards[last] != card_in(move):
            last -= 1
        aside.cards[last] = aside.cards[aside.count]
        return
    aside.settled = table.size
    if move & VERB == PASS and before.decision != AT_DISCARD:
        aside.cards[aside.count] = card_in(move)
        aside.count += 1


@inlined
def cards_for_late_ones(plan: Plan, aside: Aside, table: Table) -> int:
    """A lower bound on the cards yet to be laid. Those that must be laid late cover no cell that was open before."""
    cells = 0
    for index in range(table.open_end[aside.settled - 1], table.open_end[aside.settled]):
        cells |= bit_of(table.open_cells[index]) * (table.grid[table.open_cells[index]] < COVERED)
    return cards_to_cover(cells) + aside.count + plan.lifted - MAP_REMOVES


@inlined
def aside_key(plan: Plan, aside: Aside, table: Table) -> Key:
    """What the moves of the sketch depend on, beside the table and the state."""
    key = mix(plan.lifted ^ GAMMA ^ (table.key[aside.settled] if aside.count > (plan.lifted == 0) else 0))
    for index in range(aside.count):
        key = add(key, held_key(MAX_PLAYERS + (index > 0), aside.cards[index]))
    return key


@inlined
def note_plan(plan: Plan, aside: Aside, table: Table) -> None:
    """The table is the one that the map leaves."""
    for index in range(table.size):
        plan.staying[table.laid[index] % _PLACES] = True
    for index in range(aside.count):
        plan.going[aside.cards[index]] = True


@inlined
def is_planned(plan: Plan, move: MoveCode) -> bool:
    return bool(plan.staying[(move & PLACEMENT) % _PLACES])
