import random
from dataclasses import replace

import numpy as np
import pytest

from solver import deal
from solver.analysis.hints import hint
from solver.analysis.review import analyse
from solver.core.budget import Budget
from solver.game.file import from_json
from solver.game.moves import Exchange
from solver.game.position import Status
from solver.analysis import repair_features as features
from solver.analysis.repair_evaluation import new_judge
from solver.players.odds import Odds, exchanged_counts, gap_interval
from solver.players.old_playouts import Player
from tests.lost_games import HOLE, whole
from tests.reference import rows


def reordered(position, seed):
    return replace(position, pile=tuple(random.Random(seed).sample(position.pile, len(position.pile))))


def test_the_fair_move_does_not_change_when_the_unseen_cards_are_reordered():
    decisions = set()
    for row in rows("traces")[::12] + rows("lost-games")[::8]:
        for number, position in enumerate(from_json(row).positions()):
            if position.status is Status.PLAYING and (number % 5 == 0 or position.decision != "turn"):
                ours, theirs = Odds(position), Odds(reordered(position, number))
                assert list(ours.values.items()) == list(theirs.values.items())
                assert ours.choice(number) == theirs.choice(number)
                assert ours.choice(number) in position.legal_moves()
                decisions.add(position.decision)
    assert len(decisions) == 6


def test_a_fair_hint_gives_nothing_of_the_pile_away():
    game = deal(5, players=2, deck="bandido-mini")
    other = replace(game, pile=reordered(game.position, 1).pile)
    first, second = (hint(each, Budget(positions=500_000), fair=True) for each in (game, other))
    assert first == second
    assert first.chance.games and not first.proven


def test_the_fair_player_beats_the_others():
    wins = dict.fromkeys(Player, 0)
    for seed in range(60):
        odds = Odds(deal(seed, mode=("catch", "escape", "lovers")[seed % 3], players=1 + seed % 4).opening)
        for player in Player:
            wins[player] += odds.play_as_dealt(player, seed)
    assert wins[Player.RANDOM] < wins[Player.GREEDY] < wins[Player.FAIR] - 15


def test_there_is_a_weight_for_each_feature():
    assert np.count_nonzero(new_judge()["weights"]) > features.FEATURES / 2


@pytest.mark.parametrize("game", [from_json(HOLE), whole(HOLE)], ids=["remembered", "whole"])
def test_only_a_clear_gap_is_blamed(game):
    fair = analyse(game, Budget(positions=8_000_000), fair=True).to_json()["fair"]
    assert "sees all hands" in fair["method"]
    assert [each["number"] for each in fair["moves"] if each["blamed"]] == [4]
    (fatal,) = (each for each in fair["moves"] if each["number"] == 4)
    assert (fatal["played"]["estimate"], fatal["best_other"]["estimate"]) == (0, 1)
    assert fair["at_start"]["interval"][0] < fair["at_start"]["estimate"] < fair["at_start"]["interval"][1]


def test_the_interval_of_a_gap_covers_the_truth():
    dice = np.random.default_rng(1)
    intervals = [gap_interval(dice.random(200) < 0.3, dice.random(200) < 0.4) for _ in range(500)]
    assert 0.92 < np.mean([low <= 0.1 <= high for low, high in intervals]) < 0.98


def test_exchanged_cards_are_known_to_lie_at_the_bottom():
    known = 0
    for row in rows("traces")[::5]:
        game = from_json(row)
        positions, under = list(game.positions()), ()
        counts = list(exchanged_counts(positions, game.moves))
        for move, position, count in zip(game.moves, positions[1:], counts[1:], strict=True):
            under += move.cards if isinstance(move, Exchange) else ()
            assert position.pile[len(position.pile) - count :] == under[len(under) - count :]
            known += count
    assert known
