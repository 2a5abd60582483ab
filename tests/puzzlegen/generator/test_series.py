import json
import unicodedata
from pathlib import Path

import pytest

from puzzlegen import daily, load_challenge, replace_day, verify, write_days
from puzzlegen.challenges.ids import name_of, salt_tag
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.generator import slots
from puzzlegen.generator.folder import Folder
from solver.game.errors import BandidaError

MONDAY, TUESDAY = "2031-01-06", "2031-01-07"  # easy days past the calendar
CALENDAR_DAY = "2027-01-04"
OWN = json.loads((Path(__file__).parents[2] / "cases" / "faults" / "own-puzzle.json").read_bytes())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("first", "then", "message"),
    [("secret", "secrte", "with another salt"), ("secret", None, "with a salt"), (None, "secret", "without a salt")],
)
def test_salts_are_not_mixed(tmp_path, first, then, message):
    (written,) = write_days([MONDAY if first else CALENDAR_DAY], tmp_path, salt=first)
    before = contents(tmp_path)
    with pytest.raises(BandidaError, match=message):
        write_days([TUESDAY], tmp_path, salt=then, force=True)
    with pytest.raises(BandidaError, match=message):
        replace_day(written.date, tmp_path, salt=then)
    assert contents(tmp_path) == before


def test_unicode_forms_are_one_salt():
    joined, apart = (unicodedata.normalize(form, "café") for form in ("NFC", "NFD"))
    assert daily(MONDAY, salt=apart) == daily(MONDAY, salt=joined)


def test_a_replacement_has_another_id_and_stays(tmp_path):
    (usual,) = write_days([CALENDAR_DAY], tmp_path, solution=False)
    first, second = (replace_day(CALENDAR_DAY, tmp_path) for _ in range(2))
    assert len({fingerprint(each.game) for each in (usual, first, second)}) == 3
    assert len({each.id for each in (usual, first, second)}) == 3
    assert (name_of(second.id), second.difficulty, second.solution) == (usual.id, usual.difficulty, None)
    assert write_days([CALENDAR_DAY], tmp_path, solution=False) == []
    write_days([CALENDAR_DAY], tmp_path, force=True)
    (kept,) = map(load_challenge, tmp_path.iterdir())
    assert kept.without_solution() == second
    assert verify(kept).ok


def test_a_day_that_an_earlier_release_wrote_keeps_its_puzzle(tmp_path):
    old = daily(CALENDAR_DAY).to_json() | {"id": "daily-2027-03-02", "date": "2027-03-02", "deck": "bandida"}
    (tmp_path / "daily-2027-03-02.json").write_text(json.dumps(old))
    before = contents(tmp_path)
    assert write_days(["2027-03-02"], tmp_path, force=True) == []
    assert contents(tmp_path) == before
    (bare,) = write_days(["2027-03-02"], tmp_path, solution=False, force=True)
    assert (bare.id, bare.game.to_json()["table"]) == (old["id"], old["table"])


def test_days_are_made_and_replaced_to_order(tmp_path):
    (sunday,) = write_days(["2027-01-03"], tmp_path, difficulty="easy", mode="catch", kind="endgame", players=1)
    assert (sunday.difficulty, sunday.game.mode, len(sunday.game.hands)) == ("easy", "catch", 1)
    instead = replace_day("2027-01-03", tmp_path, theme="dynamite", players=2)
    assert (instead.difficulty, len(instead.game.hands), "dynamite" in instead.themes) == ("easy", 2, True)
    assert replace_day("2027-01-03", tmp_path, theme="exchange").difficulty == "medium"  # no easy puzzle needs one


def test_only_a_written_day_is_replaced(tmp_path):
    with pytest.raises(BandidaError, match="write the date first"):
        replace_day(MONDAY, tmp_path)


def test_a_game_of_ones_own_takes_a_day_of_a_salted_series_without_the_salt(tmp_path):
    write_days([MONDAY], tmp_path, salt="secret")
    names = set(contents(tmp_path))
    used = replace_day(MONDAY, tmp_path, use=OWN)
    assert (str(used.date), used.title, salt_tag(used), set(contents(tmp_path))) == (MONDAY, OWN["title"], None, names)
    assert write_days([MONDAY], tmp_path, salt="secret") == []
    assert Folder(tmp_path).challenges == [used]
    with pytest.raises(BandidaError, match=f"already the puzzle of {MONDAY}"):
        replace_day(TUESDAY, tmp_path, use=used)
    replace_day(TUESDAY, tmp_path, use=daily(CALENDAR_DAY))
    assert write_days([TUESDAY], tmp_path, salt="secret") == []


def test_a_false_claim_is_not_put_on_a_day(tmp_path):
    with pytest.raises(BandidaError, match="does not pass verify"):
        replace_day(MONDAY, tmp_path, use=daily(CALENDAR_DAY).to_json() | {"themes": ["shovel"]})
    assert contents(tmp_path) == {}


def test_a_day_repeats_neither_the_folder_nor_a_shipped_puzzle(tmp_path, monkeypatch):
    usual = daily(MONDAY, salt="secret")
    (tmp_path / "mine.json").write_text(json.dumps(usual.to_json() | {"id": "mine", "date": None}))
    (instead,) = write_days([MONDAY], tmp_path, salt="secret")
    assert fingerprint(instead.game) != fingerprint(usual.game)
    monkeypatch.setattr(slots, "shipped_fingerprints", lambda: {fingerprint(usual.game)})
    assert daily(MONDAY, salt="secret") == instead


def test_the_publishers_own_files_are_left_alone(tmp_path):
    special = daily(CALENDAR_DAY).to_json() | {"id": "ours", "date": MONDAY}
    (tmp_path / "special.json").write_text(json.dumps(special))
    (tmp_path / f"daily-{TUESDAY}.json").write_text("notes")
    before = contents(tmp_path)
    assert write_days([MONDAY], tmp_path, solution=False, force=True) == []
    with pytest.raises(BandidaError, match="take it out first"):
        replace_day(MONDAY, tmp_path)
    with pytest.raises(BandidaError, match="already exists"):
        write_days([TUESDAY], tmp_path)
    with pytest.raises(BandidaError, match="already exists"):
        replace_day(TUESDAY, tmp_path, use=OWN)
    assert contents(tmp_path) == before


def test_a_misspelt_order_is_refused(tmp_path):
    with pytest.raises(BandidaError, match="must be one of kind"):
        write_days([MONDAY], tmp_path, them="map")
