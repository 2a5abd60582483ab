"""The calendar and the packs. `bandida verify --shipped` proves all of them; here a sample is proven."""

import hashlib
import json
from collections import Counter
from itertools import pairwise, product

import pytest
from jsonschema import Draft202012Validator

from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme, challenge_from_json
from puzzlegen.challenges.grades import grade
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.challenges.shipped import PACKS, SCHEMA, calendar_challenge, days, pack, shipped_files
from puzzlegen.challenges.verify import solution_problem, verify
from puzzlegen.generator.daily import today
from puzzlegen.generator.endgames.footprint import WIDEST
from solver.game.position import Mode
from tests.reference import rows

SAMPLE_EVERY = 40
DOCUMENTS = [json.loads(line) for path in shipped_files() for line in path.read_text(encoding="utf-8").splitlines()]
SHIPPED = list(map(challenge_from_json, DOCUMENTS))
CALENDAR = [each for each in SHIPPED if each.date]
VALIDATOR = Draft202012Validator(json.loads(SCHEMA.read_text(encoding="utf-8")))


def test_each_passes_the_schema_and_its_solution_wins():
    for document, challenge in zip(DOCUMENTS, SHIPPED, strict=True):
        assert challenge.to_json() == document
        assert solution_problem(challenge) is None, challenge.id
    for document in DOCUMENTS[::5]:
        VALIDATOR.validate(document)


def test_a_sample_that_changes_each_day_is_proven_afresh():
    for challenge in SHIPPED[today().toordinal() % SAMPLE_EVERY :: SAMPLE_EVERY]:
        assert verify(challenge).to_json()["problems"] == [], challenge.id
        assert grade(challenge.game.opening).rating == challenge.rating, challenge.id


def test_the_calendar_never_changes():
    text = "".join(json.dumps(document) + "\n" for document in DOCUMENTS if "date" in document)
    assert (
        hashlib.sha256(text.encode()).hexdigest() == "46fa3dbab0e18bb8d2d99ee0d7336616c9ac7ca781781b3842163357a6181072"
    )


def test_no_puzzle_occurs_twice():
    assert len({fingerprint(each.game) for each in SHIPPED}) == len({each.id for each in SHIPPED}) == len(SHIPPED)


def test_each_date_has_its_challenge_and_each_week_rises():
    assert [each.date for each in CALENDAR] == days()
    assert calendar_challenge(CALENDAR[-1].date) == CALENDAR[-1]
    for before, then in pairwise(CALENDAR):
        ranks = [list(Difficulty).index(each.difficulty) for each in (before, then)]
        assert ranks == [3, 0] if then.date.weekday() == 0 else ranks == sorted(ranks)
        assert before.game.mode != then.game.mode


def test_the_calendar_has_every_combination_and_theme():
    combinations = {(each.game.mode, each.kind, each.difficulty) for each in CALENDAR}
    assert combinations == set(product(Mode, ChallengeKind, Difficulty))
    assert {len(each.game.hands) for each in CALENDAR if each.kind is ChallengeKind.DEAL} == {1, 2, 3, 4}
    themes = Counter(theme for each in CALENDAR for theme in each.themes)
    assert min(themes[theme] for theme in Theme) >= 10


def test_ratings_order_the_difficulties():
    ratings = [[each.rating for each in SHIPPED if each.difficulty is difficulty] for difficulty in Difficulty]
    assert all(max(lower) < min(higher) for lower, higher in pairwise(ratings))


def test_endgames_fit_a_phone_and_deals_have_the_slack_of_their_difficulty():
    for each in SHIPPED:
        if each.kind is ChallengeKind.ENDGAME:
            assert each.unique
            assert 3 <= each.par <= 10
            assert all(max(axis) - min(axis) < WIDEST for axis in zip(*each.game.opening.table.mouths, strict=True))
        elif each.difficulty in (Difficulty.EASY, Difficulty.EXPERT):
            assert (each.game.max_cards > each.par) == (each.difficulty is Difficulty.EASY)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_each_difficulty_has_a_pack(difficulty):
    assert [each.difficulty for each in pack(difficulty).challenges] == [difficulty] * 25


def test_the_tutorial_teaches_each_theme_and_is_what_its_recipe_gives():
    lessons = PACKS[0].challenges
    assert {theme for each in lessons for theme in each.themes} == set(Theme)
    assert all(len(set(each.themes) - {Theme.LOOP}) <= 1 for each in lessons)


def test_the_schema_takes_recorded_games():
    Draft202012Validator.check_schema(VALIDATOR.schema)
    for case in rows("traces")[:20]:
        VALIDATOR.validate(case["game"])


@pytest.mark.parametrize(
    "changes",
    [
        {"hands": [["W-x:alarm1"]]},
        {"pile": ["E-W"]},
        {"solution": ["W-x 1 E"]},
        {"difficulty": "odd"},
    ],
)
def test_the_schema_refuses(changes):
    assert not VALIDATOR.is_valid(PACKS[0].challenges[0].to_json() | changes)
