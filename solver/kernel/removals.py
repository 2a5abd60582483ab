"""The map in compiled code: which cards it may remove, taking them off, and putting them back.

A removal is up to three bytes, each the index of a card in `table.laid`. Zero, the start card, means none.
"""

from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers
from solver.kernel.integers import Removal
from solver.kernel.shapes import BEYOND, COVERED, EDGES, first_cell, is_vertical, second_cell
from solver.kernel.table import Table, lay, lift, restore_table, save_table

NOBODY = -1


@inlined
def removes(removal: Removal, card: int) -> bool:
    return card != 0 and (card == removal & 255 or card == removal >> 8 & 255 or card == removal >> 16 & 255)


@kernel
def find_joints(table: Table) -> None:
    """Fill `table.joined`: for each card and edge, the card whose mouth it meets there."""
    for card in range(table.size):
        table.owner[first_cell(table.laid[card])] = card
        table.owner[second_cell(table.laid[card])] = card
    for card in range(table.size):
        place = table.laid[card]
        for edge in range(EDGES):
            beyond = first_cell(place) + BEYOND[is_vertical(place), edge]
            met = place >> edge & 1 and table.grid[beyond] & COVERED
            table.joined[card, edge] = table.owner[beyond] if met else NOBODY


@kernel
def find_loose(table: Table, removal: Removal, row: int) -> None:
    """Fill a row of `table.loose`: the cards that can go as well and leave the rest joined (Tarjan's cut vertices)."""
    depth, low, path, edges = table.walk[0], table.walk[1], table.walk[2], table.walk[3]
    for card in range(table.size):
        depth[card] = NOBODY
        table.loose[row, card] = card != 0 and not removes(removal, card)
    top = depth[0] = low[0] = path[0] = edges[0] = 0
    while top or edges[0] < EDGES:
        card = path[top]
        if edges[top] == EDGES:
            top -= 1
            if low[card] >= top:
                table.loose[row, path[top]] = False
            low[path[top]] = min(low[path[top]], low[card])
            continue
        other = table.joined[card, edges[top]]
        edges[top] += 1
        if other == NOBODY or removes(removal, other):
            continue
        if depth[other] == NOBODY:
            top += 1
            path[top], edges[top], depth[other], low[other] = other, 0, top, top
        else:
            low[card] = min(low[card], depth[other])


@kernel
def list_removals(table: Table, verb: int, moves: Numbers, end: int) -> int:
    """Add each legal removal once.

    Three cards may go if they can be taken off one by one with the rest joined throughout. Of the orders that do so,
    only the one that always takes the lowest loose card is listed.
    """
    find_joints(table)
    if table.size <= 4:  # no more than three cards lie beside the start card, so all of them go
        moves[end] = verb | 0x030201 & (1 << 8 * (table.size - 1)) - 1
        return end + 1
    loose = table.loose
    find_loose(table, 0, 0)
    for first in range(table.size):
        if loose[0, first]:
            find_loose(table, first, 1)
            for second in range(table.size):
                if loose[1, second] and not (second < first and loose[0, second]):
                    find_loose(table, first | second << 8, 2)
                    for third in range(table.size):
                        earlier = (third < first and loose[0, third]) or (third < second and loose[1, third])
                        if loose[2, third] and not earlier:
                            moves[end] = verb | first | second << 8 | third << 16
                            end += 1
    return end


@kernel
def tunnels_reopened(table: Table, removal: Removal) -> int:
    """By how much the removal would change the number of open tunnels. It reads what `find_joints` found."""
    change = 0
    for shift in range(0, 24, 8):
        card = removal >> shift & 255
        for edge in range(EDGES if card else 0):
            other = table.joined[card, edge]
            if other == NOBODY:
                change -= table.laid[card] >> edge & 1
            elif not removes(removal, other):
                change += 1
    return change


@kernel
def take_off(table: Table, removal: Removal, maps_before: int) -> None:
    save_table(table, table.before_map[maps_before])
    lowest = size = table.size
    for card in range(size):
        if card < lowest and removes(removal, card):
            lowest = card
    while table.size > lowest:
        lift(table)
    for card in range(lowest, size):
        if not removes(removal, card):
            lay(table, int(table.before_map[maps_before, 1 + card]))


@kernel
def put_back(table: Table, maps_before: int) -> None:
    restore_table(table, table.before_map[maps_before])
