"""Each kind of false claim, on a game small enough to check by eye."""

import pytest

from puzzlegen.challenges.challenge import Theme, challenge_from_json
from puzzlegen.challenges.shipped import find
from puzzlegen.challenges.verify import verify
from solver.engines import cpsat
from solver.engines.result import EngineError, Result, Verdict

# The two northern tunnels and the eastern one are open. N-N joins the former, and W-x closes the latter.
TRUE = {
    "id": "small",
    "kind": "endgame",
    "hands": [["N-N", "W-x", "W-x"]],
    "pile": ["W-x", "N-S", "N-S"],
    "table": ["N-N 0,1 E"],
    "max_cards": 2,
    "par": 2,
    "solution": ["N-N 1,-1 W", "W-x 2,0 E"],
    "difficulty": "easy",
    "rating": 1,
    "themes": ["loop"],
    "unique": True,
    "deck": {"N-N": 2, "W-x": 3, "N-S": 2, "S-x": 1},
}
LONGER = {
    "par": 3,
    "max_cards": 3,
    "solution": ["W-x 2,0 E", "W-x 0,-1 N", "W-x 1,-1 N"],
    "themes": [],
    "unique": False,
}
DEAL = find("daily-2027-01-11").to_json()


def problems(document):
    return verify(challenge_from_json(document)).to_json()["problems"]


@pytest.mark.parametrize("document", [TRUE, TRUE | {"solution": None}, DEAL, DEAL | {"solution": None}])
def test_true_claims_are_proven(document):
    assert problems(document) == []


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"solution": ["W-x 5,5 E"]}, 'solution: move 1, "W-x 5,5 E", is illegal'),
        ({"solution": ["N-N 1,-1 W"]}, "solution: it does not win"),
        ({"solution": []}, "solution: it does not win"),
        ({"solution": [*TRUE["solution"], "pass"]}, "solution: move 3"),
        (LONGER | {"solution": TRUE["solution"]}, "solution: it wins with 2 cards, but par is 3"),
        (LONGER, "par: there is a win of 2 cards"),
        (LONGER | {"solution": None}, "par: there is a win of 2 cards"),
        ({"par": 1, "max_cards": 1, "solution": None}, "par: there is no win of 1 cards"),
        ({"par": 0}, "par: a win takes at least one card"),
        ({"max_cards": 1}, "max_cards: 1 is less than par"),
        ({"max_cards": 3}, "max_cards: in an endgame it equals par"),
        ({"max_cards": None}, "max_cards: it is missing"),
        ({"hands": [["N-N", "W-x", "S-x"]]}, "unique: wins within max_cards end in at least two different tables"),
        ({"max_cards": 3}, "themes: loop is not needed"),
        ({"themes": ["magic"]}, 'themes: "magic" cannot be proven'),
        *(({"themes": [theme]}, f"themes: {theme} is not needed") for theme in Theme if theme != "loop"),
        ({"deck": "bandido-mini"}, "deck: the puzzle holds 2 of N-N, but the deck has 1"),
        ({"difficulty": "expert"}, "difficulty: a rating of 1 is easy, not expert"),
        ({"rating": 700}, "difficulty: a rating of 700 is medium, not easy"),
        ({"themes": ["loop", "Loop"]}, 'themes: "loop" is listed 2 times'),
        ({"kind": "deal"}, "kind: a deal starts from the start card"),
    ],
)
def test_a_false_claim_of_an_endgame_is_rejected(changes, problem):
    assert any(each.startswith(problem) for each in problems(TRUE | changes))


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"seed": DEAL["seed"] + 1}, "deals other hands"),
        ({"deck": "bandido"}, "deals other hands"),
        ({"pile": DEAL["pile"][:-1]}, "deals another pile"),
        ({"reshuffle_seed": 7}, f"gives the reshuffle_seed {DEAL['reshuffle_seed']}, not 7"),
        ({"seed": None, "deck": "bandido-mini"}, "deck: the puzzle holds"),
        ({"kind": "endgame"}, "kind: an endgame has a table"),
    ],
)
def test_a_false_claim_of_a_deal_is_rejected(changes, problem):
    assert any(problem in each for each in problems(DEAL | changes))


def test_what_is_not_proven_in_time_is_not_ok():
    found = verify(find("daily-2027-01-10"), time_limit=0)
    assert (found.ok, found.false) == (False, [])
    assert {problem.split(":")[0] for problem in found.undecided} == {"par", "unique", "themes"}


def test_moves_are_said_not_to_be_judged():
    found = verify(TRUE | {"moves": ["W-x 0,-1 N"]}).to_json()
    assert found["ok"]
    assert "bandida score" in found["not_judged"][0]
    assert "not_judged" not in verify(TRUE).to_json()


def test_a_series_has_no_puzzle_and_no_date_twice():
    dated = TRUE | {"date": "2030-01-01"}
    assert verify(dated, series=[DEAL]).ok
    assert verify(dated, series=[TRUE | {"id": "twin"}]).false == ["series: it is the same puzzle as twin"]
    assert "also the date of" in verify(dated, series=[DEAL | {"date": "2030-01-01"}]).false[0]


def test_cpsat_gives_a_second_opinion(monkeypatch):
    challenge = challenge_from_json(TRUE)
    assert verify(challenge, cross_check=True).second_opinion == "agrees"
    monkeypatch.setattr(cpsat, "decide", lambda *_, **__: Result(verdict=Verdict.UNKNOWN))
    assert verify(challenge, cross_check=True).second_opinion == "undecided"
    monkeypatch.setattr(cpsat, "decide", lambda *_, **__: Result(verdict=Verdict.SOLVABLE, cards=1))
    with pytest.raises(EngineError, match="disagrees"):
        verify(challenge, cross_check=True)


def test_no_claim_rests_on_an_invented_shuffle():
    pile = ["W-E:alarm5", "W-x:ladder", *["NS-NS"] * 5, "W-x", "NS-NS", "NS-NS"]
    game = {"mode": "escape", "hands": [["N-N"]], "pile": pile, "table": ["N-N 0,1 E"], "max_cards": 3}
    claims = {"id": "lucky", "kind": "endgame", "par": 3, "difficulty": "easy", "rating": 1}
    lucky = game | claims | {"solution": ["N-N 1,-1 W", "W-E:alarm5 2,0 E", "W-x:ladder 4,0 E"]}
    assert problems(lucky | {"reshuffle_seed": 0}) == []
    assert "after alarm5 has shuffled" in problems(lucky)[0]
    assert "shuffle of alarm5" in problems(lucky | {"solution": None})[0]
