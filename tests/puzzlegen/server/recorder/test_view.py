import json
from collections import Counter
from dataclasses import replace

import pytest

from puzzlegen.challenges import shipped
from puzzlegen.server.recorder.box import Box
from puzzlegen.server.recorder.record import Record, record_of
from puzzlegen.server.recorder.view import view_of
from solver.files.deals import deal
from solver.files.deck_file import load_deck
from solver.files.game_file import from_json, loads
from solver.game.cards import Kind, parse_card
from solver.game.errors import BandidaError
from solver.game.position import Mode
from tests.puzzlegen.server.recorder.onlooker import BLANK, another_box, draws, played_at_random, record_of_play, step
from tests.reference import rows

DEALT = BLANK | {"hands": [["W-x", "W-x", "N-S"]]}
TABLE = BLANK | {"kind": "table", "whole": True}


def seen(record, stop=None):
    return json.loads(json.dumps(view_of(Record.from_json(json.loads(json.dumps(record))), stop)))


def saved(record):
    return loads(seen(record)["file"])


@pytest.mark.parametrize("seed", range(9))
def test_a_real_game_with_any_box_is_recorded_as_it_went(seed):
    rule = ["exchange_whole_hand"] if seed % 2 else []
    dealt = deal(seed, mode=list(Mode)[seed % 3], players=1 + seed % 4, deck=another_box(seed), rule=rule)
    real = played_at_random(dealt, 45)
    record = record_of_play(real)
    recorded = saved(record)
    assert (recorded.moves, recorded.position.hands, recorded.rules) == (real.moves, real.position.hands, real.rules)
    assert len(recorded.position.pile) == len(real.position.pile)
    assert saved(record_of(recorded)) == recorded

    whole = saved(record | {"pile": list(map(str, real.position.pile))})
    if whole.pile_known:
        assert whole.position.pile == real.position.pile
    else:
        assert dealt.mode.goals and any(card.kind is Kind.ALARM5 for card in whole.pile)


def test_every_game_file_opens_and_saves_as_it_was():
    odd = {"hands": [["W-x:ladder"], []], "pile": ["N-N:map"] * 3, "reshuffle_seed": 2**64 - 1, "box": "cardboard"}
    ahead = {"hands": [["W-x"]], "pile": ["NS-E:alarm5", "N-N"], "rest_unknown": "bandida", "title": "Ours"}
    documents = [odd, ahead, *rows("traces")[::12], *rows("verdicts")[::12], rows("lost-games")[0]]
    documents += [pack.challenges[0].to_json() for pack in shipped.PACKS]
    for game in map(from_json, documents):
        again = saved(record_of(game))
        assert replace(again, extra=game.extra) == game
        assert game.extra.items() <= again.extra.items()


def test_a_whole_pile_says_where_each_drawn_card_lies():
    game = played_at_random(deal(4, players=2), 40)
    played = seen(record_of(game))["played"]
    assert [each["draws"] for each in played] == [list(map(str, drawn)) for drawn in draws(game)]
    places = [place for each in played for place in each["places"]]
    assert [str(game.pile[place]) for place in places] == [card for each in played for card in each["draws"]]
    assert places == sorted(set(places))


def test_an_entered_pile_gives_an_ordinary_game_and_then_draws_itself():
    game = deal(3, players=2)
    pile, move = game.to_json()["pile"], game.legal_moves()[0]
    record = record_of_play(game) | {"pile": pile}
    assert saved(record) == replace(game, reshuffle_seed=0)
    assert [seen(record | {"pile": cards})["unknown"] for cards in (pile[2:], pile, [*pile, "W-x"])] == [2, 0, -1]
    view = seen(record | {"steps": [{"move": str(move), "draws": None}]})
    assert (view["played"][0]["draws"], view["pile"]) == (pile[:1], pile[1:])
    assert loads(view["file"]).position.hands == game.play(move).position.hands


def test_it_asks_for_the_deal_then_a_move_then_the_draw():
    assert seen(BLANK | {"players": 2, "hands": [["W-x"] * 3, ["N-S"]]})["position"]["mover"] == 1
    records = BLANK, DEALT, DEALT | {"steps": [step("W-x 2,0 E")]}, DEALT | {"steps": [step("W-x 2,0 E", "N-N")]}
    views = list(map(seen, records))
    assert [view["stage"] for view in views] == ["deal", "move", "draw", "move"]
    assert [view["file"] is not None for view in views] == [False, True, False, True]
    assert views[2]["position"]["table"] == ["W-x 2,0 E"]


def test_an_opened_file_asks_for_a_deleted_card_of_the_deal_and_for_a_further_hand():
    record = record_of(saved(DEALT | {"steps": [step("W-x 2,0 E", "N-N")]}))
    for change, seat in ({"hands": [["W-x", "W-x"]]}, 0), ({"players": 2}, 1):
        view = seen(record | change)
        assert (view["stage"], view["position"]["mover"]) == ("deal", seat)


def test_a_correction_keeps_the_later_moves():
    steps = [step("W-x 2,0 E", "N-N"), step("W-x 2,0 E", "S-x"), step("S-x 0,1 W", "N-x")]
    view = seen(DEALT | {"steps": steps})
    assert (view["stage"], len(view["played"]), view["file"]) == ("mend", 1, None)
    assert "cell 2,0 is already covered" in view["fault"]
    steps[1]["move"] = "W-x 0,-1 N"
    assert len(saved(DEALT | {"steps": steps}).moves) == 3
    assert len(seen(DEALT | {"steps": steps}, stop=1)["position"]["table"]) == 1


def test_a_draw_that_the_rules_do_not_need_is_passed_over():
    record = BLANK | {"hands": [["SW-S:backpack", "W-x", "N-S"]], "steps": [step("SW-S:backpack 2,0 E", "N-N", "S-x")]}
    assert seen(record)["played"][0]["draws"] == ["N-N"]
    assert seen(record | {"rules": {"objects_at_once": True}})["played"][0]["draws"] == ["N-N", "S-x"]


def test_another_box_keeps_the_shapes_and_the_objects_of_the_deck():
    deck = load_deck()
    box = Box(deck, Mode.LOVERS, [])
    box.see(parse_card("N-N:map"))
    corrected = load_deck(box.counts()).cards
    assert parse_card("N-N:map") in corrected
    for part in (slice(0, 2), 2):
        assert Counter(card[part] for card in corrected) == Counter(card[part] for card in deck.cards)


@pytest.mark.parametrize(("third", "size"), [("N-N:dynamite", 69), ("NSW-NES:dynamite", 70)])
def test_a_third_dynamite_joins_the_deck(third, size):
    hands = [["NW-N:dynamite", "N-S:dynamite", "W-x"]]
    view = seen(BLANK | {"hands": hands, "steps": [step("W-x 2,0 E", third)]})
    assert (view["surprises"], sum(view["deck"].values())) == ([third], size)
    assert len(loads(view["file"]).position.pile) == view["position"]["pile"] == size - 4
    assert load_deck(json.loads(view["file"])).counts() == view["deck"]


def test_a_final_table_saves_with_its_whole_deck_once_it_is_joined():
    record = TABLE | {"table": ["W-x 4,0 E"], "pile": ["NS-E:alarm5"]}
    assert (seen(record)["file"], seen(record)["left"]["W-x"]) == (None, 2)
    document = json.loads(seen(record | {"table": ["W-x 4,0 E", "W-E 2,0 E"]})["file"])
    assert (len(document["table"]), document["pile"], "moves" in document) == (2, ["NS-E:alarm5"], False)
    assert load_deck(document).cards == load_deck().cards
    assert record_of(from_json(document))["kind"] == "table"


def test_a_hopeless_game_is_given_its_plain_cause():
    table = ["NSW-N 2,0 E"]
    record = record_of(from_json({"table": table, "hands": [["W-x", "W-x"]], "pile": ["W-x"], "max_cards": 2}))
    assert "need a card each" in seen(record)["hopeless"]["text"]
    assert seen(DEALT)["hopeless"] is None


@pytest.mark.parametrize(
    ("change", "stage", "fault"),
    [
        ({"hands": [["W-x:ladder"]]}, "set-up", "the ladder is not in the game in the mode catch"),
        ({"steps": [step("W-x 2,0 E", "W-x:ladder")]}, "mend", "the ladder is not in the game"),
        ({"hands": [["NS-E:alarm5"]]}, "set-up", "an alarm can only be in the pile"),
    ],
)
def test_what_cannot_be_is_shown_as_a_fault_so_that_it_can_be_mended(change, stage, fault):
    view = seen(DEALT | change)
    assert (view["stage"], view["file"]) == (stage, None)
    assert fault in view["fault"]


@pytest.mark.parametrize(
    ("change", "message"),
    [({"players": 5}, "from 1 to 4"), ({"deck": "some/file.json"}, "must be one of"), ({"steps": [7]}, "damaged")],
)
def test_a_damaged_record_is_refused(change, message):
    with pytest.raises(BandidaError, match=message):
        seen(BLANK | change)
