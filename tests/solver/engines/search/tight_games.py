"""Seeded games with few kinds of card and several maps, where the bounds are tight and wins run to eight cards.

They are too large for the brute force, so they are judged by the search with its clever rules off.
"""

import random

from solver.game.cards import BANDIDO, Card, Kind, parse_card
from solver.game.house_rules import HOUSE_RULES, HouseRules
from solver.game.limits import MOST_OF
from solver.game.position import Mode
from solver.game.record import Game
from solver.game.table import Table
from tests.small_positions import SHAPES

CLOSERS = [parse_card(name) for name in ("W-x", "N-x", "S-x", "NW-x", "SW-x", "NS-x", "N-N", "N-N", "N-N")]
MAPS = [parse_card(name) for name in ("NS-NS", "NSW-N")]
OTHERS = [Kind.DYNAMITE, Kind.DYNAMITE, Kind.BACKPACK, Kind.SHOVEL, Kind.ALARM1, Kind.ALARM5]


def tight_game(seed):
    chance = random.Random(seed)
    players, start = chance.choice([1, 1, 2, 2, 3, 4]), chance.choice([5, 5, 6])
    mode = chance.choice([Mode.CATCH] * 4 + [Mode.ESCAPE] * 2 + [Mode.LOVERS])
    table = _tidy_table(chance, start, chance.choice([0, 0, 2, 3, 4, 5, 6, 8]))
    pool = chance.sample(SHAPES, chance.randint(2, 8)) + chance.sample(CLOSERS, chance.randint(2, 9))
    if chance.random() < 0.5:
        pool += [card for card in SHAPES if not table.fits(card)][:6] * 2
    held = 3 * players
    cards = [chance.choice(pool) for _ in range(held + chance.choice([4, 8, 12, 30]))]
    kinds = [*mode.goals, *[Kind.MAP] * chance.choice([0, 1, 1, 2, 2, 3]), *chance.sample(OTHERS, chance.randint(0, 3))]
    if chance.random() < 0.25:  # a deck of one's own, with as many of one kind as a file may have
        kind = chance.choice([*OTHERS, *mode.goals, Kind.MAP])
        kinds += [kind] * (min(MOST_OF[kind], len(cards) // 2) - kinds.count(kind))
    for kind, index in zip(kinds, chance.sample(range(len(cards)), len(cards)), strict=False):
        shape = chance.choice([*MAPS, cards[index]]) if kind is Kind.MAP else cards[index]
        if index >= held or kind not in (Kind.ALARM1, Kind.ALARM5):
            cards[index] = BANDIDO if kind is Kind.BANDIDO else Card(shape.first, shape.second, kind)
    return Game(
        hands=tuple(tuple(cards[3 * seat :][: chance.choice([1, 2, 3, 3, 3])]) for seat in range(players)),
        pile=tuple(cards[held:]),
        mode=mode,
        start=start,
        reshuffle_seed=seed,
        rules=HouseRules(**{name: chance.random() < 0.2 for name in HOUSE_RULES}),
        table=table.cards[1:],
    )


def _tidy_table(chance, start, cards):
    table = Table.with_start(start)
    for _ in range(cards):
        tables = [table.lay(place) for card in chance.sample(SHAPES + CLOSERS, 5) for place in table.placements(card)]
        tables = [after for after in tables if after.open_cells]
        table = min(tables, key=lambda after: after.open_tunnels + 1.5 * chance.random(), default=table)
    return table


def early_map(seed):
    """A deal with a map among its first cards."""
    chance = random.Random(seed)
    players = chance.choice([1, 1, 2, 3])
    cards = [chance.choice(chance.choice([CLOSERS, SHAPES])) for _ in range(3 * players + 12)]
    cards[chance.randrange(3 * players + 3)] = chance.choice(SHAPES)._replace(kind=Kind.MAP)
    special = chance.randrange(3 * players, len(cards))
    cards[special] = cards[special]._replace(kind=chance.choice([*OTHERS, Kind.MAP]))
    hands = tuple(tuple(cards[3 * seat :][:3]) for seat in range(players))
    table = _tidy_table(chance, start := chance.choice([5, 5, 6]), chance.choice([0, 0, 0, 1, 2])).cards[1:]
    return Game(hands=hands, pile=tuple(cards[3 * players :]), start=start, table=table, reshuffle_seed=seed)
