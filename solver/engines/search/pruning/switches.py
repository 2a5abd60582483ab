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
FROZEN_RULES = (1 << 11) - 1  # the frozen edition (editions.py) has those above, and none of those below
HALF_TURN = 1 << 11
DIG_FIRST = 1 << 12

# These apply the rules above sooner or more widely.
MANY_GUESSES = 1 << 13  # first_guesses.py, guessed_removals.py: guesses on any table
KNOWN_PRICES = 1 << 14  # price.py: a remembered price turns a move down before it is played
GOAL_CARDS = 1 << 15  # price.py, any_order.py and goals.py: what the missing goal cards add
SHORT_DIGS = 1 << 16  # for runs of exchanges: more of last_cards.py, buried_order.py, any_order.py and map_timing.py
BEST_FIRST = 1 << 17  # complete/move_order.py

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
    "many guesses": MANY_GUESSES,
    "known prices": KNOWN_PRICES,
    "goal cards": GOAL_CARDS,
    "short digs": SHORT_DIGS,
    "best first": BEST_FIRST,
}
ALL_RULES = sum(RULES.values())
