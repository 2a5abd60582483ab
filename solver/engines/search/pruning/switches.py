"""The pruning rules, each named after its file. Switching one off may change the time, but never the answer."""

OPEN_CELLS = 1 << 0
GOALS = 1 << 1
STUCK = 1 << 2
IN_TIME = 1 << 3
MAP_BOUND = 1 << 4
MAP_TIMING = 1 << 5
MAP_ONCE = 1 << 6
PRICE = 1 << 7
SKETCH_FIRST = 1 << 8
TRANSPOSITIONS = 1 << 9
BURIED_ORDER = 1 << 10
LAST_CARDS = 1 << 11
HALF_TURN = 1 << 12

RULES = {
    "open cells": OPEN_CELLS,
    "goals": GOALS,
    "stuck": STUCK,
    "in time": IN_TIME,
    "map bound": MAP_BOUND,
    "map timing": MAP_TIMING,
    "map once": MAP_ONCE,
    "price": PRICE,
    "sketch": SKETCH_FIRST,
    "transpositions": TRANSPOSITIONS,
    "buried order": BURIED_ORDER,
    "last cards": LAST_CARDS,
    "half turn": HALF_TURN,
}
ALL_RULES = sum(RULES.values())
