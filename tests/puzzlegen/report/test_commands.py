import signal
from dataclasses import replace

import pytest

from solver.review.loading import load_analysis
from tests.command_line import finish, start
from tests.lost_games import HOLE, whole
from tests.reference import rows

GAME = whole(HOLE)
PATIENT = "--time-limit", 600, "--jobs", 1
SHOWN = "--pile", "shown", *PATIENT


def words(outcome):
    assert outcome.status == 0, outcome.err
    return " ".join(outcome.out.split())


def test_with_the_pile_shown_the_proof_leads(bandida, saved):
    text = words(bandida("analyse", saved(GAME), "--course", *SHOWN))
    assert text.startswith("Move 4 lost the game. To keep the win, lay the same card on 2,0 and 3,0.")
    assert "left a tunnel running into 1,1" in text
    assert 'With "SW-x 2,0 E" as move 4 instead' in text
    assert text.count("[X]") == 2
    assert "4 2 3 lost SW-x 2,0 S ??" in text


def test_with_the_pile_hidden_the_mistake_leads_and_the_proof_is_hindsight(bandida, saved):
    outcome = bandida("analyse", saved(GAME), "--hands", "open", *PATIENT)
    opening = outcome.out.split("\n\n")[0]
    assert opening.startswith("Move 4 was the") and len(opening.splitlines()) <= 10
    assert "SW-x" not in opening
    before, _, hindsight = words(outcome).partition("In hindsight")
    assert "Better was to lay the same card on 2,0 and 3,0" in before and "one-square hole at 1,1" in before
    assert "a way to win before move 4 and none after it" in hindsight
    assert "layer" not in hindsight


@pytest.mark.parametrize(
    ("game", "headline"),
    [
        (GAME.after(3), "The game can still be won."),
        (GAME.after(3).play("SW-x 2,0 E", "NS-N 1,1 E"), "The game was won, with 5 cards."),
        (replace(GAME, max_cards=2).after(2), "This deal could never be won."),
        (replace(GAME, max_cards=1, table=GAME.moves[:1], moves=()), "This position cannot be won."),
    ],
)
def test_games_without_a_losing_move(bandida, saved, tmp_path, game, headline):
    assert words(bandida("analyse", saved(game), "--html", tmp_path / "a.html", *SHOWN)).startswith(headline)
    assert f"<h1>{headline}</h1>" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_a_final_table_gets_its_rescue_and_is_called_a_position(bandida, saved):
    path = saved(rows("final-tables")[0])
    text, document = words(bandida("analyse", path, *PATIENT)), bandida("analyse", path, "--json", *PATIENT).document
    assert text.startswith(f"Take back {len(document['rescue']['take_back'])} card")
    assert text.startswith(document["headline"]["text"])
    assert "Before." in text and "After." in text
    assert "this position cannot be won" in text and "deal" not in text


def test_no_time_claims_nothing(bandida, saved, tmp_path):
    path = saved(rows("lost-games")[0])
    text = words(bandida("analyse", path, "--course", "--html", tmp_path / "a.html", "--time-limit", 0))
    assert text.startswith("No mistake was found in the time given.")
    assert "The time limit cut the ratings short" in text and "not a proof" in text and "bad luck" not in text


def test_a_batch_goes_on_past_an_illegal_move(bandida, saved):
    slip = HOLE | {"moves": [*HOLE["moves"][:3], "SW-x 2,0 N"]}
    outcome = bandida("analyse", saved(slip, GAME), "--json", *SHOWN)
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
    load_analysis()
    process = start("analyse", saved(rows("lost-games")[1]), "--time-limit", 600, "--jobs", 2)
    assert b"Analysing" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    outcome = finish(process)
    assert outcome.status == 130
    assert "Traceback" not in outcome.err
