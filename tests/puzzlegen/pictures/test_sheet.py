import html
import json
import re
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

import puzzlegen
from puzzlegen.challenges.challenge import challenge_from_json
from puzzlegen.challenges.shipped import find, pack
from puzzlegen.pictures.formats import to_png
from puzzlegen.pictures.sheet import sheet
from puzzlegen.pictures.svg import to_svg
from puzzlegen.pictures.table import table_scene
from solver.words.catalogue import SHIPPED
from tools.translations import pseudo_language

pytest_plugins = ["tests.browser"]

CLOSERS = ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S"]
SHORT = {"hands": [["W-E", "W-x"]], "pile": ["N-S", "S-N"], "table": CLOSERS, "solution": ["W-x 2,0 E"]}
CLAIMS = {"id": "short", "kind": "endgame", "par": 1, "max_cards": 2, "difficulty": "easy", "rating": 1}


def printed_pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def words(markup):
    """All that a reader sees or a screen reader says."""
    labels = re.findall('aria-label="(.*?)"', markup)
    return html.unescape(" ".join([re.sub("(?s)<style>.*?</style>|<[^>]*>", " ", markup), *labels]))


def test_the_svg_in_a_browser_and_the_png_show_the_same_picture(page):
    scene = table_scene(find("daily-2026-12-05").game.opening.table)
    page.set_content(to_svg(scene))
    seen = Image.open(BytesIO(page.locator("svg").screenshot())).convert("L")
    drawn = Image.open(BytesIO(to_png(scene))).convert("L").resize(seen.size)
    far_apart = ImageChops.difference(seen, drawn).point(lambda gap: gap > 100)
    assert ImageStat.Stat(far_apart).mean[0] < 0.005


@pytest.mark.parametrize("lang", SHIPPED)
def test_the_fullest_puzzle_fits_one_page_and_the_answers_have_their_own(page, lang):
    fullest = find("daily-2026-12-26").without_solution()  # a whole deck for four lovers, with stand-ins
    page.set_content(sheet([fullest, challenge_from_json(SHORT | CLAIMS)], lang=lang))
    assert [printed_pages(page, paper) for paper in ("A4", "Letter")] == [3, 3]


def test_the_overview_has_a_month_on_two_pages(page, bandida):
    assert bandida("sheet", "--overview", "--from", "2027-01-01", "--no-answers", "-o", "-").out.count("<figure>") == 31
    overview = sheet([find("daily-2027-01-25")] * 31, overview=True, lang="de")
    assert overview.count("Schleife</i>, <i>Leiter zurückhalten") == overview.count('class="idea"') == 31
    page.set_content(overview)
    assert [printed_pages(page, paper) for paper in ("A4", "Letter")] == [2, 2]


def test_a_publishers_words_stay_text(page, tmp_path):
    (tmp_path / "x.po").write_text('msgid "Your hand"\nmsgstr "<i>Mine</i>"\n')
    challenge = challenge_from_json(SHORT | CLAIMS | {"title": "<script>&", "lesson": "<u>{count}"})
    page.set_content(sheet([challenge], "</title>", answers=False, lang=tmp_path / "x.po"))
    assert page.title() == "</title> · <script>&"
    assert all(text in page.inner_text("body") for text in ("<i>Mine</i>", "<script>&", "<u>{count}"))


def test_the_answer_gives_the_deductions_and_then_the_order_of_play():
    challenge = find("daily-2026-12-21")
    with_answers, without = (sheet([challenge], answers=answers) for answers in (True, False))
    assert with_answers.index('class="deductions"') < with_answers.index('class="moves"')
    assert "Player 1 puts" in with_answers
    assert "Player 1 puts" not in without and 'class="idea"' not in without


def test_readers_see_no_notation_and_in_another_language_no_english(bandida, tmp_path):
    lang = pseudo_language(tmp_path / "x.po")
    days = [find(f"daily-2026-12-{day:02}") for day in (10, 15, 16)]  # a whole deck with a map, and an exchange
    challenges = [*days, pack("tutorial").challenges[0]]
    pages = [sheet(challenges, overview=overview, lang=lang) for overview in (False, True)]
    pages += (puzzlegen.draw(each, solution=shown, lang=lang) for each in challenges for shown in (False, True))
    texts = [*map(words, pages), *(bandida("explain", each.id, "--lang", lang).out for each in challenges)]
    texts.append(bandida("daily", "--date", "2026-12-16", "--solution", "--lang", lang).out)
    for text in texts:
        assert len(text) > 100
        assert re.findall(r"[A-Za-z]{2,}|\b[NESWx]-[NESWx]\b|\d,-?\d", text.replace("Bandida", "")) == []


def test_the_command_takes_a_week_a_pack_files_and_the_days_of_a_series(bandida, saved, tmp_path, monkeypatch):
    def headings(*arguments):
        return re.findall("<h1>(.*)</h1>", bandida("sheet", *arguments, "--no-answers", "-o", "-").out)

    monkeypatch.chdir(tmp_path)
    assert bandida("sheet", "--week", "2027-01-06", "--no-answers").status == 0
    week = (tmp_path / "bandida-week-2027-01-04.html").read_text(encoding="utf-8")
    assert re.findall("<h1>(.*)</h1>", week)[::6] == ["Monday, 4 January 2027", "Sunday, 10 January 2027"]
    assert len(headings("--pack", "tutorial")) == len(pack("tutorial").challenges)
    assert headings(saved(SHORT | CLAIMS), "daily-2027-01-01") == ["short", "Friday, 1 January 2027"]
    (tmp_path / "series").mkdir()
    for day in ("2027-01-03", "2027-01-04", "2027-02-01"):
        (tmp_path / "series" / f"{day}.json").write_text(json.dumps(SHORT | CLAIMS | {"date": day}))
    assert headings("series", "--from", "2027-01-04") == ["Monday, 4 January 2027"]
    (tmp_path / "series" / "2027-01-03.json").rename(tmp_path / "series" / "mine.json")
    assert headings("series", "--to", "2027-01-31") == ["Sunday, 3 January 2027", "Monday, 4 January 2027"]


@pytest.mark.parametrize(
    ("document", "arguments", "message"),
    [
        (SHORT, [], "a game but not a challenge"),
        (SHORT, [], "`bandida challenge` works out"),
        (SHORT | CLAIMS | {"solution": ["W-E 2,0 E"]}, [], "does not win"),
        (SHORT | CLAIMS, ["--pack", "easy"], "only one of"),
        (SHORT | CLAIMS, ["--date", "2027-01-01"], "no challenge of those dates"),
        (SHORT | CLAIMS, ["--from", "2027-01-02", "--to", "2027-01-01"], "is before"),
        (SHORT | CLAIMS, ["-o", "sheet.pdf"], "print that from a browser"),
        (SHORT | CLAIMS, ["-o", "game.json"], "already exists"),
    ],
)
def test_the_command_refuses_with_the_cause(bandida, saved, tmp_path, monkeypatch, document, arguments, message):
    monkeypatch.chdir(tmp_path)
    outcome = bandida("sheet", saved(document), *arguments)
    assert outcome.status == 2
    assert message in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]
