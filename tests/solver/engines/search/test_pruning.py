"""Each pruning rule saves work and changes no answer, on games where its bound is tight."""

from functools import cache

import pytest

import solver
from solver.engines.budget import Budget
from solver.engines.search.pruning.switches import (
    ALL_RULES,
    BURIED_ORDER,
    OPEN_CELLS,
    RULES,
    SKETCH_FIRST,
    TRANSPOSITIONS,
)
from solver.files.game_file import from_json
from solver.game.position import Status
from solver.kernel.moves import REMOVE, VERB
from tests.reference import rows
from tests.small_positions import COUNT
from tests.solver.engines.search.searching import EVERY_TABLE, all_wins
from tests.solver.engines.search.tight_games import early_map, tight_game

PLAIN = OPEN_CELLS | TRANSPOSITIONS | BURIED_ORDER
EFFORT = 25_000


@cache
def judged():
    """Each game with the highest bound that the plain search can afford, and its answer there."""
    cases = []
    for seed in range(COUNT // 3):
        position, last = tight_game(seed).position, None
        for bound in range(1, 9) if position.status is Status.PLAYING else ():
            if not (wins := all_wins(position, bound, rules=PLAIN, most_positions=EFFORT)):
                break
            last = (seed, position, bound, wins)
            if wins.tables:
                break
        cases += [last] if last else []
    return cases


@cache
def with_all_rules():
    return [all_wins(position, bound) for _, position, bound, _ in judged()]


def test_all_rules_together_lose_no_win():
    assert sum(bool(wins.tables) for *_, wins in judged()) > len(judged()) // 5
    for (seed, position, bound, plain), pruned in zip(judged(), with_all_rules(), strict=True):
        assert pruned.tables.keys() == plain.tables.keys(), seed
        assert all_wins(position, bound, rules=ALL_RULES).shortest == plain.shortest, seed


@pytest.mark.parametrize("rule", [name for name in RULES if name != "half turn"])
def test_a_rule_saves_positions_and_changes_no_answer(rule):
    """A search that runs out of positions shows nothing, so nearly all must end, and many with a win."""
    saved = ended = won = 0
    for (seed, position, bound, _), pruned in zip(judged(), with_all_rules(), strict=True):
        if other := all_wins(position, bound, rules=EVERY_TABLE - RULES[rule], most_positions=2 * EFFORT):
            assert other.tables.keys() == pruned.tables.keys(), seed
            saved += other.positions > pruned.positions
            ended += 1
            won += bool(other.tables)
    assert ended > 0.7 * len(judged())
    assert won > len(judged()) // 6
    assert saved


@pytest.mark.parametrize("spoilers", [[], ["NSW-NES"], ["NSW-NES:map"], ["NSW-NES", "NSW-NES"]])
def test_a_map_that_clears_the_table(spoilers):
    """Cards that only open tunnels must be played first, and then the start card is closed in the fewest possible."""
    hands = [[card] for card in [*spoilers, "NS-NS:map"]]
    position = from_json({"hands": hands, "pile": ["N-N", "N-N", "W-x"] * 6}).position
    assert all_wins(position, len(spoilers) + 4).shortest == len(spoilers) + 4


def short_deals():
    deals = [row for row in rows("deals") if row["proven"] and row["best_known"] <= 5]
    return [(from_json(row["game"]), row["best_known"]) for row in deals]


def test_whole_deals_at_their_par():
    assert len(short_deals()) >= 5
    for game, par in short_deals()[:5]:
        wins = all_wins(game.position, par)
        assert wins.shortest == par
        assert wins.tables.keys() == all_wins(game.position, par, rules=PLAIN).tables.keys()


def test_the_half_turn_halves_the_search_of_the_symmetric_start_card_only():
    assert {game.start for game, _ in short_deals()} == {5, 6}
    for game, par in short_deals():
        whole, halved = all_wins(game.position, par), all_wins(game.position, par, rules=ALL_RULES)
        assert halved.shortest == par
        assert halved.positions < 0.8 * whole.positions if game.start == 6 else halved.tables == whole.tables


def test_the_sketch_loses_no_final_table_of_deals_with_an_early_map():
    """The hands are made of cards that close well, so that wins with the map are within a few cards."""
    with_map = 0
    for seed in range(COUNT // 7):
        position = early_map(seed).position
        for bound in range(5, 9):
            if not (plain := all_wins(position, bound, rules=EVERY_TABLE - SKETCH_FIRST, most_positions=6 * EFFORT)):
                break
            assert all_wins(position, bound).tables.keys() == plain.tables.keys(), seed
            assert all_wins(position, bound, rules=ALL_RULES).shortest == plain.shortest, seed
            with_map += any(move & VERB == REMOVE for line in plain.tables.values() for move in line)
            if plain.tables:
                break
    assert with_map > 1


def test_without_exchanges_a_deep_ladder_gives_its_bound_at_once():
    game = solver.deal(0, mode="escape", players=2, deck="bandida-assumed")  # no backpack in a hand
    ladder = next(card for card in game.pile if card.kind == "ladder")
    plain = [card for card in game.pile if card.kind == "plain"]
    game = from_json(game.to_json() | {"pile": list(map(str, [*plain[:30], ladder, *plain[30:]]))})
    result = solver.solve(game, shortest=True, without="exchange", engine="search", budget=Budget(positions=300_000))
    assert 32 <= result.at_least <= 33  # the ladder is drawn after 31 cards, and a turn of the other player follows
