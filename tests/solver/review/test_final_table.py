import pytest

import solver
from solver.engines.budget import Budget
from solver.files.game_file import from_json
from solver.game.decks import built_in_decks
from solver.game.grid import cell_name
from tests.lost_games import fault
from tests.reference import rows


def reviewed(game):
    return solver.analyse(game, budget=Budget(positions=300_000)).to_json()


def test_a_table_alone_gets_its_worst_gaps_and_a_lesson():
    game = fault("table-alone")
    table, box, document = game.position.table, built_in_decks()["bandida"].cards, reviewed(game)
    fits = {
        cell_name(cell): sum(any(cell in place.cells for place in table.placements(card)) for card in box)
        for cell in table.open_cells
    }
    assert [gap["fits"] for gap in document["gaps"]] == sorted(fits.values())[:3]
    assert all(fits[gap["cell"]] == gap["fits"] and gap["cell"] in gap["text"] for gap in document["gaps"])
    assert document["lessons"] and document["rescue"]


def test_a_table_with_no_leftovers_is_rescued_with_the_rest_of_the_box():
    alone = {key: rows("final-tables")[0]["game"][key] for key in ("mode", "start", "table")}
    alone["box"] = "bandida-assumed"
    document = reviewed(alone | {"hands": [[]], "pile": []})
    assert document["rescue"] == reviewed(alone)["rescue"]
    assert len(document["rescue"]["take_back"]) < len(reviewed(rows("final-tables")[0])["rescue"]["take_back"])


def test_a_box_that_is_no_deck_is_refused_and_not_taken_for_the_cards_listed():
    with pytest.raises(solver.BandidaError, match="box must be one of"):
        solver.analyse(rows("final-tables")[0]["game"] | {"box": "bandidda"})


def test_only_a_small_rescue_leads():
    assert reviewed(rows("final-tables")[0])["headline"]["text"].startswith("Take back")
    last = from_json(rows("lost-games")[3])
    table = list(map(str, last.position.table.cards[1:]))
    far = {"mode": last.mode, "start": last.start, "table": table, "hands": [list(map(str, last.position.hands[0]))]}
    document = reviewed(far | {"pile": [str(card) for hand in last.position.hands[1:] for card in hand]})
    assert len(document["rescue"]["take_back"]) > 4 and "Take back" not in document["headline"]["text"]


def test_a_closed_table_is_won_unless_a_goal_card_is_missing():
    game = fault("closed-table")
    won, lost = reviewed(game), reviewed(game.to_json() | {"mode": "lovers"})
    assert (won["status"], won["ending"], won["headline"]["text"]) == ("won", None, "The game was won.")
    assert lost["ending"]["cause"] == "closed-early" and "without Bandido's card" in lost["headline"]["text"]
