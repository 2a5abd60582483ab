import json

import pytest

from solver import GameFileError
from solver.files.deck_file import deck_from_json
from tests.fuzzing import read_anything, samples

CHALLENGE = {"hands": [[]], "pile": [], "id": "a", "kind": "deal", "par": 3, "difficulty": "easy", "rating": 1}
FINDINGS = [CHALLENGE | {"deck": {"cards": {"W-x": 0}}}]


@pytest.mark.parametrize("data", [*samples(), *(json.dumps(each).encode() for each in FINDINGS)], ids=len)
def test_the_fuzzers_checks_hold_on_its_samples_and_findings(data):
    read_anything(data)


def test_a_deck_whose_counts_are_all_zero_is_refused():
    with pytest.raises(GameFileError, match="no cards"):
        deck_from_json({"cards": {"W-x": 0}}, "mine")
