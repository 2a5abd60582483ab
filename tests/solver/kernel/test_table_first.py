"""The order-free search against laying the cards in every order with the reference rules."""

import numpy as np

from solver.game.grid import EAST
from solver.game.moves import Place
from solver.jit.compiler import entry
from solver.jit.records import blank
from solver.kernel.encoding import Encoded, encode_place
from solver.kernel.table import Table
from solver.kernel.table_first import CLOSED, Closing, begin_closing, next_closed_table, restock
from tests.brute_force import final_table
from tests.small_positions import small_positions

MOST_CARDS = 3


@entry(Closing, Table, [np.int32], int, [np.int64])
def list_closed(closing, table, cards, goals, keys):
    for index in range(len(cards)):
        restock(closing.stock, cards[index], 1)
    begin_closing(closing, table, MOST_CARDS, goals)
    count = 0
    while next_closed_table(closing, table, 1 << 30) == CLOSED:
        keys[count] = table.key[table.size]
        count += 1
    return count


def closed_in_any_order(position, cards):
    closed, layer = set(), {final_table(position.table): (position.table, cards)}
    for left in range(MOST_CARDS - 1, -1, -1):
        before, layer = layer, {}
        for table, spare in before.values():
            for index, card in enumerate(spare):
                for after in map(table.lay, table.placements(card)):
                    if not after.open_cells and all(map(after.holds, position.mode.goals)):
                        closed.add(final_table(after))
                    elif len(after.open_cells) <= 2 * left:
                        layer[final_table(after)] = after, spare[:index] + spare[index + 1 :]
    return closed


def test_every_closed_table_is_found_once():
    found = 0
    for small in small_positions(70):
        position, keys = small.game.position, np.zeros(10_000, np.int64)
        game, cards = Encoded(position), position.cards_left[:6]
        stock = np.array([encode_place(Place.of(card, (0, 0), EAST)) for card in cards], np.int32)
        count = list_closed(blank(Closing), game.table(), stock, int(game.setting["goals"]), keys)
        assert count == len(set(keys[:count])) == len(closed_in_any_order(position, cards)), small.seed
        found += count > 1
    assert found > 3
