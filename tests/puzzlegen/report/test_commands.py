import signal
from dataclasses import replace

import pytest

from tests.command_line import finish, start
from tests.lost_games import HOLE, fault, whole
from tests.reference import rows

GAME = whole(HOLE)
PATIENT = "--jobs", 1
SHOWN = "--pile", "shown", *PATIENT


def words(outcome):
    assert outcome.status == 0, outcome.err
    return " ".join(outcome.out.split())


def test_with_the_pile_shown_the_proof_leads(bandida, saved):
    text = words(bandida("analyse", saved(GAME), "--course", *SHOWN))
    assert "The losing move was move 4. It left a tunnel running into a one-square hole at 1,1." in text
    assert "To keep the win, lay the same card on 2,0 and 3,0." in text
    assert 'With "SW-x 2,0 E" instead' in text
    assert text.count("[X]") == 2
    assert "4 2 3 lost SW-x 2,0 S" in text


def test_with_the_pile_hidden_the_ending_leads_and_hindsight_is_folded_away(bandida, saved):
    outcome = bandida("analyse", saved(GAME), "--hands", "open", *PATIENT)
    opening, text = outcome.out.split("\n\n")[0], words(outcome)
    assert opening.startswith("The game cannot be won because move 4 walled in") and "SW-x" not in opening
    assert text.count("cannot be won") == 1 and "Mode catch, 2 players, start card with 5 exits" in text
    assert "Better was to lay the same card on 2,0 and 3,0" in text and "one-square hole at 1,1" in text
    assert "hindsight" not in text and "shuffled" not in text
    assert "a win before move 4, and none after it" in words(bandida("analyse", saved(GAME), "--details", *PATIENT))


@pytest.mark.parametrize(
    ("game", "headline"),
    [
        (GAME.after(3), "The game can still be won."),
        (GAME.after(3).play("SW-x 2,0 E", "NS-N 1,1 E"), "The game was won, with 5 cards."),
        (replace(GAME, max_cards=2).after(1), "This deal could never be won."),
        (replace(GAME, max_cards=1, table=GAME.moves[:1], moves=()), "This position cannot be won."),
    ],
)
def test_games_without_a_losing_move(bandida, saved, tmp_path, game, headline):
    assert words(bandida("analyse", saved(game), "--html", tmp_path / "a.html", *SHOWN)).startswith(headline)
    assert f"<h1>{headline}</h1>" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_a_final_table_gets_its_rescue_and_its_gaps(bandida, saved):
    path = saved(rows("final-tables")[0])
    text, document = words(bandida("analyse", path, *PATIENT)), bandida("analyse", path, "--json", *PATIENT).document
    assert text.startswith(f"Take back {len(document['rescue']['take_back'])} card")
    assert text.startswith(document["headline"]["text"])
    assert "Before." in text and "After." in text
    assert all(gap["text"] in text for gap in document["gaps"])


def test_no_time_claims_nothing(bandida, saved, tmp_path):
    path = saved(rows("lost-games")[0])
    text = words(bandida("analyse", path, "--course", "--html", tmp_path / "a.html", "--time-limit", 0))
    assert "63 moves unrated" in text and "0 fine" in text and "not a proof" in text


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


def test_the_ending_shows_at_once_and_ctrl_c_ends_the_rest(saved):
    process = start("analyse", saved(fault("long-lost-game")), "--details", "--time-limit", 600, "--jobs", 2)
    assert process.stdout.readline().startswith(b"The game was lost when the cards ran out")
    assert process.poll() is None
    process.send_signal(signal.SIGINT)
    outcome = finish(process)
    assert outcome.status == 130
    assert "Traceback" not in outcome.err


def test_autoplay_names_the_shuffle_that_it_played(bandida, saved):
    outcome = bandida("autoplay", saved(fault("shuffle-solvable")), "--skill", "good")
    assert outcome.document["reshuffle_seed"] == 0 and "one way that it may fall" in outcome.err
