"""The pruning rules of the complete search. Each can be switched off, which may change the time but not the answer."""

from enum import Flag, auto


class Pruning(Flag):
    NONE = 0
    OPEN_CELLS = auto()  # bounds.cards_needed and folding.cards_to_cover
    GOALS = auto()  # timing.goals_in_time
    MAP_TIMING = auto()  # timing.maps_in_time
    MAP_GUESSES = auto()  # guesses.py
    STUCK = auto()  # stuck.py
    ANY_ORDER = auto()  # closing.py
    TRANSPOSITIONS = auto()  # seen.py
    BURIED_ORDER = auto()  # exhaustive._enter
    ALL = OPEN_CELLS | GOALS | MAP_TIMING | MAP_GUESSES | STUCK | ANY_ORDER | TRANSPOSITIONS | BURIED_ORDER
