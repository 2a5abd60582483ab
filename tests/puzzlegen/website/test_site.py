"""Building a site, and building it again."""

import datetime
import json
from dataclasses import replace

import pytest

from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import load_challenge
from puzzlegen.generator import daily
from puzzlegen.website import build as site_module
from puzzlegen.website.build import site
from solver.game.errors import BandidaError

MONDAYS = [datetime.date(2026, 12, day) for day in (7, 14, 21, 28)]


@pytest.fixture(autouse=True)
def without_packs_on_the_22nd(monkeypatch):
    monkeypatch.setattr(shipped, "PACKS", ())
    monkeypatch.setattr(daily, "today", lambda: datetime.date(2026, 12, 22))


def dated(day, like="2026-12-01", **keys):
    """A small challenge of the calendar, as a file for another date."""
    return daily.daily(like).to_json() | {"date": str(day)} | keys


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def listed(folder):
    return [(day["date"], day["number"]) for day in json.loads((folder / "index.json").read_text())["days"]]


def test_the_command_builds_the_calendar_up_to_today(bandida, tmp_path):
    outcome = bandida("site", "--out", tmp_path, "--from", "2026-12-21", "--jobs", 1, "--json")
    assert outcome.status == 0
    assert json.loads(outcome.out)["added"] == ["2026-12-21", "2026-12-22"]
    assert listed(tmp_path) == [("2026-12-21", 21), ("2026-12-22", 22)]
    for day in json.loads((tmp_path / "index.json").read_text())["days"]:
        published, original = load_challenge(tmp_path / day["file"]), daily.daily(day["date"])
        assert (replace(published.game, extra={}), published.par) == (original.game, original.par)
        assert day["difficulty"] == original.difficulty
        assert (tmp_path / day["picture"]).read_bytes().startswith(b"\x89PNG")
    assert not any("2026-12-23" in name or "recorder" in name for name in contents(tmp_path))


def test_no_file_holds_the_answer_in_plain_text(tmp_path):
    file = dated(MONDAYS[0], answer="the secret")
    site([file | {"moves": file["solution"]}], out=tmp_path)
    everything = b"".join(contents(tmp_path).values())
    for secret in (*file["solution"], "hold-the-ladder", "the secret"):
        assert secret.encode() not in everything


def test_building_again_adds_days_and_changes_no_old_one(tmp_path, caplog):
    site([dated(MONDAYS[1], solution=None)], out=tmp_path, title="Dig")
    before = contents(tmp_path)
    again = site([dated(MONDAYS[0]), dated(MONDAYS[1], like="2026-12-07"), dated(MONDAYS[2])], out=tmp_path)
    assert (again.title, again.added) == ("Dig", (MONDAYS[0], MONDAYS[2]))
    assert listed(tmp_path) == [("2026-12-07", 2), ("2026-12-14", 1), ("2026-12-21", 3)]
    changed = {name for name, data in before.items() if contents(tmp_path)[name] != data}
    assert changed == {"index.json", "catalogue.json"}
    assert "keeps the other puzzle that it has for 2026-12-14" in caplog.text


def test_a_replacement_is_taken_only_for_a_day_that_is_not_out(tmp_path):
    site([dated(day) for day in MONDAYS[2:]], out=tmp_path, to=MONDAYS[3])
    site([dated(day, like="2026-12-07", replacement=1) for day in MONDAYS[2:]], out=tmp_path, to=MONDAYS[3])
    ids = [load_challenge(tmp_path / f"games/daily/{day}.json").id for day in MONDAYS[2:]]
    assert ids == ["daily-2026-12-01", "daily-2026-12-07"]
    assert listed(tmp_path) == [("2026-12-21", 1), ("2026-12-28", 2)]


def test_an_interrupted_build_lists_the_whole_days_and_goes_on(tmp_path, monkeypatch):
    def interrupt(done, total):
        raise KeyboardInterrupt

    files = [dated(day) for day in MONDAYS[:2]]
    with pytest.raises(KeyboardInterrupt):
        site(files, out=tmp_path, on_progress=interrupt)
    assert listed(tmp_path) == [("2026-12-07", 1)]
    assert site(files, out=tmp_path).added == (MONDAYS[1],)
    monkeypatch.setattr(site_module, "_build", None)  # nothing is left to build
    assert site(files, out=tmp_path).added == ()


def test_another_page_in_the_folder_is_replaced_only_by_force(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BandidaError, match=r"index\.html already exists"):
        site([dated(MONDAYS[0])], out=tmp_path)
    assert contents(tmp_path) == {"index.html": b"mine"}
    assert site([dated(MONDAYS[0])], out=tmp_path, force=True).added


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ([dated(MONDAYS[0], date=None)], [], "has no date"),
        ([dated(MONDAYS[0]), dated(MONDAYS[0], like="2026-12-07")], [], "are both dated 2026-12-07"),
        ([dated(MONDAYS[3])], [], "no challenge is dated up to 2026-12-22"),
        ([], ["--from", "2026-12-09", "--to", "2026-12-08"], "ends on 2026-12-08, before it begins"),
        ([], ["--from", "2026-11-30"], "the calendar begins on 2026-12-01"),
        ([], ["--to", "tomorrow"], "a date is written YYYY-MM-DD"),
        ([], ["--title", " "], "a title has 1 to 80 characters"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(bandida, saved, tmp_path, files, options, message):
    outcome = bandida("site", "--out", tmp_path / "site", *options, *([saved(*files)] if files else []))
    assert (outcome.status, (tmp_path / "site").exists()) == (2, False)
    assert message in outcome.err


def test_a_challenge_whose_solution_does_not_win_is_not_published(tmp_path):
    with pytest.raises(BandidaError, match="daily-2026-12-01"):
        site([dated(MONDAYS[0], solution=["SW-N 0,1 S"])], out=tmp_path)
    assert listed(tmp_path) == []
