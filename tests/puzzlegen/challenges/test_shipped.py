"""The calendar and the packs. `bandida verify --shipped` proves all of them; here a sample is proven."""

import datetime
import hashlib
import json
import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import pytest
from jsonschema import Draft202012Validator

from puzzlegen import explain, verify
from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme, challenge_from_json
from puzzlegen.challenges.grades import grade
from puzzlegen.challenges.ids import name_of, named
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.challenges.shipped import PACKS, SCHEMA, calendar_challenge, days, pack, shipped_files
from puzzlegen.challenges.verify import deck_problem, solution_problem
from solver.engines.shuffles import may_shuffle_unseen
from solver.game.position import Mode
from solver.reasons.reasoner import Technique
from tests.reference import rows
from tools.puzzles.beginners import LESSONS

DOCUMENTS = [json.loads(line) for path in shipped_files() for line in path.read_text(encoding="utf-8").splitlines()]
SHIPPED = list(map(challenge_from_json, DOCUMENTS))
CALENDAR = [each for each in SHIPPED if each.date]
FIRST_REAL_DAY = datetime.date(2027, 2, 1)
REAL = [each for each in SHIPPED if not each.date or each.date >= FIRST_REAL_DAY]  # made for the real box
REAL_DAYS = [each for each in REAL if each.date]
VALIDATOR = Draft202012Validator(json.loads(SCHEMA.read_text(encoding="utf-8")))


def digest(paths):
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]


def test_what_was_shipped_never_changes():
    assert digest(shipped_files()[:2]) == "cee459fcc8460171"
    assert digest(shipped_files()[2:]) == "76f02b8c41170425"


def test_each_solution_wins_and_a_sample_passes_the_schema():
    assert [each.id for each in SHIPPED if solution_problem(each)] == []
    for document in DOCUMENTS[::40]:
        VALIDATOR.validate(document)


def test_each_new_puzzle_can_be_played_with_the_real_box_and_has_an_id_of_its_own():
    for each in REAL:
        assert (each.deck.name, deck_problem(each)) == ("bandida", None), each.id
        assert not may_shuffle_unseen(replace(each.game, reshuffle_seed=None).opening), each.id
        assert named(each, name_of(each.id)) == each


def test_a_sample_is_proven_and_reasoned_out_afresh():
    for each in REAL[::130]:
        assert verify(each).to_json()["problems"] == [], each.id
        assert grade(each.game.opening).rating == each.rating, each.id
        assert explain(each).to_json()["deduction"]["complete"], each.id


def test_no_puzzle_occurs_twice():
    fingerprints = {fingerprint(each.game) for each in SHIPPED}
    assert len(fingerprints) == len({each.id for each in SHIPPED}) == len(SHIPPED)
    assert fingerprints == shipped.shipped_fingerprints()


def test_each_date_has_its_challenge_and_each_week_rises():
    assert [each.date for each in CALENDAR] == days()
    assert calendar_challenge(CALENDAR[-1].date) == CALENDAR[-1]
    for before, then in pairwise(REAL_DAYS):
        assert then.difficulty is Difficulty.of(then.rating) is list(Difficulty)[then.date.weekday() // 2]
        assert then.date.weekday() == 0 or before.rating < then.rating


def test_no_idea_comes_twice_in_a_fortnight():
    ideas = [grade(each.game.opening).idea for each in REAL_DAYS[:28]]
    assert all(len(set(ideas[first : first + 14])) == 14 for first in range(15))


def test_the_calendar_has_every_combination_and_theme():
    assert {(each.game.mode, each.difficulty) for each in REAL_DAYS} == set(product(Mode, Difficulty))
    assert {(each.kind, each.difficulty) for each in REAL_DAYS} == set(product(ChallengeKind, Difficulty))
    themes = Counter(theme for each in REAL_DAYS for theme in each.themes)
    assert min(themes[theme] for theme in Theme) >= 10
    assert all(each.themes if each.kind is ChallengeKind.DEAL else each.unique for each in REAL)
    assert not any({"exchange", "map"} & set(each.themes) for each in REAL if each.difficulty is Difficulty.EASY)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_each_difficulty_has_a_pack(difficulty):
    assert [each.difficulty for each in pack(difficulty).challenges] == [difficulty] * 25


def test_the_tutorial_teaches_each_theme_and_each_technique():
    puzzles = pack("tutorial").challenges
    assert {theme for each in puzzles for theme in each.themes} == set(Theme)
    assert {lesson.technique for lesson in LESSONS} == {None, *Technique}
    for lesson, puzzle in zip(LESSONS, puzzles, strict=True):
        assert (puzzle.title, puzzle.lesson) == (lesson.title, lesson.text)
        assert lesson.technique in {None, *grade(puzzle.game.opening).techniques}


def test_a_player_who_slips_wins_each_starter_puzzle_within_a_few_tries():
    def wins(position):
        while position.status == "playing":
            choices = [position.play(move) for move in position.legal_moves()]
            dice.shuffle(choices)
            position = choices[0] if dice.random() < 0.1 else min(choices, key=lambda each: each.table.open_tunnels)
        return position.status == "won"

    dice = random.Random(1)
    for challenge in pack("starter").challenges:
        assert any(wins(challenge.game.opening) for _ in range(16)), challenge.id


def test_the_schema_takes_recorded_games():
    Draft202012Validator.check_schema(VALIDATOR.schema)
    for case in rows("traces")[:20]:
        VALIDATOR.validate(case["game"])


@pytest.mark.parametrize(
    "changes",
    [
        {"pile": ["E-W"]},
        {"solution": ["W-x 1 E"]},
        {"difficulty": "odd"},
    ],
)
def test_the_schema_refuses(changes):
    assert not VALIDATOR.is_valid(PACKS[0].challenges[0].to_json() | changes)
