"""What only a real process shows: its imports, its pipes, its locale."""

import gc
import json
import os

import pytest

from solver import deal
from tests.command_line import finish, run_process, start
from tests.reference import rows

LINE = json.dumps(deal(1).to_json()) + "\n"


@pytest.mark.parametrize(
    "arguments", ["--help", "deal --seed 1", "check -", "show -", "cards", "daily --date 2027-01-01"]
)
def test_quick_commands_import_nothing_slow(arguments):
    status, _, err = run_process(*arguments.split(), stdin=LINE, env={"PYTHONPROFILEIMPORTTIME": 1})
    imported = {line.rpartition("|")[2].strip() for line in err.splitlines()}
    assert (status, "click" in imported) == (0, True)
    assert not imported & {"numba", "numpy", "ortools", "flask", "distributed", "PIL"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_another_program_can_ask_one_game_at_a_time(jobs):
    process = start("check", "-", "--json", "--jobs", jobs)
    for _ in range(3):
        process.stdin.write(LINE.encode())
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["status"] == "playing"
    assert finish(process) == (0, "", "")


@pytest.mark.parametrize(
    "env",
    [{"LC_ALL": "C"}, {"LC_ALL": "C", "PYTHONUTF8": 0, "PYTHONCOERCECLOCALE": 0}, {"PYTHONIOENCODING": "cp1252"}],
    ids=str,
)
def test_a_terminal_without_unicode(env, saved):
    deck = saved({"about": "\u6211\u7684", "cards": {"W-x": 9}})
    status, out, err = run_process("cards", "--deck", deck, env={"PYTHONUTF8": None, "PYTHONIOENCODING": None} | env)
    assert (status, err) == (0, "")
    assert "#########@" in out


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("arguments", ["deal --seed 1", "--help"])
def test_a_full_disk_under_standard_output(arguments):
    with open("/dev/full", "wb") as full:
        status, _, err = run_process(*arguments.split(), stdout=full)
    assert (status, err.count("\n")) == (4, 1)
    assert "No space left" in err


def test_nothing_depends_on_the_hash_seed_or_the_time_zone():
    played = "".join(json.dumps(row) + "\n" for row in rows("verdicts")[:20])
    outputs = [
        [
            run_process("check", "-", "--json", "--jobs", 1, stdin=played, env=env),
            run_process("daily", "--date", "2027-01-01", env=env),
        ]
        for env in ({"PYTHONHASHSEED": 1, "TZ": "EAST-14"}, {"PYTHONHASHSEED": 2, "TZ": "WEST+12"})
    ]
    assert outputs[0] == outputs[1]
    assert [outcome.status for outcome in outputs[0]] == [0, 0]


def test_switching_off_numbas_compiler_is_named():
    status, _, err = run_process("solve", "--seed", 1, env={"NUMBA_DISABLE_JIT": 1})
    assert (status, err.count("\n")) == (2, 1)
    assert "NUMBA_DISABLE_JIT" in err


def test_garbage_is_collected_while_a_command_runs(monkeypatch, bandida):
    gc.disable()  # as `main` does for the imports
    monkeypatch.setattr(gc, "freeze", lambda: None)
    bandida("deal", "--seed", 1)
    collecting = gc.isenabled()
    gc.enable()
    assert collecting
