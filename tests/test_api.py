"""What docs/api.md says of the API as a whole."""

import inspect
import subprocess
import sys

import pytest

import puzzlegen
import solver
from puzzlegen.batch.compiled_code import compiled_modules
from tests.command_line import ROOT

EXPORTS = {f"{each.__name__}.{name}": getattr(each, name) for each in (solver, puzzlegen) for name in each.__all__}
FUNCTIONS = {name: each for name, each in EXPORTS.items() if inspect.isfunction(each)}


def test_importing_all_of_it_loads_no_engine():
    code = "from solver import *; from puzzlegen import *; import sys; print({'numba', 'ortools'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_function_and_parameter_is_documented(name):
    assert f"{name.partition('.')[2]}(" in (ROOT / "docs/api.md").read_text(encoding="utf-8")
    function = FUNCTIONS[name]
    assert [each for each in inspect.signature(function).parameters if each not in function.__doc__] == []


def test_a_game_a_result_and_a_challenge_show_as_pictures():
    challenge = puzzlegen.daily("2027-01-04")
    for subject in (challenge.game, solver.solve(challenge.game, time_limit=None), challenge):
        assert subject._repr_svg_() == puzzlegen.draw(subject)
        assert puzzlegen.draw(subject).startswith("<svg")
        assert len(repr(subject)) <= 100
    assert puzzlegen.draw(challenge.game.to_json()) == puzzlegen.draw(challenge.game)


def test_prepare_covers_the_compiled_code_of_the_product_alone():
    packages = {".".join(name.split(".")[:2]) for name in compiled_modules()}
    assert {"solver.kernel", "solver.engines", "solver.players"} <= packages
    assert not any(name.startswith("tools") for name in packages)
