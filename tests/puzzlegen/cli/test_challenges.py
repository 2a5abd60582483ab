"""daily, packs, explain, score and verify."""

import datetime
import json

import pytest

from puzzlegen.challenges.shipped import find, pack
from puzzlegen.generator.daily import daily

MONDAY = ("daily", "--date", "2031-01-06", "--jobs", 1)  # an easy endgame, past the calendar


def test_daily_is_todays(bandida, monkeypatch):
    monkeypatch.setattr("puzzlegen.cli.commands.daily.today", lambda: datetime.date(2027, 1, 9))
    assert bandida("daily", "--json").document["date"] == "2027-01-09"


def test_daily_keeps_the_answer_until_it_is_asked_for(bandida):
    challenge, day = find("daily-2027-03-02"), ("daily", "--date", "2027-03-02")
    first_move = str(challenge.solution[0])
    assert bandida(*day, "--json").document == challenge.to_json()
    assert "solution" not in bandida(*day, "--json", "--no-solution").document
    assert first_move not in bandida(*day).out
    assert first_move in bandida(*day, "--solution").out
    assert "The idea" in bandida(*day, "--solution").out
    assert "The idea" not in bandida(*day).out


def test_daily_draws_a_picture_to_post(bandida, tmp_path):
    picture = tmp_path / "day.svg"
    assert bandida("daily", "--date", "2027-03-02", "-o", picture, "--title", "Our <club>").status == 0
    assert "Our &lt;club&gt;" in picture.read_text()
    assert bandida("daily", "--date", "2027-03-03", "-o", picture).status == 2


def test_a_date_outside_the_calendar_is_generated_and_a_salt_changes_it(bandida, saved):
    public, private = (bandida(*MONDAY, "--json", *salt).document for salt in ([], ["--salt", "our secret"]))
    assert public == daily(datetime.date(2031, 1, 6)).to_json()
    assert public["difficulty"] == "easy"
    assert public["pile"] != private["pile"]
    assert "secret" not in json.dumps(private)
    assert bandida("verify", saved(public, private), "--jobs", 1).status == 0


def test_a_range_is_exported(bandida, tmp_path):
    week = ("daily", "--from", "2027-01-30", "--to", "2027-02-01")
    assert [each["date"] for each in bandida(*week, "--json").documents] == ["2027-01-30", "2027-01-31", "2027-02-01"]
    assert bandida(*week, "--out", tmp_path).status == 0
    assert "Wrote 0 of 3" in bandida(*week, "--out", tmp_path).err
    assert bandida(*week, "--out", tmp_path, "--no-solution").status == 2  # or the answers would stay in the files
    assert bandida(*week, "--out", tmp_path, "--no-solution", "--force").status == 0
    assert ["solution" in json.loads(path.read_text()) for path in tmp_path.iterdir()] == [False] * 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["daily", "--date", "25.12.2026"], "YYYY-MM-DD"),
        (["daily", "--from", "2027-01-02", "--to", "2027-01-01"], "before it begins"),
        (["daily", "--from", "2027-01-02"], "--from needs --to"),
        (["daily", "--date", "2027-01-02", "--to", "2027-01-03"], "not both"),
        (["daily", "--salt", ""], "--salt is empty"),
        (["daily", "--replace"], "needs --out"),
        (["daily", "--theme", "map"], "needs --out"),
        (["daily", "--from", "2027-01-01", "--to", "2027-01-02", "--use", "easy-01"], "takes one --date"),
        (["explain", "easy-01-00000000"], "no shipped challenge"),
        (["daily", "--from", "2027-01-01", "--to", "2027-01-02", "-o", "x.png"], "takes one --date"),
        (["explain", "easy-99"], "no shipped challenge"),
        (["score", "-", "-"], "Only one"),
        (["packs", "simple"], "must be one of tutorial"),
        (["packs", "easy-99"], "no shipped challenge"),
        (["verify"], "Name a FILE"),
    ],
)
def test_bad_usage_is_explained(bandida, arguments, message):
    outcome = bandida(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_packs_are_listed_and_drawn(bandida):
    assert [each["name"] for each in bandida("packs", "--json").documents][:3] == ["tutorial", "starter", "easy"]
    assert "Close the tunnels" in bandida("packs", "tutorial").out
    assert "Player 2 holds" in bandida("packs", "tutorial-03").out
    assert bandida("packs", "hard", "--json").documents == [each.to_json() for each in pack("hard").challenges]
    last = pack("hard").challenges[-1]
    assert bandida("packs", last.id, "--json").document == bandida("packs", "hard-25", "--json").document


def test_a_range_is_a_table_and_a_week_is_replaced_to_order(bandida, tmp_path):
    days = ("daily", "--from", "2027-01-04", "--to", "2027-01-05")
    heading, *rows = bandida(*days).out.splitlines()
    assert (heading.split()[:2], len(rows)) == (["date", "grade"], 2)
    assert rows[0].split()[:3] == ["2027-01-04", "Mon", "easy"]
    assert bandida(*days, "--out", tmp_path).out == bandida(*days).out
    assert "Add --replace" in bandida(*days, "--out", tmp_path, "--theme", "dynamite").err
    assert "has no 2027-01-06" in bandida(*days, "--to", "2027-01-06", "--out", tmp_path, "--replace").err
    assert bandida(*days, "--out", tmp_path).out == bandida(*days).out
    replaced = bandida(*days, "--out", tmp_path, "--replace", "--theme", "dynamite").out
    assert (replaced.count("dynamite"), replaced.count("easy")) == (2, 2)
    assert bandida(*days, "--out", tmp_path).out == replaced
    used = bandida("daily", "--date", "2027-01-05", "--out", tmp_path, "--use", "starter-01", "--json").document
    assert (used["id"], used["date"]) == (find("starter-01").id, "2027-01-05")


def test_the_picture_of_the_answer_is_another_one(bandida, tmp_path):
    day = ("daily", "--date", "2027-01-05")
    bandida(*day, "-o", tmp_path / "puzzle.svg")
    bandida(*day, "--solution", "-o", tmp_path / "answer.svg")
    assert (tmp_path / "answer.svg").read_text() != (tmp_path / "puzzle.svg").read_text()


def test_a_picture_of_a_day_leaves_its_file_as_it_is(bandida, tmp_path):
    day = ("daily", "--date", "2027-01-05", "--out", tmp_path / "series")
    bandida(*day, "--no-solution")
    for options in ([], ["--solution", "--force"]):
        assert bandida(*day, *options, "-o", tmp_path / "day.svg").status == 0
    assert ["solution" in json.loads(path.read_text()) for path in (tmp_path / "series").iterdir()] == [False]


def test_score_exits_by_the_answer(bandida, saved, tmp_path):
    challenge = find("tutorial-01")
    moves = list(map(str, challenge.solution))

    def scored(text):
        (tmp_path / "answer").write_text(text, encoding="utf-8-sig")
        outcome = bandida("score", saved(challenge), tmp_path / "answer", "--json")
        return outcome.status, *(outcome.document[key] for key in ("status", "cards", "over_par"))

    assert scored("\n\n".join(f"{number}. {move};" for number, move in enumerate(moves, 1))) == (0, "won", 3, 0)
    assert scored(json.dumps(moves)) == scored(json.dumps(challenge.game.play(*moves).to_json())) == (0, "won", 3, 0)
    assert scored(moves[0]) == (1, "playing", 1, None)
    assert scored(json.dumps(challenge.to_json())) == (1, "playing", 0, None)
    for illegal in ("W-x 9,9 E", "nonsense", "[1]", json.dumps(find("easy-02").to_json())):
        assert scored(illegal) == (2, "illegal", None, None)
    assert "cannot be read" in bandida("score", "easy-01", tmp_path / "absent").err


def test_verify_rejects_a_repeat_only_in_a_series(bandida, saved):
    twice = saved(find("tutorial-01"), find("tutorial-02"), find("tutorial-01").to_json() | {"id": "again"})
    assert bandida("verify", twice, "--jobs", 1).status == 0
    outcome = bandida("verify", twice, "--series", "--json", "--jobs", 1)
    assert (outcome.status, [each["ok"] for each in outcome.documents]) == (1, [True, True, False])
    assert "line 1" in outcome.documents[2]["problems"][0]


def test_verify_exits_by_what_it_finds(bandida, saved):
    true = find("daily-2027-01-02").to_json()
    outcome = bandida("verify", saved(true, true | {"par": 2}), "--json", "--jobs", 1)
    assert (outcome.status, [each["ok"] for each in outcome.documents]) == (1, [True, False])
    assert bandida("verify", saved(true), "--time-limit", 0).status == 3
    assert "not a challenge" in bandida("verify", saved({"hands": true["hands"], "pile": true["pile"]})).err
