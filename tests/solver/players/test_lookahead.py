from collections import Counter

import numpy as np
import pytest

from solver import deal
from solver.engines.budget import Budget
from solver.files.game_file import from_json, load
from solver.game.cards import ALARMS, GOAL_KINDS
from solver.game.moves import Place
from solver.game.position import Decision
from solver.players import expert
from solver.players.lookahead import Lookahead
from solver.players.view import Hands, view_of
from tests.reference import CASES, rows
from tests.solver.players.twins import moments


@pytest.mark.parametrize("hands", Hands)
def test_the_candidates_are_legal_and_any_legal_move_has_a_value(hands):
    for game in moments(30):
        look, legal = Lookahead(view_of(game, hands)), game.legal_moves()
        assert look.values and set(look.values) <= set(map(look.listed, legal))
        assert list(look.values.values()) == sorted(look.values.values(), reverse=True)
        assert {move for move in legal if isinstance(move, Place)} <= set(look.values)
        for move in legal[:: 1 + len(legal) // 3]:
            value = look.play([move], 1, 0, Budget(), 0)[0, 0]
            assert 0 <= value <= 1 and value == pytest.approx(look.values.get(look.listed(move), value), abs=1e-5)


@pytest.mark.parametrize("how", [{}, {"horizon": 3}, {"ordinary": True}], ids=str)
def test_a_playout_depends_only_on_the_view_the_seed_and_its_number(how):
    view = view_of(deal(2, mode="escape", players=3), Hands.HIDDEN)
    look = Lookahead(view)
    moves = list(look.values)[:2]
    together = look.play(moves, 16, 1, Budget(), **how)
    assert np.array_equal(together[1:, 5:], Lookahead(view).play(moves[1:], range(5, 16), 1, Budget(), **how))
    assert not np.array_equal(together, look.play(moves, 16, 2, Budget(), **how))
    assert (set(together.flat) == {0, 1}) == ("horizon" not in how)


def test_an_imagined_deal_agrees_with_the_view():
    set_aside = 0
    for game in moments(16):
        view = view_of(game, Hands.HIDDEN)
        look, position = Lookahead(view), game.position
        look.play([None], 1, 0, Budget(), horizon=0)  # it stops before its first move
        state = look._worlds[1]["state"]
        cards = [None, *sorted({*view.unseen, *position.cards_left})]
        hands = [[cards[n] for n in state["hands"][seat, : len(hand)]] for seat, hand in enumerate(position.hands)]
        pile = [cards[n] for n in state["pile"][: state["pile_size"]]]
        held = [card for hand in hands for card in hand]
        assert hands[view.seat] == sorted(position.hands[view.seat]) and len(pile) == len(position.pile)
        assert not any(card.kind in ALARMS for card in held + pile[: view.exchanged])
        assert not Counter(held + pile) - Counter(view.unseen + view.position.cards_left)
        missing = Counter(view.unseen) - Counter(held + pile)
        assert not any(card.kind in GOAL_KINDS for card in missing)
        set_aside += bool(missing)
    assert set_aside


def test_playouts_see_planted_mistakes():
    gaps = []
    for row in rows("mistakes")[::4]:
        game = from_json(row)
        look = Lookahead(view_of(game.after(row["mistake"] - 1), Hands.OPEN))
        moves = [game.moves[row["mistake"] - 1], game.after(row["mistake"] - 1).play(row["better"]).moves[-1]]
        played, better = look.play(moves, 30, 0, Budget(), ordinary=True).mean(axis=1)
        gaps.append(better - played)
    assert min(gaps) > 0.1 and np.mean(gaps) > 0.35


def test_a_map_on_a_huge_table_keeps_to_its_budget():
    game = load(CASES / "faults" / "map-on-a-huge-table.json")
    view, budget = view_of(game, Hands.OPEN), Budget(positions=50_000)
    assert game.position.decision is Decision.MAP
    assert game.position.why_not(expert.expert_move(view, budget=budget)) is None
    assert 0 < budget.spent < 300_000
    assert Lookahead(view).play([None], 10, 0, budget).shape == (1, 0)


def test_a_move_that_trails_clearly_leaves_the_race():
    noise = np.random.default_rng(0).normal(0, 0.1, (3, 50))
    assert expert._survivors(np.array([0.3 + noise[0], 0.6 + noise[1], 0.59 + noise[2]]))[:2] in ([1, 2], [2, 1])
    assert expert._survivors(np.array([0.3 + noise[0], 0.6 + noise[1]])) == [1]
