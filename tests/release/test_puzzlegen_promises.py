"""From release 1.1 on, `puzzlegen` has a public API too. A release's folder lists it in `puzzlegen-api.json`."""

import json
from pathlib import Path

import pytest

import puzzlegen
from tests.release.test_promises import parameters

PROMISES = sorted(Path(__file__).parent.glob("*/puzzlegen-api.json"))


@pytest.mark.parametrize("promise", PROMISES, ids=lambda path: path.parent.name)
def test_the_api_is_kept(promise):
    api = json.loads(promise.read_text())
    assert set(api["names"]) <= set(puzzlegen.__all__)
    for name, promised in api["parameters"].items():
        assert [each for each in parameters(getattr(puzzlegen, name)) if each in promised] == promised, name
