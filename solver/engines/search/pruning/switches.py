"""The pruning rules, each named after its file. Switching one off may change the time, but never the answer."""

OPEN_CELLS = 1 << 0
GOALS = 1 << 1
STUCK = 1 << 2
IN_TIME = 1 << 3
MAP_BOUND = 1 << 4
MAP_TIMING = 1 << 5
PRICE = 1 << 6
SKETCH_FIRST = 1 << 7
TRANSPOSITIONS = 1 << 8
BURIED_ORDER = 1 << 9
LAST_CARDS = 1 << 10
HALF_TURN = 1 << 11

RULES = {name.lower().replace("_", " "): switch for name, switch in globals().items() if name.isupper()}
ALL_RULES = sum(RULES.values())
