"""Each ruling of docs/rules.md, and each reason for which a move is refused."""

import pytest

from solver.files.game_file import from_json
from solver.game import tunnels
from solver.game.cards import parse_card
from solver.game.errors import IllegalMoveError
from solver.game.position import Decision, Status, pile_after_alarm5
from solver.game.splitmix import SplitMix64

# Dead ends on the start card's north and south exits, which leaves only the tunnel into 2,0.
ONE_EXIT = ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S"]
NO_FIT = "x-x"  # it has no mouth
PLENTY = ["W-E"] * 12


def game(*hands, pile=PLENTY, table=ONE_EXIT, **keys):
    return from_json({"hands": hands, "pile": pile, "table": table, "mode": "catch", **keys})


def names(things):
    return list(map(str, things))


def straight(number):
    """The straight tunnel that is the `number`th card east of the start card."""
    return f"W-E {2 * number},0 E"


def test_closing_the_last_tunnel_wins_before_the_cards_effect():
    end = game(["W-x:map"]).play("W-x:map 2,0 E").position
    assert (end.status, end.placed, end.legal_moves()) == (Status.WON, 1, [])


@pytest.mark.parametrize(("mode", "status"), [("catch", "won"), ("escape", "won"), ("lovers", "lost")])
def test_the_goal_cards_must_be_on_the_table(mode, status):
    assert game(["W-x:ladder"], mode=mode).play("W-x:ladder 2,0 E").position.status == status


def test_a_goal_card_must_be_placed_if_nothing_else_fits():
    assert {move.card for move in game(["W-x:ladder", NO_FIT], mode="escape").legal_moves()} == {
        parse_card("W-x:ladder")
    }


def test_bandido_shows_either_side():
    assert {str(move.card) for move in game(["NSW-NES:bandido"]).legal_moves()} == {"NSW-NES:bandido", "NS-NES:bandido"}


def test_a_table_that_starts_closed_has_ended():
    assert game(["W-x"], table=[*ONE_EXIT, "W-x:ladder 2,0 E"], mode="escape").position.status is Status.WON
    end = game(["W-x"], table=[*ONE_EXIT, "W-x 2,0 E"], mode="escape").position
    assert (end.status, end.ending) == (Status.LOST, "every tunnel was closed without the ladder card")


def test_moves_that_pass_a_shuffle_with_no_seed_replay_with_seed_0():
    typed = game(["W-E"], pile=["x-x:alarm5", "W-x:ladder", *PLENTY], mode="escape")
    assert "reshuffle_seed" not in typed.to_json()
    assert typed.position.play(straight(1)).order_made_up
    assert typed.play(straight(1)).to_json()["reshuffle_seed"] == 0


def test_lost_when_no_card_anywhere_fits():
    assert game([NO_FIT], pile=[NO_FIT]).position.ending == "no card in any hand or in the pile can be placed"


@pytest.mark.parametrize(("play_out", "status"), [(False, "lost"), (True, "playing")])
def test_a_turn_that_ends_with_the_pile_empty(play_out, status):
    after = game(["W-E"], pile=["W-x"], rules={"play_out_hands": play_out}).play(straight(1))
    assert after.position.status == status


@pytest.mark.parametrize(("last", "status"), [("W-x", "won"), ("W-E", "lost")])
def test_the_last_card_of_max_cards_may_still_win(last, status):
    assert game(["W-E", last], max_cards=2).play(straight(1), f"{last} 4,0 E").position.status == status


def test_an_exchange_puts_the_last_card_named_at_the_bottom():
    after = game([NO_FIT, "x-x:bottle"], pile=["W-x", "W-E", "N-S"]).play(f"exchange x-x:bottle {NO_FIT}").position
    assert names(after.pile) == ["N-S", "x-x:bottle", NO_FIT]
    assert after.decision is Decision.AFTER_EXCHANGE
    assert "pass" in names(after.legal_moves())


def test_exchange_whole_hand_leaves_only_the_order_to_choose():
    stuck = game([NO_FIT, NO_FIT, "x-x:bottle"], rules={"exchange_whole_hand": True})
    orders = ["x-x x-x x-x:bottle", "x-x x-x:bottle x-x", "x-x:bottle x-x x-x"]
    assert sorted(names(stuck.legal_moves())) == [f"exchange {order}" for order in orders]
    with pytest.raises(IllegalMoveError, match="must exchange all 3 cards"):
        stuck.play("exchange x-x x-x:bottle")
    assert names(stuck.play(f"exchange {orders[2]}").position.pile[-3:]) == orders[2].split()


@pytest.mark.parametrize(("hand", "pile"), [([], ["W-x"]), ([NO_FIT], [])])
def test_exchange_whole_hand_needs_a_hand_and_a_pile(hand, pile):
    assert names(game(hand, ["W-x"], pile=pile, rules={"exchange_whole_hand": True}).legal_moves()) == ["pass"]


def test_dynamite_places_another_card_before_drawing():
    after = game(["W-E:dynamite", "W-x"], ["W-E"]).play("W-E:dynamite 2,0 E").position
    assert (after.decision, after.mover, names(after.playable)) == (Decision.DYNAMITE, 0, ["W-x"])


def test_dynamite_is_skipped_if_no_card_fits():
    after = game(["W-E:dynamite", NO_FIT], ["W-E"]).play("W-E:dynamite 2,0 E").position
    assert (after.decision, after.mover) == (Decision.TURN, 1)


@pytest.mark.parametrize(("at_once", "sizes"), [(False, [3, 4]), (True, [4, 4])])
def test_when_a_backpack_takes_hold(at_once, sizes):
    played = game(["W-E:backpack"], rules={"objects_at_once": at_once}).play("W-E:backpack 2,0 E", straight(2))
    assert [len(position.hands[0]) for position in played.positions()][1:] == sizes


def test_a_shovel_stops_the_draws_until_the_hand_is_empty_also_after_dynamite():
    played = game(["W-E:shovel", "W-E:dynamite", "W-E"])
    played = played.play("W-E:shovel 2,0 E", "W-E:dynamite 4,0 E", straight(3), straight(4))
    assert [len(position.hands[0]) for position in played.positions()] == [3, 3, 2, 1, 3]


def test_a_map_may_remove_itself_and_a_goal_card_but_the_count_stays():
    table = [*ONE_EXIT[:3], "W-x:ladder 1,1 S"]
    after = game(["W-E:map"], table=table).play("W-E:map 2,0 E", "remove 3,0 1,2 0,-1").position
    assert (names(after.table.cards[1:]), after.placed) == (["W-x 1,-1 N", "W-x 0,1 S"], 1)


def test_a_map_removes_all_when_fewer_than_three_lie_there():
    assert names(game(["W-E:map"], table=[]).play("W-E:map 2,0 E").legal_moves()) == ["remove 2,0"]


def test_alarm1_lowers_every_limit_and_all_discard_from_the_drawer_on():
    played = game(["W-E"] * 3, ["W-E", "W-E", "N-S"], [], pile=["W-E", "W-E:alarm1", *PLENTY])
    played = played.play(straight(1), straight(2), "W-E:alarm1 6,0 E", "discard N-S", "discard W-E")
    assert [position.mover for position in played.positions()] == [0, 1, 1, 1, 0, 2]
    assert [len(hand) for hand in played.position.hands] == [2, 2, 0]


def test_a_limit_never_drops_below_one():
    after = game(["W-E"], pile=["x-x:alarm1"] * 4 + PLENTY).play(straight(1)).position
    assert (after.players[0].limit, len(after.hands[0])) == (1, 1)


def test_an_alarm_that_fits_nowhere_is_set_aside_and_still_takes_effect():
    after = game(["W-E"] * 3, pile=["x-x:alarm5", *["N-S"] * 5, "W-x", "N-N"]).play(straight(1)).position
    assert (after.placed, names(after.hands[0]), names(after.pile)) == (1, ["W-E", "W-E", "W-x"], ["N-N"])


def test_alarm5_spares_a_goal_card_and_then_shuffles():
    pile = tuple(map(parse_card, ["W-E", "W-x:ladder", *["W-E"] * 4, "N-S", "N-N", "S-x"]))
    expected = [pile[1], *pile[6:]]
    random = SplitMix64(7)
    for i in (3, 2, 1):
        j = random.next() % (i + 1)
        expected[i], expected[j] = expected[j], expected[i]
    assert pile_after_alarm5(pile, 7) == tuple(expected) != (pile[1], *pile[6:])


def test_loops_are_counted():
    assert tunnels.loops(game(["W-x"]).position.table) == 0
    assert tunnels.loops(game(["W-x"], table=["N-N 0,1 E", "S-S 0,-1 E"]).position.table) == 2


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["N-S 2,0 E"], r"N-S is not in the hand of player 1 \(W-E, W-E:map, N-x\)"),
        (["W-E 1,0 E"], "cell 1,0 is already covered"),
        (["N-x 2,0 E"], "its wall on the west edge of 2,0 meets a mouth at 1,0. Nearest legal placements: N-x 2,0"),
        (["W-E 2,1 E"], "its mouth on the west edge of 2,1 meets a wall at 1,1"),
        (["W-E 7,7 E"], "none of its mouths meets a mouth"),
        (["pass"], "player 1 must place a card"),
        (["exchange W-E"], "player 1 must place a card"),
        (["discard W-E"], "only after alarm1"),
        (["remove 0,1"], "only right after a map"),
        (["W-E:map 2,0 E", straight(2)], "must first remove"),
        (["W-E:map 2,0 E", "remove 0,1 1,1"], "exactly 3 here, not 2"),
        (["W-E:map 2,0 E", "remove 0,1 0,2 1,1"], "the same card twice"),
        (["W-E:map 2,0 E", "remove 0,0 0,1 1,1"], "the start card cannot be removed"),
        (["W-E:map 2,0 E", "remove 9,9 0,1 1,1"], "no card lies on 9,9"),
        ([straight(1), "W-E:map 4,0 E", "remove 2,0 0,1 1,1"], "would cut W-E:map 4,0 E off"),
        (["N-x 2,0 N", "pass"], "the game is already won"),
    ],
)
def test_an_illegal_move_is_named_with_its_reason(moves, reason):
    with pytest.raises(IllegalMoveError, match=f'^move {len(moves)}, "{moves[-1]}", is illegal: .*{reason}'):
        game(["W-E", "W-E:map", "N-x"]).play(*moves)


def test_a_stuck_player_may_not_pass():
    with pytest.raises(IllegalMoveError, match="they must exchange"):
        game([NO_FIT]).play("pass")


def test_playing_leaves_the_game_as_it_was():
    before = game(["W-E"])
    before.play(straight(1))
    assert (before.moves, before.position.placed, names(before.position.hands[0])) == ((), 0, ["W-E"])
