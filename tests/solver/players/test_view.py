from collections import Counter
from dataclasses import replace

import pytest

from solver.files.game_file import from_json
from solver.game.cards import parse_card
from solver.game.position import ALARM5_CARDS, Status
from solver.game.unseen import UNKNOWN
from solver.players.view import Hands, view_of, views
from tests.reference import rows
from tests.solver.players.twins import moments, twin

ONE_EXIT = ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S"]  # only 2,0 is open
MISFIT = "x-x"


@pytest.mark.parametrize("hands", Hands)
def test_a_view_agrees_with_the_true_game(hands):
    known_under = 0
    for row in rows("traces")[::6]:
        game = from_json(row)
        alarms = sum(card.kind == "alarm5" for card in game.pile)
        for view, position in zip(views(game, hands), game.positions(), strict=True):
            if position.status is Status.PLAYING:
                shown = Counter(view.position.cards_left)
                assert not Counter(position.cards_left) - shown - Counter(view.unseen)
                assert 0 <= len(view.unseen) - shown[UNKNOWN] <= ALARM5_CARDS * alarms
                assert all(
                    ours in (UNKNOWN, true) for ours, true in zip(view.position.pile, position.pile, strict=True)
                )
                known_under += sum(card is not UNKNOWN for card in view.position.pile)
    assert known_under


@pytest.mark.parametrize("hands", Hands)
def test_a_view_does_not_change_with_what_was_not_seen(hands):
    compared = partners_differ = after_alarm5 = 0
    for number, game in enumerate(moments(8)):
        if other := twin(game, hands, number):
            view = view_of(game, hands)
            assert view_of(other, hands) == view
            compared += other.position.pile != game.position.pile
            partners_differ += other.position.hands != game.position.hands
            after_alarm5 += len(view.unseen) > view.position.cards_left.count(UNKNOWN)
    assert compared > 50 and after_alarm5 > 5
    assert bool(partners_differ) == (hands is Hands.HIDDEN)


def test_only_those_who_saw_an_exchange_know_what_went_under():
    document = {"table": ONE_EXIT, "hands": [[MISFIT], ["W-E"]], "pile": [MISFIT, "N-S", "N-N", "N-E", "S-E", "W-x"]}
    game = from_json(document).play(f"exchange {MISFIT}")
    bottom = {(hands, seat): views(game, hands, seat)[-1].position.pile[-1] for hands in Hands for seat in (0, 1)}
    assert bottom.pop((Hands.HIDDEN, 1)) is UNKNOWN
    assert set(bottom.values()) == {parse_card(MISFIT)}


@pytest.mark.parametrize("hands", Hands)
def test_a_remembered_game_does_not_show_its_later_draws(hands):
    remembered = [game for game in map(from_json, rows("mistakes")) if not game.pile_known]
    for game in remembered[:4]:
        assert view_of(game.after(0), hands) == view_of(replace(game, pile=(), moves=()), hands)
    assert remembered
