import random

import pytest

from benchmarks.explain import faults_of_hints, winning_position
from puzzlegen.challenges import shipped
from puzzlegen.challenges.hints import advise
from solver.engines.budget import Budget
from solver.engines.result import Verdict
from solver.files.game_file import from_json
from solver.game.moves import parse_move
from solver.game.position import Status
from solver.reasons.losing_moves import LosingMoves
from solver.words.deductions import tell_loss
from solver.words.squares import Squares

SAMPLE = shipped.pack("tutorial").challenges[2:]


def advice_on(game):
    return advise(game, Budget(positions=10**7))


@pytest.mark.parametrize("challenge", SAMPLE, ids=lambda challenge: challenge.id)
def test_hints_lead_to_a_win_from_the_start_and_from_a_random_winning_position(challenge):
    for game in (challenge.game, winning_position(challenge, random.Random(1))):
        assert not list(faults_of_hints(challenge, game))


def test_a_hint_on_another_winning_line_is_about_that_line():
    game = shipped.find("daily-2026-12-30").game.play("N-x 2,0 N")
    hint = advice_on(game).hint
    assert hint.cells
    assert set(hint.cells) <= game.position.table.open_cells.keys()
    assert advice_on(game.play(hint.move)).verdict is Verdict.SOLVABLE


def test_a_lost_game_is_given_its_cause_also_some_moves_later():
    challenge = shipped.find("daily-2026-12-30")
    games = (challenge.game.play(move) for move in challenge.game.legal_moves())
    lost, advice = next((game, advice) for game in games if (advice := advice_on(game)).cause)
    while (longer := lost.play(lost.legal_moves()[0])).position.status is Status.PLAYING:
        lost = longer
    later = advice_on(lost)
    assert len(lost.moves) > 2
    assert (later.verdict, later.winnable_after, later.cause) == (Verdict.UNSOLVABLE, 0, advice.cause)


def test_no_verdict_rests_on_a_shuffle_without_a_seed():
    pile = ["N-S:alarm5", "W-x:ladder", *["W-x"] * 14]
    advice = advice_on(from_json({"mode": "escape", "hands": [["W-x"] * 3], "pile": pile, "max_cards": 7}))
    assert (advice.verdict, advice.hint, advice.cause) == (Verdict.UNKNOWN, None, None)


def told(game, win, move):
    position = from_json(game).position
    loss = LosingMoves(position, list(map(parse_move, win))).why(parse_move(move), position.play(move))
    return tell_loss(loss, Squares.of(position.table).name)


# One tunnel is open, to the east of the start card.
ONE_TUNNEL = {"table": ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S"], "max_cards": 2}


def test_a_card_that_would_fit_but_for_alarm5_is_named():
    """The trap leaves a cell that needs two mouths, and the only such card lies under the alarm."""
    game = {"table": ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S"], "max_cards": 3}
    game |= {"hands": [["W-x", "W-x", "S-S"]], "pile": ["W-E", "W-E:alarm5", "NW-x", *["W-E"] * 9]}
    assert "Alarm 5 sets [┴●] aside" in told(game, ["W-x 2,0 E", "W-x 1,1 S"], "S-S 2,0 S")


def test_a_map_deep_in_the_pile_is_not_spoken_of():
    game = ONE_TUNNEL | {"hands": [["W-x", "NSW-NES", "W-E"]], "pile": [*["W-E"] * 40, "W-E:map"]}
    assert "map" not in told(game, ["W-x 2,0 E"], "NSW-NES 2,0 E")
