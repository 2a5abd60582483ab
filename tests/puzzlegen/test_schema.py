import json

import pytest
from jsonschema import Draft202012Validator

from puzzlegen.challenges.shipped import PACKS, SCHEMA
from solver import BandidaError, deal
from solver.files.game_file import from_json
from tests.reference import rows
from tools.schema import schema_text

VALIDATOR = Draft202012Validator(json.loads(SCHEMA.read_text()))
GAME = {"hands": [["W-x", "W-E"]], "pile": ["W-x"]}


def test_the_file_is_what_the_models_give():
    Draft202012Validator.check_schema(VALIDATOR.schema)
    assert SCHEMA.read_text() == schema_text(), "run: python -m tools.schema"


def test_it_takes_what_we_write():
    challenges = [pack.challenges[0].to_json() for pack in PACKS]
    for document in [
        deal(1, rule="play_out_hands").to_json(),
        {"table": ["W-x 2,0 E"]},
        *challenges,
        *rows("traces")[:9],
    ]:
        VALIDATOR.validate(document)


@pytest.mark.parametrize(
    "document",
    [
        {"hands": [[]]},
        {"game": {"hands": [[]]}},
        GAME | {"pile": ["Q-x"]},
        GAME | {"hands": [["W-x"] * 7]},
        GAME | {"mode": "love"},
        GAME | {"max_cards": 10**10},
        GAME | {"moves": ["W-x 2,0"]},
    ],
)
def test_it_refuses_what_the_reader_does(document):
    assert not VALIDATOR.is_valid(document)
    with pytest.raises(BandidaError):
        from_json(document)


def test_a_challenge_needs_its_claims():
    assert not VALIDATOR.is_valid(GAME | {"par": 3})
