"""What any command prints is strict JSON, and is read back as the same game or refused: never as another game."""

import json

import click
import pytest

from puzzlegen.challenges.shipped import find
from puzzlegen.cli.dispatch import bandida as frame
from solver import BandidaError, load
from solver.files.deck_file import load_deck
from solver.files.game_file import from_json
from tests.reference import CASES

LOST = CASES / "faults" / "lost-at-the-limit.json"
SMALL = {"hands": [["W-x", "W-x"]], "pile": ["W-x", "W-x"], "table": ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S"]}
RESULTS = [
    "check lost.json",
    "check small.json",
    "check absent.json",
    "solve lost.json --time-limit inf",
    "solve small.json --each-move --time-limit inf",
    "analyse small.json --time-limit inf",
    "analyse played.json --time-limit inf",
    "hint small.json --time-limit inf",
    "verify challenge.json --time-limit inf",
    "explain challenge.json",
    "score challenge.json answer.txt",
    "stats --count 1 --time-limit inf --out written/stats.json",
    "stats --count 1 --skill greedy",
    "packs",
    "site --out written --from 2027-01-04 --to 2027-01-04",
]
GAMES = ["autoplay played.json --skill greedy", "deal --seed 1", "daily --date 2027-01-04", "packs tutorial-01"]
OTHERS = ("cards", "challenge", "generate", "play", "prepare", "sheet", "show")  # a deck, as daily prints, or no JSON


@pytest.fixture
def printed(bandida, saved, tmp_path, monkeypatch):
    """The documents that a command prints, and those that it writes."""
    monkeypatch.chdir(tmp_path)
    challenge = find("tutorial-01")
    saved(load(LOST), name="lost.json")
    saved(SMALL, name="small.json")
    saved(SMALL | {"moves": ["W-x 2,0 E"]}, name="played.json")
    saved(challenge, name="challenge.json")
    (tmp_path / "answer.txt").write_text("\n".join(map(str, challenge.solution)))

    def run(line):
        if line.startswith("site"):
            monkeypatch.setattr("puzzlegen.challenges.shipped.PACKS", ())  # they take a minute to explain
        name, *arguments = line.split()
        takes_jobs = any(option.name == "jobs" for option in frame.get_command(None, name).params)
        outcome = bandida(name, *arguments, "--json", *["--jobs", 1] * takes_jobs)
        assert outcome.out, outcome.err
        texts = [*outcome.out.splitlines(), *(path.read_text("utf-8") for path in tmp_path.glob("written/*.json"))]
        return [json.loads(text, parse_constant=pytest.fail) for text in texts]

    return run


def test_every_command_is_listed_here():
    assert {line.split()[0] for line in RESULTS + GAMES} | set(OTHERS) == set(frame.list_commands(click.Context(frame)))


@pytest.mark.parametrize("line", RESULTS)
def test_a_result_is_neither_a_game_nor_a_deck(printed, line):
    for document in printed(line):
        with pytest.raises(BandidaError, match="give the game file itself"):
            from_json(document)
        with pytest.raises(BandidaError):
            load_deck(document)


@pytest.mark.parametrize("line", GAMES)
def test_a_game_that_is_printed_reads_back_whole(printed, line):
    (document,) = printed(line)
    game = from_json(document)
    assert game.to_json() == document
    if line.startswith("autoplay"):
        assert game.after(1) == load("played.json")
