import datetime
import html
import re
from dataclasses import replace

import pytest

from puzzlegen.challenges.challenge import challenge_from_json
from puzzlegen.challenges.explain import explain
from puzzlegen.challenges.shipped import calendar_challenge, find, pack
from puzzlegen.pictures.sheet import sheet_page
from solver.files.deals import deal

pytest_plugins = ["tests.browser"]

CLOSERS = ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S"]
SHORT = {"hands": [["W-E", "W-x"]], "pile": ["N-S", "S-N"], "table": CLOSERS, "solution": ["W-x 2,0 E"]}
CLAIMS = {"id": "short", "kind": "endgame", "par": 1, "max_cards": 2, "difficulty": "easy", "rating": 1}


def printed_pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_whole_deck_fits_one_sheet_and_the_answers_have_their_own(page, paper):
    short = challenge_from_json(SHORT | CLAIMS)
    largest = replace(short, game=deal(1, mode="lovers", players=4), solution=None)
    page.set_content(sheet_page([largest, short], "two"))
    assert printed_pages(page, paper) == 3
    page.set_content(sheet_page([largest, short], "two", answers=False))
    assert printed_pages(page, paper) == 2


def test_a_sheet_shows_the_hands_and_the_pile_in_order_and_markup_as_text(page):
    game = deal(2, players=2)
    challenge = replace(challenge_from_json(SHORT | CLAIMS), game=game, solution=None, id="<b>", title="<script>&")
    page.set_content(sheet_page([challenge], "</title>"))
    names = page.eval_on_selector_all(".cards svg", "all => all.map((svg) => svg.ariaLabel)")
    assert names == [str(card) for card in (*game.hands[0], *game.hands[1], *game.pile)]
    assert (page.title(), page.inner_text("h1")) == ("</title>", "<b>: <script>&")


def test_a_sheet_folds_the_deep_pile_names_the_rules_it_assumes_and_explains_the_answer():
    whole_deck, exchanging = find("easy-04"), find("easy-01")
    sheet = sheet_page([whole_deck], "", answers=False)
    assert sheet.count("<svg") < len(whole_deck.game.pile) / 2
    assert f"{whole_deck.game.pile[-2]}, {whole_deck.game.pile[-1]}." in sheet
    assert "may exchange any number" not in sheet
    sheet, explanation = html.unescape(sheet_page([exchanging], "")), explain(exchanging)
    assert "may exchange any number" in sheet
    assert explanation.idea in sheet
    assert all(step.why.spelt_out in sheet for step in explanation.steps)
    assert explanation.idea not in html.unescape(sheet_page([exchanging], "", answers=False))


def test_the_answer_gives_the_order_after_an_alarm_has_shuffled():
    game = {"hands": [["W-E", "W-x", "W-x:ladder"]], "pile": ["x-x:alarm5", "W-x:ladder", *["N-S"] * 9]}
    challenge = challenge_from_json(SHORT | CLAIMS | game | {"solution": ["W-E 2,0 E", "W-x 4,0 E"]})
    assert sheet_page([challenge], "").count("The alarm shuffles the pile") == 1
    assert "shuffles" not in sheet_page([challenge_from_json(SHORT | CLAIMS)], "")


def test_the_command_makes_a_week_a_pack_and_single_challenges(bandida, saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert bandida("sheet", "--week", "2027-03-10").status == 0
    week = (tmp_path / "bandida-week-2027-03-08.html").read_text(encoding="utf-8")
    assert re.findall(r"<h1>(\w+), 2027-03-(\d+)", week)[::6] == [("Monday", "08"), ("Sunday", "14")]
    assert week.count('class="answer"') == 7
    tutorial = bandida("sheet", "--pack", "tutorial", "--no-answers", "-o", "-").out
    assert (tutorial.count('class="puzzle"'), "Answers" in tutorial) == (len(pack("tutorial").challenges), False)
    by_id = calendar_challenge(datetime.date(2027, 1, 1)).id
    assert bandida("sheet", saved(SHORT | CLAIMS), by_id, "-o", "-").out.count('class="puzzle"') == 2


@pytest.mark.parametrize(
    ("document", "arguments", "message"),
    [
        (SHORT, [], "a game but not a challenge"),
        (SHORT | CLAIMS | {"solution": ["W-E 2,0 E"]}, [], 'the solution of "short" does not win'),
        (SHORT | CLAIMS, ["--pack", "easy"], "only one of"),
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
