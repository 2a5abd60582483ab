"""What users stored with a release opens whole in every later one.

Each folder holds files as that release wrote or read them, and is never edited. Its site, browser storage and database
are opened by the tests of the site and of the server, which have a browser at hand.
"""

import json
import shutil
from pathlib import Path

import pytest

import puzzlegen
from puzzlegen.batch.sources import sources
from puzzlegen.challenges.challenge import challenge_of, is_challenge
from solver.files.deck_file import load_deck
from solver.files.game_file import from_json
from solver.files.keys import unwrapped

HERE = Path(__file__).parent
GAMES = ("*/*game.json", "*/*challenge.json", "*/generated.json", "*/lost.json", "*/played.json", "*/remembered.json")
FILES = [
    path
    for pattern in (*GAMES, "*/final-table.json", "*/batch.jsonl", "*/series/*.json")
    for path in HERE.glob(pattern)
]


def named(path):
    return str(path.relative_to(HERE))


@pytest.mark.parametrize("path", sorted(FILES), ids=named)
def test_a_game_or_challenge_opens_whole(path):
    for source in sources([path]):
        if "pile" not in (stored := unwrapped(source.document)):
            continue  # the batch holds a line that was broken then too
        game = source.game()
        written = game.to_json()
        assert from_json(written) == game
        assert len(game.moves) == len(stored.get("moves", []))
        assert (len(game.pile), len(game.table)) == (len(stored["pile"]), len(stored.get("table", [])))
        assert all(written[key] == value for key, value in game.extra.items() if key != "deck")
        assert stored.keys() - written.keys() <= {"moves", "table", "rules"}  # those are left out while empty
        if is_challenge(game):
            challenge = challenge_of(game)
            assert challenge.id == stored["id"]
            assert puzzlegen.verify(challenge, time_limit=None).to_json()["ok"]


def test_a_deck_an_answer_and_a_false_claim_mean_what_they_did():
    assert load_deck(deck := HERE / "1.0/deck.json").counts() == json.loads(deck.read_text())["cards"]
    challenge = puzzlegen.load_challenge(HERE / "1.1/challenge.json")
    assert puzzlegen.score(challenge, (HERE / "1.1/answer.txt").read_text()).over_par == 0
    assert not puzzlegen.verify(puzzlegen.load_challenge(HERE / "1.0/false-par.json")).to_json()["ok"]


@pytest.mark.parametrize(("release", "salt"), [("1.0", ()), ("1.1", ("--salt", "sample")), ("1.2", ())])
def test_a_series_keeps_its_days_and_goes_on(release, salt, bandida, tmp_path):
    series = shutil.copytree(HERE / release / "series", tmp_path / "series")
    stored = {path: path.read_bytes() for path in series.glob("*.json")}
    done = bandida("daily", "--from", "2027-02-28", "--to", "2027-03-02", "--out", series, "--jobs", 1, *salt)
    assert done.status == 0, done.err
    assert {path: path.read_bytes() for path in stored} == stored
    assert len(list(series.glob("*.json"))) == len(stored) + 1
