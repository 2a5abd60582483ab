import json
import unicodedata

import pytest

from puzzlegen.challenges.challenge import load_challenge, parse_date
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.generator import dated_series
from puzzlegen.generator.daily import challenge_for, daily
from puzzlegen.generator.dated_series import replace_day, write_days
from puzzlegen.generator.folder import Folder
from solver.game.errors import BandidaError

DAY, NEXT_DAY = "2028-01-19", "2028-01-20"  # endgames that are quick to make
CALENDAR_DAY = "2027-01-06"
JOINED, APART = (unicodedata.normalize(form, "café") for form in ("NFC", "NFD"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("first", "then", "message"),
    [("pinned", "pinnde", "with another salt"), ("pinned", None, "with a salt"), (None, "pinned", "without a salt")],
)
def test_salts_are_not_mixed(tmp_path, first, then, message):
    write_days([DAY if first else CALENDAR_DAY], tmp_path, salt=first)
    before = contents(tmp_path)
    with pytest.raises(BandidaError, match=message):
        write_days([NEXT_DAY], tmp_path, salt=then, force=True)
    with pytest.raises(BandidaError, match=message):
        replace_day(DAY, tmp_path, salt=then)
    assert contents(tmp_path) == before


def test_unicode_forms_are_one_salt_but_an_old_series_keeps_its_form(tmp_path):
    assert daily(DAY, salt=APART) == challenge_for(parse_date(DAY), JOINED)
    old = challenge_for(parse_date(DAY), APART)
    Folder(tmp_path).save(old)
    assert write_days([DAY], tmp_path, salt=JOINED) == []
    assert write_days([DAY], tmp_path, salt=JOINED, force=True) == [old]


def test_a_replacement_stays_and_the_next_is_another(tmp_path):
    (usual,) = write_days([CALENDAR_DAY], tmp_path, solution=False)
    first, second = (replace_day(CALENDAR_DAY, tmp_path) for _ in range(2))
    assert len({fingerprint(each.game) for each in (usual, first, second)}) == 3
    assert (second.id, second.date, second.difficulty, second.solution) == (
        usual.id,
        usual.date,
        usual.difficulty,
        None,
    )
    assert write_days([CALENDAR_DAY], tmp_path, solution=False) == []
    write_days([CALENDAR_DAY], tmp_path, force=True)
    (kept,) = map(load_challenge, tmp_path.iterdir())
    assert kept.without_solution() == second
    assert kept.game.play(*kept.solution).position.status == "won"


def test_only_a_written_day_is_replaced(tmp_path):
    with pytest.raises(BandidaError, match="write the date first"):
        replace_day(DAY, tmp_path)


def test_a_day_that_repeats_the_folder_or_a_shipped_puzzle_is_replaced(tmp_path, monkeypatch):
    usual = daily(DAY, salt="pinned")
    (tmp_path / "mine.json").write_text(json.dumps(usual.to_json() | {"id": "mine", "date": None}))
    (instead,) = write_days([DAY], tmp_path, salt="pinned")
    assert fingerprint(instead.game) != fingerprint(usual.game)
    monkeypatch.setattr(dated_series, "shipped_fingerprints", lambda but=None: {fingerprint(usual.game)})
    assert write_days([DAY], tmp_path / "other", salt="pinned") == [instead]


def test_a_date_that_the_publisher_has_filled_is_left_alone(tmp_path):
    (tmp_path / "special.json").write_text(json.dumps(daily(CALENDAR_DAY).to_json() | {"id": "ours", "date": DAY}))
    assert write_days([DAY], tmp_path, force=True) == []
