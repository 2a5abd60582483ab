"""The reference cases, as test parameters."""

import json
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"


def rows(name, folder=CASES):
    return [json.loads(line) for line in (folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def cases(name):
    return [pytest.param(row, id=row["id"]) for row in rows(name)]
