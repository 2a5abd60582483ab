from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from solver.engines.budget import Budget
from solver.engines.order_free import OrderFreeProof
from solver.engines.order_free.closed_table import ClosedTable
from solver.engines.order_free.linear import SCALE, Relaxation
from solver.files.game_file import from_json
from solver.game.moves import Place
from solver.game.position import Status
from solver.reasons.supply import supply
from tests.reference import rows
from tests.remembering import remembered
from tests.small_positions import COUNT, small_positions

LOST = rows("lost-games")


def position(number, moves):
    return from_json(LOST[number - 1]).after(moves).position


def test_no_win_of_the_brute_force_is_refuted():
    """The limit is set to the shortest win, so a bound that is one card too high would show."""
    lost = refuted = 0
    for small in small_positions(COUNT // 3):
        tight = replace(small.game.position, max_cards=small.answer.shortest or small.game.max_cards)
        proof = OrderFreeProof(tight, reach=1 + small.seed % 3).go_on(Budget(), most_cases=6)
        assert not (proof and small.answer.shortest), small.seed
        lost += small.answer.shortest is None
        refuted += proof is not None
    assert refuted > lost / 5


@pytest.mark.parametrize("row", LOST[::3], ids=lambda row: row["id"])
def test_long_wins_are_not_refuted(row):
    won = from_json(row).after(row["winnable_after"]).play(*row["a_solution"])
    for early in list(won.positions())[-12::7]:
        assert OrderFreeProof(replace(early, max_cards=won.position.placed), reach=2).go_on(Budget(), 3) is None


def test_no_recorded_game_places_more_than_its_supply():
    tight = 0
    for row in rows("traces")[::4] + LOST[::4]:
        game = from_json(row)
        for recorded in filter(None, (game, remembered(game) and from_json(remembered(game)))):
            for number, early in enumerate(recorded.positions()):
                placed = Counter(move.card.in_hand for move in game.moves[number:] if isinstance(move, Place))
                if early.status is Status.PLAYING:
                    assert placed <= Counter(supply(early).cards)
                    assert placed.total() <= supply(early).placements, (row["id"], number)
                    tight += placed.total() == supply(early).placements
    assert tight > 100


def test_a_loss_is_proven_long_before_the_end():
    proof = OrderFreeProof(position(23, 34)).go_on(Budget(), most_cases=1)
    assert proof.verdict == "unsolvable"
    assert "cannot close every tunnel" in proof.reason
    assert proof.culprits and set(proof.culprits) <= set(position(23, 34).table.open_cells)


def test_a_loss_is_proven_with_a_map_still_to_come():
    assert any(card.kind == "map" for card in position(9, 50).cards_left)
    assert OrderFreeProof(position(9, 50)).go_on(Budget(), most_cases=1)


def test_splitting_into_cases_proves_more_and_can_be_resumed():
    proof = OrderFreeProof(position(6, 45))
    assert proof.go_on(Budget(), most_cases=1) is None
    assert proof.go_on(Budget(positions=0)) is None
    assert "at least 18 more cards to close every tunnel, and at most 17" in proof.go_on(Budget(), 100).reason


def test_the_proof_covers_a_pile_of_unknown_order():
    game = from_json(remembered(from_json(LOST[2]).after(60)))
    assert not game.pile_known
    assert OrderFreeProof(game.position).go_on(Budget(), most_cases=1)


def test_no_prices_make_the_bound_wrong():
    won = from_json(LOST[6]).after(LOST[6]["winnable_after"]).play(*LOST[6]["a_solution"])
    early = list(won.positions())[-5]
    program = ClosedTable(early, early.cards_left, 3).program
    relaxation = Relaxation(program)
    best, _ = relaxation.solve(Budget())
    assert 0 < best.at_least <= won.position.placed - early.placed
    for scale in (0.001, 1, np.nan):
        prices = np.random.default_rng(1).normal(size=len(program.need)) * scale
        assert relaxation.bound(prices).floor <= best.floor + SCALE // 100
