"""Stands in for the reasoner's grades until they are there."""

from types import SimpleNamespace
from typing import Any

from puzzlegen.challenges.grading import grades
from puzzlegen.generator.proofs import Prover

Grade = Any
shortfall = grades.shortfall


def grade(position: Any) -> Any:
    found = grades.grade(position)
    reasoning = SimpleNamespace(moves=Prover().win(position))
    return found and SimpleNamespace(rating=found.rating, difficulty=found.difficulty, reasoning=reasoning)
