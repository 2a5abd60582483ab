import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from puzzlegen.challenges import shipped
from puzzlegen.server.recorder.box import Box
from puzzlegen.server.recorder.files import record_of
from puzzlegen.server.recorder.view import view_of
from solver.files.deals import deal
from solver.files.deck_file import load_deck
from solver.files.game_file import from_json, load, loads
from solver.game.cards import Kind, parse_card
from solver.game.errors import BandidaError
from solver.game.position import Mode
from tests.puzzlegen.server.recorder.onlooker import BLANK, another_box, draws, played_at_random, record_of_play, step
from tests.reference import rows

DEALT = BLANK | {"hands": [["W-x", "W-x", "N-S"]]}
TABLE = BLANK | {"kind": "table"}
FAULTS = Path(__file__).parents[3] / "cases/faults"


def seen(record, stop=None):
    return json.loads(json.dumps(view_of(json.loads(json.dumps(record)), stop)))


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

    whole = saved(record | {"pile": [*seen(record)["pile"], *map(str, real.position.pile)]})
    if whole.pile_known:
        assert (whole.position.pile, whole.reshuffle_seed) == (real.position.pile, None)
    else:
        assert dealt.mode.goals and any(card.kind is Kind.ALARM5 for card in whole.pile)


def test_every_game_file_opens_and_saves_as_it_was():
    odd = {
        "mode": "catch",
        "hands": [["W-x:ladder"], []],
        "pile": ["N-N:map"] * 3,
        "reshuffle_seed": 2**64 - 1,
        "box": "cardboard",
    }
    ahead = {"hands": [["W-x"]], "pile": ["NS-E:alarm5", "N-N"], "rest_unknown": "bandida-assumed", "title": "Ours"}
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


def test_an_entered_pile_gives_an_ordinary_game_with_no_seed_and_no_move_changes_it():
    game = played_at_random(deal(3, players=2), 3)
    pile = game.to_json()["pile"]
    record = record_of_play(game) | {"pile": pile, "file": '{"reshuffle_seed": 0}'}
    assert saved(record) == replace(game, reshuffle_seed=None)
    assert [seen(record | {"pile": cards})["unknown"] for cards in (pile[:-2], pile)] == [2, 0]
    assert saved(record | {"pile": [*pile, "W-x"]}).pile == (*game.pile, parse_card("W-x"))
    for steps in (record["steps"][:2], record["steps"][1:], []):
        assert saved(record | {"steps": steps}).pile == game.pile
        assert record_of(saved(record | {"steps": steps, "pile": pile[:4]}))["pile"] == pile[:4]


def passing_the_shuffle():
    """A deal whose alarm5 meets the ladder after the first move, played with a shuffle that is not that of seed 0."""
    game = deal(5, mode="escape")
    first = [parse_card(card) for card in ("NW-S:alarm5", "W-x:ladder")]
    game = replace(game, pile=(*first, *(card for card in game.pile if card not in first)))
    assert len(game.pile) == 67
    return played_at_random(game, 4)


@pytest.mark.parametrize("typed", [False, True])
def test_a_whole_pile_is_not_shuffled_by_us_so_the_draws_after_the_shuffle_are_asked_for(typed):
    real = passing_the_shuffle()
    before = replace(real.after(0), reshuffle_seed=None)
    record = record_of(before) if typed else record_of_play(before) | {"pile": before.to_json()["pile"]}
    record |= {"steps": [step(move) for move in real.moves]}
    for card in [card for drawn in draws(real) for card in drawn][1:]:
        view = seen(record)
        assert view["stage"] == "draw"
        assert loads(view["file"]).reshuffle_seed is None
        record["pile"] = [*view["pile"], str(card)]
    game = saved(record)
    assert (game.position.hands, game.pile_known, game.reshuffle_seed) == (real.position.hands, False, None)
    assert seen(record)["unknown"] == len(real.position.pile)
    assert record_of(game)["pile"] == record["pile"]
    assert saved(record | {"steps": []}).pile == before.pile

    record["pile"] += map(str, real.position.pile)
    assert (seen(record)["unknown"], seen(record)["surprises"]) == (0, [])
    assert saved(record).position.pile == real.position.pile


def test_a_partly_entered_pile_is_saved_whole_though_alarm5_takes_some_of_it():
    pile = ["N-x", "NW-S:alarm5", "N-x", "S-x", "S-x", "NS-x", "NS-x", "SW-x", "NW-x"]
    game = saved(DEALT | {"pile": pile})
    assert list(map(str, game.pile)) == ["N-x", "NW-S:alarm5", "SW-x", "NW-x"]
    assert [seen(DEALT | {"pile": pile[:count]})["unknown"] for count in range(10)] == list(range(66, 56, -1))
    assert record_of(game)["pile"] == pile
    assert record_of(replace(game, pile=game.pile[:1]))["pile"] == ["N-x"]  # the file's own word comes first


def test_with_the_whole_deck_entered_a_slip_blames_one_card_and_names_the_one_that_is_missing():
    game, chance = deal(1, players=2), random.Random(1)
    for _ in range(40):
        pile = game.to_json()["pile"]
        place, wrong = chance.randrange(len(pile)), chance.choice(pile)
        if (right := pile[place]) != wrong and ":" not in right + wrong:
            pile[place] = wrong
            view = seen(record_of_play(game) | {"pile": pile})
            assert (view["surprises"], view["missing"]) == ([wrong], [right])
        pile[place] = wrong
        assert len(seen(record_of_play(game) | {"pile": pile})["surprises"]) <= 1


def test_a_forgotten_draw_lets_the_record_go_on_and_no_card_is_made_up_for_the_file():
    steps = [step("W-x 2,0 E", "N-N"), step("W-x 0,-1 N", "?"), step("N-S 1,1 E", "S-x")]
    view = seen(DEALT | {"steps": steps})
    assert (view["stage"], view["exact"], view["position"]["hands"]) == ("move", False, [["N-N", "?", "S-x"]])
    game = loads(view["file"])
    assert (len(game.moves), game.pile) == (1, (parse_card("N-N"),))
    assert record_of(game)["steps"] == steps


def test_a_closed_table_is_won_and_a_table_alone_stays_alone():
    closed = record_of(load(FAULTS / "closed-table.json"))
    assert seen(closed)["position"]["status"] == "won"
    assert "bandido" in seen(closed | {"mode": "lovers"})["position"]["ending"].lower()
    alone = load(FAULTS / "table-alone.json")
    assert (record := record_of(alone))["kind"] == "table"
    assert "pile" not in json.loads(seen(record)["file"])
    assert saved(record).position == alone.position


def test_it_asks_for_the_deal_then_a_move_then_the_draw():
    assert seen(BLANK | {"players": 2, "hands": [["W-x"] * 3, ["N-S"]]})["position"]["mover"] == 1
    records = BLANK, DEALT, DEALT | {"steps": [step("W-x 2,0 E")]}, DEALT | {"steps": [step("W-x 2,0 E", "N-N")]}
    views = list(map(seen, records))
    assert [view["stage"] for view in views] == ["deal", "move", "draw", "move"]
    assert [view["file"] and len(loads(view["file"]).moves) for view in views] == [None, 0, 0, 1]
    assert views[2]["position"]["table"] == ["W-x 2,0 E"]


def test_an_opened_file_asks_for_a_deleted_card_of_the_deal_and_for_a_further_hand():
    record = record_of(saved(DEALT | {"steps": [step("W-x 2,0 E", "N-N")]}))
    for change, seat in ({"hands": [["W-x", "W-x"]]}, 0), ({"players": 2}, 1):
        view = seen(record | change)
        assert (view["stage"], view["position"]["mover"]) == ("deal", seat)


def test_a_correction_keeps_the_later_moves():
    steps = [step("W-x 2,0 E", "N-N"), step("W-x 2,0 E", "S-x"), step("S-x 0,1 W", "N-x")]
    view = seen(DEALT | {"steps": steps})
    assert (view["stage"], len(view["played"]), view["fileMoves"]) == ("mend", 1, 1)
    assert "cell 2,0 is already covered" in view["fault"]
    steps[1]["move"] = "W-x 0,-1 N"
    assert len(saved(DEALT | {"steps": steps}).moves) == 3
    assert len(seen(DEALT | {"steps": steps}, stop=1)["position"]["table"]) == 1


def test_a_draw_that_the_rules_do_not_need_is_passed_over():
    record = BLANK | {
        "hands": [["NSW-E:backpack", "W-x", "N-S"]],
        "steps": [step("NSW-E:backpack 2,0 E", "N-N", "S-x")],
    }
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
    hands = [["NW-ES:dynamite", "NS-ES:dynamite", "W-x"]]
    view = seen(BLANK | {"hands": hands, "steps": [step("W-x 2,0 E", third)]})
    assert (view["surprises"], sum(view["deck"].values())) == ([third], size)
    assert len(loads(view["file"]).position.pile) == size - 4
    assert load_deck(json.loads(view["file"])).counts() == view["deck"]


def test_a_final_table_saves_with_its_whole_deck_once_it_is_joined():
    record = TABLE | {"table": ["W-x 4,0 E"], "pile": ["NW-S:alarm5"]}
    assert (seen(record)["file"], seen(record)["left"]["W-x"]) == (None, 2)
    document = json.loads(seen(record | {"table": ["W-x 4,0 E", "W-E 2,0 E"]})["file"])
    assert (len(document["table"]), document["pile"], "moves" in document) == (2, ["NW-S:alarm5"], False)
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
    assert (view["stage"], view["exact"]) == (stage, False)
    assert fault in view["fault"]


@pytest.mark.parametrize(
    ("change", "message"),
    [({"players": 5}, "from 1 to 4"), ({"deck": "some/file.json"}, "must be one of"), ({"steps": [7]}, "damaged")],
)
def test_a_damaged_record_is_refused(change, message):
    with pytest.raises(BandidaError, match=message):
        seen(BLANK | change)
