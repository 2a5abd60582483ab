"""The pruning rules, each named after its file. Switching one off may change the time, but never the answer."""

OPEN_CELLS = 1 << 0
GOALS = 1 << 1
MAP_TIMING = 1 << 2
MAP_BOUND = 1 << 3
STUCK = 1 << 4
ANY_ORDER = 1 << 5
TRANSPOSITIONS = 1 << 6
BURIED_ORDER = 1 << 7
MAP_ONCE = 1 << 8
PRICE = 1 << 9
LAST_CARDS = 1 << 10
HALF_TURN = 1 << 11
DIG_FIRST = 1 << 12

RULES = {
    "open cells": OPEN_CELLS,
    "goals": GOALS,
    "map timing": MAP_TIMING,
    "map bound": MAP_BOUND,
    "map once": MAP_ONCE,
    "price": PRICE,
    "stuck": STUCK,
    "any order": ANY_ORDER,
    "transpositions": TRANSPOSITIONS,
    "buried order": BURIED_ORDER,
    "last cards": LAST_CARDS,
    "half turn": HALF_TURN,
    "dig first": DIG_FIRST,
}
ALL_RULES = sum(RULES.values())
