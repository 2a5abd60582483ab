"""The pruning rules of the complete search. Each can be switched off, which may change the time but not the answer."""

OPEN_CELLS = 1  # bounds.py and folding.py
GOALS = 2  # timing.py
MAP_TIMING = 4  # timing.py
MAP_GUESSES = 8  # guesses.py
STUCK = 16  # stuck.py
ANY_ORDER = 32  # closing.py
TRANSPOSITIONS = 64  # seen.py
BURIED_ORDER = 128  # exhaustive.py
MAP_ONCE = 256  # outlook.py
MAP_PRICE = 512  # guesses.py
LAST_CARD = 1024  # keys.py

RULES = {
    "open cells": OPEN_CELLS,
    "goals": GOALS,
    "map timing": MAP_TIMING,
    "map guesses": MAP_GUESSES,
    "map once": MAP_ONCE,
    "map price": MAP_PRICE,
    "last card": LAST_CARD,
    "stuck": STUCK,
    "any order": ANY_ORDER,
    "transpositions": TRANSPOSITIONS,
    "buried order": BURIED_ORDER,
}
ALL_RULES = sum(RULES.values())
