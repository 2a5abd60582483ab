"""The graph of winning moves, against trying every line by the reference rules."""

import pytest

from puzzlegen.challenges import shipped
from puzzlegen.website.answers import answers
from puzzlegen.website.winning_moves import LIMITS, Limits, label, winning_moves
from solver.engines.result import EngineError
from solver.game.position import Status
from tests.brute_force import brute_force

SHORT = [each for each in shipped.pack("tutorial").challenges if each.par <= 3][:5]


def walk(graph, opening):
    """Each node with its position."""
    positions = {0: opening}
    for number, node in enumerate(graph):  # a node is listed after one that leads to it
        yield node, positions[number]
        for move, after in node["wins"].items():
            positions.setdefault(after, positions[number].play(move))


@pytest.mark.parametrize("challenge", SHORT, ids=lambda challenge: challenge.id)
def test_an_endgame_has_exactly_its_winning_moves_and_causes_only_for_the_others(challenge):
    for node, position in walk(answers(challenge)["graph"], challenge.game.opening):
        labels = {label(position, move): move for move in position.legal_moves()}
        wins = {name for name, move in labels.items() if brute_force(position.play(move)).shortest is not None}
        assert set(node["wins"]) == wins
        assert set(node.get("causes", ())) <= labels.keys() - wins
        assert node["undecided"] == []


def test_the_hints_win_from_everywhere_and_on_par_from_the_start(monkeypatch):
    challenge = shipped.find("daily-2026-12-30")
    monkeypatch.setitem(LIMITS, challenge.kind, Limits(positions_a_search=20_000, searches=20, positions=10**6))
    found = answers(challenge)
    graph = found["graph"]
    assert len(graph[0]["wins"]) == 6
    for count, (node, position) in enumerate(walk(graph, challenge.game.opening)):
        while best := next(iter(node["wins"]), None):
            assert found["told"][node["hint"]]["why"]
            node, position = graph[node["wins"][best]], position.play(best)
        assert position.status is Status.WON
        assert count or position.placed == challenge.par


def test_what_the_limits_do_not_reach_is_never_called_lost():
    challenge = shipped.find("daily-2026-12-10")
    whole, partial = (
        winning_moves(challenge.game.opening, challenge.solution, limits)
        for limits in (Limits(10**6, searches=0, positions=0), Limits(1, searches=0, positions=0))
    )
    assert any(node.undecided for node in partial)
    for exact, rough in zip(whole[: len(challenge.solution)], partial, strict=False):
        assert set(exact.wins) <= {*rough.wins, *rough.undecided}


def test_a_line_that_does_not_win_is_refused():
    challenge = shipped.find("daily-2026-12-01")
    with pytest.raises(EngineError):
        winning_moves(challenge.game.opening, challenge.solution[:1], LIMITS[challenge.kind])
