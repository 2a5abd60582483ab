"""The graph of winning moves, against trying every line by the reference rules."""

from functools import cache

import pytest

from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import ChallengeKind
from puzzlegen.website.winning_moves import EFFORTS, Effort, label, winning_moves
from solver.engines.result import EngineError
from solver.game.moves import parse_move
from solver.game.position import Status
from tests.brute_force import brute_force


def walk(graph, opening):
    """Each node with its position."""
    positions = {0: opening}
    for number, node in enumerate(graph):  # a node is listed after one that leads to it
        yield node, positions[number]
        for move, after in node["wins"].items():
            positions.setdefault(after, positions[number].play(move))


@cache
def graph_of(name, effort=EFFORTS[ChallengeKind.ENDGAME]):
    challenge = shipped.find(name)
    return winning_moves(challenge.game.opening, challenge.solution, effort), challenge


@pytest.mark.parametrize("name", ["tutorial-02", "tutorial-05", "tutorial-09", "tutorial-11", "daily-2026-12-01"])
def test_an_endgame_has_exactly_its_winning_moves(name):
    graph, challenge = graph_of(name)
    for node, position in walk(graph, challenge.game.opening):
        wins = [move for move in position.legal_moves() if brute_force(position.play(move)).shortest is not None]
        assert set(node["wins"]) == {label(position, move) for move in wins}
        assert not {"unexamined", "undecided"} & set(node)


def test_the_best_moves_win_from_everywhere_and_on_par_from_the_start():
    graph, challenge = graph_of("easy-16", Effort(positions_a_search=20_000, searches=60, positions=10**6))
    for count, (node, position) in enumerate(list(walk(graph, challenge.game.opening))[:40]):
        while "best" in node:
            node, position = graph[node["wins"][node["best"]]], position.play(node["best"])
        assert position.status is Status.WON
        assert count or position.placed == challenge.par


def test_what_the_effort_does_not_reach_is_never_called_lost():
    whole, challenge = graph_of("daily-2026-12-10")
    partial, _ = graph_of("daily-2026-12-10", Effort(positions_a_search=1, searches=1, positions=1))
    assert any("undecided" in node for node in partial)
    for step in range(len(challenge.solution)):
        exact, rough = (next(node for node in graph if node.get("step") == step) for graph in (whole, partial))
        assert set(exact["wins"]) <= {*rough["wins"], *rough.get("undecided", ())}


def test_a_line_that_does_not_win_is_refused():
    challenge = shipped.find("daily-2026-12-01")
    with pytest.raises(EngineError):
        winning_moves(challenge.game.opening, [parse_move("SW-N 0,1 S")], EFFORTS[challenge.kind])
