"""Building a site, and building it again."""

import datetime
import json
from dataclasses import replace

import pytest

from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import load_challenge
from puzzlegen.generator import daily
from puzzlegen.website import contents as site_contents
from puzzlegen.website.answers import unsealed
from puzzlegen.website.build import site
from solver.game.errors import BandidaError
from tests.puzzlegen.website.sites import stored_site, with_few_packs

MONDAYS = [datetime.date(2026, 12, day) for day in (7, 14, 21, 28)]


@pytest.fixture(autouse=True)
def without_packs_or_drawing_on_the_22nd(monkeypatch):
    monkeypatch.setattr(shipped, "PACKS", ())
    monkeypatch.setattr(daily, "today", lambda: datetime.date(2026, 12, 22))
    monkeypatch.setattr(site_contents, "to_png", lambda scene: repr(scene).encode())


def dated(day, like="2026-12-01", **keys):
    """A small challenge of the calendar, as a file for another date."""
    return daily.daily(like).to_json() | {"date": str(day)} | keys


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def listed(folder):
    return [(day["date"], day["number"]) for day in json.loads((folder / "index.json").read_text())["days"]]


def test_the_command_builds_the_calendar_far_enough_for_every_time_zone(bandida, tmp_path):
    options = "--from", "2026-12-23", "--url", "https://example.org/dig", "--title", "<Dig>", "--jobs", 1, "--json"
    outcome = bandida("site", "--out", tmp_path, *options)
    assert json.loads(outcome.out)["added"] == ["2026-12-23", "2026-12-24"]
    assert listed(tmp_path) == [("2026-12-23", 23), ("2026-12-24", 24)]
    for day in json.loads((tmp_path / "index.json").read_text())["days"]:
        published, original = load_challenge(tmp_path / day["file"]), daily.daily(day["date"])
        assert (replace(published.game, extra={}), published.par) == (original.game, original.par)
        assert day["difficulty"] == original.difficulty
        page = (tmp_path / day["page"]).read_text(encoding="utf-8")
        assert f'"og:image" content="https://example.org/dig/{day["picture"]}"' in page
        assert f'"og:title" content="&lt;Dig&gt; #{day["number"]} ' in page


def test_a_site_keeps_its_title_language_and_address_and_follows_a_change(tmp_path):
    own, out = tmp_path / "own.po", tmp_path / "site"
    own.write_text('msgid ""\nmsgstr "Language: nl\\n"\n\nmsgid "Puzzles"\nmsgstr "Puzzels"\n')
    site([dated(MONDAYS[0])], out=out, title="Dig", lang=own, url="https://example.org/")
    own.unlink()
    site([dated(MONDAYS[1])], out=out)
    assert ">Puzzels<" in (out / "index.html").read_text(encoding="utf-8")
    page = (out / f"days/{MONDAYS[1]}.html").read_text(encoding="utf-8")
    assert all(part in page for part in ("Dig #2", "maandag 14 december", "https://example.org/pictures"))
    site([], out=out, lang="en", title="Dug")
    assert "Dug #2 · Monday" in (out / f"days/{MONDAYS[1]}.html").read_text(encoding="utf-8")
    assert b"Dug" in (out / f"pictures/{MONDAYS[0]}.png").read_bytes()
    assert len(list((out / "page").iterdir())) == 1


def test_no_file_holds_the_answer_in_plain_text(tmp_path):
    file = dated(MONDAYS[0], answer="the secret")
    site([file | {"moves": file["solution"]}], out=tmp_path)
    everything = b"".join(contents(tmp_path).values())
    for secret in (*file["solution"], "hold-the-ladder", "the secret"):
        assert secret.encode() not in everything


def test_the_first_view_is_small_on_a_day_with_very_many_hints_and_in_a_long_language(tmp_path):
    site(out=tmp_path, first="2026-12-22", to="2026-12-22", lang="de")
    never_loaded = ("bandida-", "days/", "pictures/", "icon-512", "index.json")
    loaded = [data for name, data in contents(tmp_path).items() if not name.startswith(never_loaded)]
    for_the_list_of_packs = 5_000
    assert 200_000 < sum(map(len, loaded)) < 250_000 - for_the_list_of_packs


def test_building_again_adds_days_and_changes_no_old_one(tmp_path, caplog):
    site([dated(MONDAYS[1], solution=None)], out=tmp_path, title="Dig")
    before = contents(tmp_path)
    again = site([dated(MONDAYS[0]), dated(MONDAYS[1], like="2026-12-07"), dated(MONDAYS[2])], out=tmp_path)
    assert (again.title, again.added) == ("Dig", (MONDAYS[0], MONDAYS[2]))
    assert listed(tmp_path) == [("2026-12-07", 2), ("2026-12-14", 1), ("2026-12-21", 3)]
    changed = {name for name, data in before.items() if contents(tmp_path)[name] != data}
    assert changed == {"index.json", "catalogue.json", "bandida-site.json"}
    assert "keeps the other puzzle that it has for 2026-12-14" in caplog.text


def test_a_replacement_is_taken_without_to_but_only_for_a_day_to_come(tmp_path):
    site([dated(day) for day in MONDAYS[2:]], out=tmp_path, to=MONDAYS[3])
    site([dated(day, like="2026-12-07", replacement=1) for day in MONDAYS[2:]], out=tmp_path)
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
    monkeypatch.setattr(site_contents.Order, "make", None)  # nothing is left to build
    assert site(files, out=tmp_path).added == ()


def test_a_build_that_was_killed_before_it_could_note_its_files_goes_on(tmp_path):
    noted, files = [], [dated(day) for day in MONDAYS[:2]]
    site(files, out=tmp_path, on_progress=lambda *_: noted.append(contents(tmp_path)))
    for name, data in noted[0].items():
        (file := tmp_path / "killed" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    assert site(files, out=tmp_path / "killed").added == (MONDAYS[1],)
    assert listed(tmp_path / "killed") == listed(tmp_path)


@pytest.mark.parametrize("name", ["index.html", f"pictures/{MONDAYS[0]}.png"])
def test_a_file_of_the_publishers_is_replaced_only_by_force(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(BandidaError, match=f"{name} already exists"):
        site([dated(MONDAYS[0])], out=tmp_path)
    assert contents(tmp_path) == {name: b"mine"}
    assert site([dated(MONDAYS[0])], out=tmp_path, force=True).added


def test_edits_stay_while_days_are_added_and_stop_a_build_that_would_drop_them(tmp_path):
    site([dated(MONDAYS[0])], out=tmp_path)
    edited = [tmp_path / "index.html", next(tmp_path.glob("page/*/styles/page.css")), *tmp_path.glob("pictures/*")]
    for file in edited:
        file.write_text("mine")
    assert site([dated(MONDAYS[1])], out=tmp_path).added
    assert [file.read_text() for file in edited] == ["mine"] * 3
    before = contents(tmp_path)
    with pytest.raises(BandidaError, match=r"index\.html has been edited"):
        site([dated(MONDAYS[2])], out=tmp_path, title="New")
    assert contents(tmp_path) == before


def test_a_salted_site_gets_no_public_day(tmp_path):
    site([dated(MONDAYS[0], id=f"daily-{MONDAYS[0]}-ab12")], out=tmp_path)
    for public in (None, [daily.daily(MONDAYS[1])]):
        with pytest.raises(BandidaError, match="holds a series of your own"):
            site(public, out=tmp_path, force=True)
    assert listed(tmp_path) == [("2026-12-07", 1)]


def test_a_day_that_is_built_again_keeps_its_number_and_a_removed_one_stays_out(tmp_path):
    files = [dated(day) for day in MONDAYS[:2]]
    site(files, out=tmp_path)
    (tmp_path / f"games/daily/{MONDAYS[0]}.json").unlink()
    assert site(files, out=tmp_path).added == (MONDAYS[0],)
    site(out=tmp_path, remove=MONDAYS[0])
    site(files, out=tmp_path)
    assert listed(tmp_path) == [("2026-12-14", 2)]
    assert not [name for name in contents(tmp_path) if str(MONDAYS[0]) in name]
    site(files, out=tmp_path, first=MONDAYS[0], to=MONDAYS[0])
    assert listed(tmp_path) == [("2026-12-07", 1), ("2026-12-14", 2)]


@pytest.mark.parametrize("files", [None, [dated(MONDAYS[3])]], ids=["calendar", "series"])
def test_a_deleted_day_far_ahead_is_built_again_without_to(tmp_path, files):
    site(files, out=tmp_path, first=MONDAYS[3], to=MONDAYS[3])
    (day,) = listed(tmp_path)
    (tmp_path / f"games/daily/{MONDAYS[3]}.json").unlink()
    site(files, out=tmp_path, first="2026-12-24")
    assert day in listed(tmp_path)


def test_a_site_of_release_1_1_keeps_its_days_and_gets_the_new_page_and_packs(tmp_path, monkeypatch):
    with_few_packs(monkeypatch)
    before = contents(stored_site("1.1", tmp_path))
    built = site(out=tmp_path, first="2027-02-01", to="2027-02-01")
    assert (built.title, built.added) == ('Tom\'s "Dig" & Co', ())
    assert listed(tmp_path) == [("2026-12-01", 1), ("2026-12-07", 7), ("2026-12-08", 8), ("2027-02-01", 63)]
    after = contents(tmp_path)
    assert all(after[name] == data for name, data in before.items() if name.startswith(("games/daily", "pictures")))
    for day in built.days:
        name = f"answers/daily/{day.date}.json"
        key = json.loads(after[day.to_json()["file"]])["page"]["key"]
        assert json.loads(after[name])["key"] == key
        old, new = (unsealed(json.loads(files[name]), key)["explanation"]["steps"] for files in (before, after))
        assert [step["move"] for step in old] == [step["move"] for step in new]
    assert "main.js" in before.keys() - after.keys()
    assert load_challenge(tmp_path / "games/pack/tutorial/1.json").id == shipped.PACKS[0].challenges[0].id


def test_a_site_of_release_1_2_keeps_its_days_and_settings(tmp_path):
    before = contents(stored_site("1.2", tmp_path))
    assert site([dated(MONDAYS[1])], out=tmp_path).title == "Dig"
    after = contents(tmp_path)
    assert all(after[name] == data for name, data in before.items() if name.startswith(("games/daily", "pictures")))
    assert b"https://example.org/dig/" in after[f"days/{MONDAYS[1]}.html"]
    assert listed(tmp_path)[-1] == ("2026-12-14", 4)


@pytest.mark.parametrize("name", ["index.html", "page.css"])
def test_an_edit_to_the_page_of_release_1_1_is_not_dropped_unasked(tmp_path, name):
    with open(stored_site("1.1", tmp_path) / name, "a") as file:
        file.write("mine")
    before = contents(tmp_path)
    with pytest.raises(BandidaError, match=f"{name} has been edited"):
        site([], out=tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ([dated(MONDAYS[0], date=None)], [], "has no date"),
        ([dated(MONDAYS[0]), dated(MONDAYS[0], like="2026-12-07")], [], "are both dated 2026-12-07"),
        ([dated(MONDAYS[3])], [], "no challenge is dated up to 2026-12-24"),
        ([], ["--from", "2026-12-09", "--to", "2026-12-08"], "ends on 2026-12-08, before it begins"),
        ([], ["--from", "2026-11-30"], "the calendar begins on 2026-12-01"),
        ([], ["--remove", "2026-12-08"], "holds no site to remove a day from"),
        ([], ["--to", "tomorrow"], "a date is written YYYY-MM-DD"),
        ([], ["--url", "example.org"], "the site's whole address"),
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
