"""What a generator has once made, it makes for ever. If one of these fails, mend the code, never the sample.

The first-release samples were made by commit 02fb4e2. The salted 2028-03-02 comes out otherwise if the search that
judges the candidates is given four times the positions, so it also notices a search that has become stronger.
"""

import hashlib
import json
from pathlib import Path

import pytest

from puzzlegen.challenges.shipped import pack, packs
from puzzlegen.generator.daily import daily
from puzzlegen.generator.orders import generate
from puzzlegen.generator.packs import pack_slots
from tests.reference import rows

HERE = Path(__file__).parent
ORDER = {"kind": "endgame", "difficulty": "easy", "par": 3, "seed": 5, "count": 2}


def digest(documents):
    return hashlib.sha256(json.dumps(list(documents)).encode()).hexdigest()[:16]


@pytest.mark.parametrize("row", rows("first-release-dates", HERE), ids=lambda row: row["challenge"]["id"])
def test_a_date_past_the_calendar_keeps_its_challenge(row):
    assert daily(row["challenge"]["date"], salt=row["salt"]).to_json() == row["challenge"]


def test_generator_1_gives_what_the_first_release_gave():
    assert [each.to_json() for each in generate(**ORDER, generator=1)] == rows("first-release-order", HERE)


def test_generator_2_keeps_its_sample():
    endgames = generate(**ORDER)
    deals = generate(kind="deal", difficulty="easy", seed=5)
    assert [digest(each.to_json() for each in made) for made in (endgames, deals)] == [
        "1791b91c3fce6ace",
        "361fd855c43c1f3b",
    ]
    assert pack_slots(pack("starter"))[0].make() == pack("starter").challenges[0]


def test_the_packs_never_change():
    assert {each.name: digest(puzzle.to_json() for puzzle in each.challenges) for each in packs()} == {
        "tutorial": "818809b8af21ad43",
        "starter": "b586edfda373213d",
        "easy": "d39616e9ab1d39ae",
        "medium": "d22bcbe49357da2f",
        "hard": "a6c0e7942955b6a4",
        "expert": "c95f9df896e39821",
    }
