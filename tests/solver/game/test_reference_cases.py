from collections import Counter
from pathlib import Path

import pytest

from solver.files.game_file import from_json
from solver.game.cards import parse_card
from solver.game.moves import parse_move
from solver.game.position import Status
from tests.reference import cases, rows

SHARED_CASES = Path(__file__).resolve().parents[4] / "shared" / "cases"


def perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.play(move), depth - 1) for move in moves)


@pytest.mark.parametrize("case", cases("traces"))
def test_trace(case):
    game = from_json(case)
    *before, last = game.positions()
    assert [len(position.legal_moves()) for position in before] == case["choices"]
    assert perft(game.opening, 3) == case["perft3"]
    assert (last.status, last.placed) == (case["status"], case["placed"])
    assert list(map(Counter, last.hands)) == [Counter(map(parse_card, hand)) for hand in case["hands_after"]]
    assert last.pile == tuple(map(parse_card, case["pile_after"]))


@pytest.mark.parametrize("name", ["verdicts", "deals"])
def test_reference_wins_replay(name):
    for case in rows(name):
        if case.get("a_solution"):
            end = from_json(case).play(*case["a_solution"]).position
            assert (end.status, end.placed) == (Status.WON, case.get("shortest") or case["best_known"])


@pytest.mark.skipif(not SHARED_CASES.is_dir(), reason="the Board Game Arena cases are not part of this repository")
def test_placements_agree_with_board_game_arena():
    for case in rows("bga-placements", SHARED_CASES):
        position = from_json(case).position
        ours = {place for card in position.playable for place in position.table.placements(card)}
        assert ours == set(map(parse_move, case["placements"])), case["id"]
