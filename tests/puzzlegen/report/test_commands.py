import signal
from dataclasses import replace

import pytest

from solver.analysis.loading import prepare
from tests.command_line import finish, start
from tests.lost_games import HOLE, whole
from tests.reference import rows

GAME = whole(HOLE)
PATIENT = "--time-limit", 600, "--jobs", 1


def words(outcome):
    assert outcome.status == 0, outcome.err
    return " ".join(outcome.out.split())


def test_the_report_names_the_move_and_shows_the_cause(bandida, saved):
    text = words(bandida("analyse", saved(GAME), "--course", *PATIENT))
    assert text.startswith('Move 4 lost the game. Player 2 played "SW-x 2,0 S". It left a tunnel running into 1,1')
    assert '"SW-x 2,0 E" would have kept the win' in text
    assert text.count("[X]") == 2
    assert "4 2 3 lost SW-x 2,0 S ??" in text


@pytest.mark.parametrize(
    ("game", "headline"),
    [
        (GAME.after(3), "The game can still be won."),
        (GAME.after(3).play("SW-x 2,0 E", "NS-N 1,1 E"), "The game was won, with 5 cards."),
        (replace(GAME, max_cards=2).after(2), "This deal could never be won."),
    ],
)
def test_games_without_a_losing_move(bandida, saved, tmp_path, game, headline):
    assert words(bandida("analyse", saved(game), "--html", tmp_path / "a.html", *PATIENT)).startswith(headline)
    assert f"<h1>{headline}</h1>" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_no_time_claims_nothing(bandida, saved):
    text = words(bandida("analyse", saved(rows("lost-games")[0]), "--fair", "--time-limit", 0))
    assert "not a proof" in text and "no time left to estimate" in text


def test_a_batch_goes_on_past_an_illegal_move(bandida, saved):
    slip = HOLE | {"moves": [*HOLE["moves"][:3], "SW-x 2,0 N"]}
    outcome = bandida("analyse", saved(slip, GAME), "--json", *PATIENT)
    refused, reviewed = outcome.documents
    assert outcome.status == 2
    assert 'move 4, "SW-x 2,0 N", is illegal: its wall on the west edge of 2,0 meets a mouth' in refused["error"]
    assert "Nearest legal placements: SW-x 2,0 E" in refused["error"]
    assert reviewed["losing_move"] == 4


def test_a_move_after_the_end_is_not_dropped(bandida, saved):
    outcome = bandida("analyse", saved(GAME.to_json() | {"max_cards": 5}))
    assert outcome.status == 2 and "move 6" in outcome.err


def test_the_page_replaces_no_file_unasked(bandida, saved, tmp_path):
    (page := tmp_path / "mine.html").write_text("mine")
    assert bandida("analyse", saved(GAME), "--html", page).status == 2
    assert bandida("analyse", saved(GAME, GAME), "--html", tmp_path / "two.html").status == 2
    assert page.read_text() == "mine"


def test_hints_come_in_steps(bandida, saved):
    path = saved(GAME.after(3))
    texts = [words(bandida("hint", path, "--step", step, *PATIENT)) for step in range(3)]
    assert all("can still be won" in text for text in texts)
    assert [("SW-x" in text, "2,0" in text) for text in texts] == [(False, False), (True, False), (True, True)]
    assert bandida("hint", path, "--json", *PATIENT).document["move"] == "SW-x 2,0 E"


def test_ctrl_c_ends_an_analysis(saved):
    prepare()
    process = start("analyse", saved(rows("lost-games")[1]), "--time-limit", 600, "--jobs", 2)
    assert b"Analysing" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    outcome = finish(process)
    assert outcome.status == 130
    assert "Traceback" not in outcome.err
