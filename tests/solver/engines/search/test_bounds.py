"""Each bound is admissible: along known wins, long ones too, it never asks for more than the win needed.

The search is led along a win, with the win's own length as its bound and one rule switched on.
"""

from functools import cache

import pytest

from solver.engines.search.complete import depth_first
from solver.engines.search.complete.searcher import CompleteSearch, Transpositions
from solver.engines.search.pruning import switches as rule
from solver.files.game_file import from_json
from solver.game.moves import Discard, Exchange, Pass, Place, Remove, parse_move
from solver.game.restrictions import Without
from solver.kernel import moves as verbs
from solver.kernel.encoding import Encoded, encode_place
from solver.kernel.state import CARD_BITS
from tests.reference import rows
from tests.small_positions import small_positions

MAPS = rule.OPEN_CELLS | rule.MAP_BOUND
BOUNDS = {  # each with the rules that it builds on
    "open cells": (rule.OPEN_CELLS, 0),
    "goals": (rule.GOALS, 0),
    "map bound": (rule.MAP_BOUND, rule.OPEN_CELLS),
    "map timing": (rule.MAP_TIMING, MAPS | rule.STUCK),
    "stuck": (rule.STUCK, MAPS | rule.GOALS | rule.MAP_TIMING),
    "price": (rule.PRICE, MAPS | rule.GOALS),
    "in time": (rule.IN_TIME, rule.OPEN_CELLS),
    "all together": (rule.ALL_RULES - rule.HALF_TURN - rule.SKETCH_FIRST, 0),
}


class Win:
    def __init__(self, name, position, moves):
        self.name, self.moves, self.codes = name, moves, []
        exchanges = any(isinstance(move, Exchange) for move in moves)
        self.game = Encoded(position, Without.NOTHING if exchanges else Without.EXCHANGE)
        for move in moves:
            self.codes.append(self._code(position, move))
            position = position.play(move)
        assert position.status == "won"
        self.cards = position.placed

    def _code(self, position, move):
        numbers = self.game.numbers
        match move:
            case Place():
                return verbs.placing(numbers[move.card.in_hand], encode_place(move))
            case Remove():
                return {position.table.cards.index(place) for place in position.removed_by(move)}
            case Discard():
                return verbs.placing(numbers[move.card], verbs.DISCARD)
            case Exchange():
                return verbs.EXCHANGE | sum(numbers[card] << CARD_BITS * n for n, card in enumerate(move.cards))
        return verbs.PASS

    def follow(self, bound, rules):
        """The bounds before each move that the search gets to, and whether it gets to the end."""
        search = CompleteSearch(self.game, Transpositions(1 << 12), rules)
        search.begin(bound, salt=1)
        work, found, outcome = search.work, [], search.run(1)
        for ply, code in enumerate(self.codes, 1):
            if work["ply"] < ply:
                break
            node = work["nodes"][ply]
            found.append(node["bounds"].copy())
            listed = work["moves"][node["next"] : node["end"]].tolist()
            if isinstance(code, set):
                listed = [{move >> shift & 255 for shift in (0, 8, 16)} - {0} for move in listed]
            if code not in listed:
                break
            node["next"] += listed.index(code)
            node["order_mattered"] = True  # or an exchange is left to the one before it
            outcome = search.run(1)
        return found, outcome == depth_first.FOUND


@cache
def known_wins():
    cases = [*rows("deals")[::4], *rows("midgames")[::2], *rows("verdicts")[::3]]
    wins = [
        Win(row["id"], from_json(row["game"]).position, list(map(parse_move, row["a_solution"])))
        for row in cases
        if row.get("a_solution")
    ]
    won = [small for small in small_positions(105) if small.answer.shortest]
    return wins + [Win(small.seed, small.game.position, small.answer.solution) for small in won]


def cards_before(moves, kinds):
    """How many cards are placed before the first move of these kinds, or None if there is none."""
    first = next((index for index, move in enumerate(moves) if isinstance(move, kinds)), None)
    return None if first is None else sum(isinstance(move, Place) for move in moves[:first])


def test_the_wins_are_of_every_sort():
    wins = known_wins()
    assert sum(len(win.moves) > 40 for win in wins) >= 5
    for kind in (Remove, Exchange, Pass, Discard):
        assert sum(cards_before(win.moves, kind) is not None for win in wins) >= 5


@pytest.mark.parametrize("name", BOUNDS)
def test_a_bound_never_exceeds_what_a_win_needed(name):
    for win in known_wins():
        found, arrived = win.follow(win.cards, sum(BOUNDS[name]))
        assert arrived, win.name
        for index, bounds in enumerate(found):
            rest = win.moves[index:]
            until_map, until_stuck = cards_before(rest, Remove), cards_before(rest, (Exchange, Pass))
            assert bounds["maps"] >= sum(isinstance(move, Remove) for move in rest), win.name
            assert bounds["direct"] if until_map is None else bounds["map_at"] <= until_map, win.name
            if until_stuck is not None and (until_map is None or until_stuck < until_map):
                assert bounds["stuck_at"] <= until_stuck, win.name


@pytest.mark.parametrize("name", BOUNDS)
def test_a_bound_notices_sooner_that_the_same_moves_are_too_many_for_a_lower_bound(name):
    own, below = BOUNDS[name]

    def reach(win, spared, rules):
        return len(win.follow(win.cards - spared, rules)[0])

    wins = known_wins()
    assert any(reach(win, spared, own | below) < reach(win, spared, below) for spared in (1, 3) for win in wins)
