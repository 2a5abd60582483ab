import json
from dataclasses import replace
from functools import cache

import pytest

from puzzlegen.challenges import proofs, shipped
from puzzlegen.challenges.challenge import RATINGS, Difficulty, load_challenge
from puzzlegen.challenges.explain import explain, idea_of
from puzzlegen.challenges.grades import LEVELS, TRICKS, grade
from puzzlegen.website.answers import answers
from solver.engines.result import Result, Verdict
from solver.engines.solve import solve
from solver.game.grid import cell_name
from solver.reasons.reasoner import Technique
from solver.words.rules import tell_move
from solver.words.squares import Squares
from tests.reference import CASES

SAMPLE = shipped.pack("tutorial").challenges[-13:]  # one for each technique
each_sample = pytest.mark.parametrize("challenge", SAMPLE, ids=lambda challenge: challenge.id)
explained = cache(explain)


@each_sample
def test_the_deductions_give_the_final_table(challenge):
    deduction, table = explained(challenge).deduction, challenge.game.opening.table
    for step in deduction.steps:
        table = table.without(step.removed)
        if step.place:
            assert step.cells[0] in table.open_cells
            assert not table.why_not(step.place)
            table = table.lay(step.place)
    assert deduction.complete
    assert set(table.cards) == set(challenge.game.play(*challenge.solution).position.table.cards)


@each_sample
def test_the_grade_is_that_of_the_hardest_technique(challenge):
    graded = grade(replace(challenge.game, max_cards=challenge.par).opening)
    assert (graded.difficulty, graded.rating) == (challenge.difficulty, challenge.rating)
    assert graded.rating in RATINGS[graded.difficulty]
    assert (graded.difficulty is Difficulty.EASY) == graded.techniques.isdisjoint({*LEVELS, *TRICKS})
    assert graded.idea == explained(challenge).idea_name == idea_of(challenge).idea
    assert [step.technique for step in graded.reasoning.steps] == [
        step.technique for step in explained(challenge).deduction.steps
    ]


def test_every_trap_loses_and_no_mark_hides_under_a_card():
    traps = 0
    for challenge in SAMPLE:
        position = challenge.game.opening
        for step in explained(challenge).steps:
            for trap in step.traps:
                traps += 1
                assert trap.cause != "search"
                assert solve(position.play(trap.move)).verdict is Verdict.UNSOLVABLE
            position = position.play(step.move)
            assert position.table.mouths.keys().isdisjoint(step.cells)
    assert traps > len(SAMPLE)


def test_a_deal_with_several_answers_says_that_the_choice_is_free():
    steps = explain(shipped.find("daily-2026-12-30")).deduction.steps
    assert any(step.technique is Technique.FREE_CHOICE and "is free" in step.why for step in steps)


def test_an_idea_says_nothing_that_the_picture_belies():
    """The first answer has a card with two mouths and a dead end. On the second's square, late cards fit too."""
    assert "dead end" not in explain(shipped.find("daily-2027-03-21")).idea
    assert "in time" in explain(shipped.find("daily-2027-12-13")).idea
    assert "D5 and D8" in explain(shipped.find("tutorial-18")).idea


def test_a_trap_does_not_read_like_the_right_move():
    """The first card fits its two squares both ways round."""
    challenge = shipped.find("daily-2027-03-07")
    opening, first = challenge.game.opening, explained(challenge).steps[0]
    right, wrong = (tell_move(opening, each.move, Squares.of(opening.table)) for each in (first, first.traps[0]))
    assert right.endswith("[┴┐] on D6 and E6. Its left half goes on E6.")
    assert wrong.endswith("[┴┐] on D6 and E6. Its left half goes on D6.")


def test_two_wrong_ways_of_one_card_on_the_same_squares_are_told_apart():
    why = explain(shipped.find("daily-2027-03-28")).deduction.steps[2].why
    assert all(f"on F5 and G5 fails with its left half on {square}." in why for square in ("F5", "G5"))


def test_an_object_is_not_said_to_act_after_its_players_last_card():
    steps = explain(shipped.find("daily-2027-03-02")).steps
    assert "shovel" in str(steps[2].move)
    assert "shovel" not in steps[2].why


def test_the_json_has_the_documented_keys():
    document = json.loads(json.dumps(explained(SAMPLE[2]).to_json()))
    assert document["deduction"]["complete"] is True
    for step, told in zip(document["deduction"]["steps"], explained(SAMPLE[2]).deduction.steps, strict=True):
        assert (step["technique"], step["why"]) == (told.technique, told.why)
        assert (step["cells"], step["place"]) == (list(map(cell_name, told.cells)), told.place and str(told.place))
    assert document["deduction"]["steps"][0]["place"] is None


def test_a_file_without_its_solution_is_explained_too():
    assert explain(SAMPLE[0].without_solution()).deduction.complete


def test_ctrl_c_in_the_proof_of_a_trap_does_not_pass_for_no_proof(monkeypatch):
    monkeypatch.setattr(proofs, "solve", lambda *_, **__: Result(verdict=Verdict.UNKNOWN, interrupted=True))
    with pytest.raises(KeyboardInterrupt):
        explain(SAMPLE[2])


def test_the_choices_of_a_map_on_a_dense_table_are_not_listed():
    found = answers(load_challenge(CASES / "faults" / "map-on-a-dense-table.json"))
    assert ["undecided" in node for node in found["graph"][:3]] == [True, False, True]  # an examined one has the key
    assert len(found["explanation"]["steps"]) == 3
