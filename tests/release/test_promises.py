"""What each release promised, which every later one must keep. A release's folder is never edited: add a new one.

A folder holds files as that release read and wrote them, its `flags.json` and `api.json`, and in `outputs.jsonl` what
commands printed. Of each output, `types` lists every key, and `values` only those that no tuning of the search changes.
"""

import inspect
import json
import shlex
from pathlib import Path

import click
import pytest

import solver
from puzzlegen.cli.dispatch import bandida as frame
from tests.reference import rows

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/flags.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def flags():
    """For each command, each spelling of each option: whether it takes a value, its default and its choices."""
    found = {}
    for name in frame.list_commands(context := click.Context(frame)):
        found[name] = {}
        for option in frame.get_command(context, name).params:
            if isinstance(option, click.Option):
                plain = isinstance(option.default, str | int | float) and not option.is_flag
                default = str(option.default) if plain else None
                choices = sorted(map(str, getattr(option.type, "choices", ())))
                for flag in option.opts + option.secondary_opts:
                    found[name][flag] = [not option.is_flag, default, choices]
    return found


def parameters(function):
    return [[each.name, each.kind.name, repr(each.default)] for each in inspect.signature(function).parameters.values()]


def type_name(value):
    return "number" if type(value) in (int, float) else type(value).__name__


def test_there_is_a_release():
    assert RELEASES


@each_release
def test_flags_are_kept(release):
    now = flags()
    for command, options in json.loads((release / "flags.json").read_text()).items():
        for flag, (takes_value, default, choices) in options.items():
            assert now[command][flag][:2] == [takes_value, default], f"{command} {flag}"
            assert set(choices) <= set(now[command][flag][2]), f"{command} {flag}"


@each_release
def test_the_api_is_kept(release):
    api = json.loads((release / "api.json").read_text())
    assert set(api["names"]) <= set(solver.__all__)
    for name, promised in api["parameters"].items():
        function = solver
        for part in name.split("."):
            function = getattr(function, part)
        assert [each for each in parameters(function) if each in promised] == promised, name
    game = solver.deal(1)
    samples = {"Game": game, "position": game.position, "Result": solver.Result(verdict=solver.Verdict.UNKNOWN)}
    for name, attributes in api["attributes"].items():
        assert [each for each in attributes if not hasattr(samples[name], each)] == [], name


@pytest.mark.parametrize(
    ("release", "case"),
    [pytest.param(folder, case, id=case["command"]) for folder in RELEASES for case in rows("outputs", folder)],
)
def test_outputs_still_match(release, case, bandida, monkeypatch):
    monkeypatch.chdir(release)
    outcome = bandida(*shlex.split(case["command"]))
    assert outcome.status == case["status"], outcome.err
    for document, promised in zip(outcome.documents, case["documents"], strict=True):
        assert {key: type_name(document[key]) for key in promised["types"]} == promised["types"]
        assert {key: document[key] for key in promised["values"]} == promised["values"]
