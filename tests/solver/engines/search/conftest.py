import pytest

from solver.engines.search.complete import searcher


@pytest.fixture(autouse=True)
def sketch_small_games_too(monkeypatch):
    """The sketch is meant for games that no brute force can judge."""
    monkeypatch.setattr(searcher, "SKETCH_FROM", 1)
