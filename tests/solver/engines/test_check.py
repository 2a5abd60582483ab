import json
import subprocess
import sys

from solver.engines.check import check
from solver.files.game_file import from_json
from solver.game.position import Status
from solver.reasons.obstacles import hopeless
from tests.reference import CASES, rows

DEAD_HOLE = CASES / "faults" / "dead-hole.json"


def test_the_layout_gives_each_card_with_its_cells_and_their_mouths():
    document = check({"hands": [["NW-x", "W-E"]], "pile": ["W-E"] * 9, "moves": ["NW-x 0,1 S"]}).to_json()
    start, card = document["layout"]
    assert start["kind"] == "start"
    assert start["cells"] == [{"x": 0, "y": 0, "mouths": "NS"}, {"x": 1, "y": 0, "mouths": "NES"}]
    assert (card["card"], card["placement"]) == ("NW-x", "NW-x 0,1 S")
    assert card["cells"] == [{"x": 0, "y": 1, "mouths": "NE"}, {"x": 0, "y": 2, "mouths": ""}]
    assert {(cell["x"], cell["y"]): cell["mouths"] for cell in document["open_cells"]} == {
        (0, -1): "S",
        (1, -1): "S",
        (1, 1): "NW",
        (2, 0): "W",
    }


def test_a_hopeless_game_is_told_its_cause_without_loading_an_engine():
    program = (
        "import sys; from puzzlegen.cli.dispatch import run; run(sys.argv[1:]);"
        "sys.exit(any(name in sys.modules for name in ('numba', 'ortools')))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "check", DEAD_HOLE, "--json"], capture_output=True, check=True
    )
    document = json.loads(done.stdout)
    assert (document["status"], document["hopeless"]["cause"]) == ("playing", "hole")
    assert document["hopeless"]["culprits"] == ["1,1"]


def test_no_position_on_the_way_to_a_win_is_hopeless():
    for row in (row for row in rows("verdicts") if row["shortest"]):
        for position in from_json(row).play(*row["a_solution"]).positions():
            if position.status is Status.PLAYING:
                assert hopeless(position) is hopeless(position, pile_seen=False) is None, row["id"]


def test_a_hidden_pile_is_not_given_away():
    """Only the last card fits at 1,1, and alarm5 will take it."""
    game = {"hands": [["W-x"] * 3], "pile": ["W-E:alarm5", *["W-E"] * 4, "NW-x"], "table": ["NW-x 0,1 S"]}
    position = from_json(game | {"rules": {"play_out_hands": True}}).position
    assert hopeless(position).cells == ((1, 1),)
    assert hopeless(position, pile_seen=False) is None


def test_an_odd_number_of_tunnels_cannot_be_closed_with_even_cards():
    game = json.loads((CASES / "faults" / "odd-tunnels.json").read_text())
    assert check(game).to_json()["hopeless"]["cause"] == "parity"
    assert check(game | {"pile": ["W-E:map", *game["pile"]]}).hopeless.cause == "parity"
    assert check(game | {"pile": ["W-x", *game["pile"]]}).hopeless is None
    assert check(game | {"start": 6}).hopeless is None
