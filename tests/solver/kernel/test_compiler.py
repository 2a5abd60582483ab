"""The compile cache, tried with a two-file kernel that compiles in a moment."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
HELPER = "from solver.kernel.compiler import kernel\n@kernel\ndef step(n):\n    return n + {}\n"
MAIN = """
from helper import step
from solver.kernel.compiler import entry, load_together
@entry(int)
def twice(n):
    return step(step(n))
load_together([twice], lambda: print("compiling"))
print(twice(0))
"""


# The run that compiles dawdles when it gives up the lock, so the other would get whatever was left to compile.
TWO_ENTRIES = """
import time
from filelock import FileLock
from helper import step
from solver.kernel.compiler import entry, load_together
@entry(int)
def once(n):
    return step(n)
@entry(int)
def twice(n):
    return step(step(n))
compiled, leave = [], FileLock.__exit__
FileLock.__exit__ = lambda *arguments: (leave(*arguments), time.sleep(len(compiled)))[0]
load_together((once, twice), lambda: compiled.append(print("compiling")))
print(once(0) + twice(0))
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "helper.py").write_text(HELPER.format(1))
    (tmp_path / "main.py").write_text(MAIN)

    def start(**variables):
        environment = os.environ | {"PYTHONPATH": str(ROOT), "BANDIDA_CACHE_DIR": str(tmp_path / "cache")} | variables
        command = [sys.executable, "-B", tmp_path / "main.py"]
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

    return start


def output(process):
    return process.communicate()[0].split()


def test_one_of_two_first_runs_compiles_and_edits_and_damage_are_noticed(start, tmp_path):
    assert sorted(map(output, [start(), start()])) == [["2"], ["compiling", "2"]]
    for saved in (tmp_path / "cache").rglob("*.nbc"):
        saved.write_bytes(saved.read_bytes()[:100])
    assert output(start()) == ["compiling", "2"]
    (tmp_path / "helper.py").write_text(HELPER.format(50))
    assert output(start()) == ["compiling", "100"]


def test_one_of_two_first_runs_compiles_all_entries(start, tmp_path):
    (tmp_path / "main.py").write_text(TWO_ENTRIES)
    assert sorted(map(output, [start(), start()])) == [["3"], ["compiling", "3"]]


def test_a_folder_that_cannot_be_written_is_passed_over(start, tmp_path):
    blocked = str(tmp_path / "main.py" / "cache")
    usual = str(tmp_path / "usual")
    assert output(start(BANDIDA_CACHE_DIR=blocked, XDG_CACHE_HOME=usual, LOCALAPPDATA=usual)) == ["compiling", "2"]
    assert list(Path(usual).rglob("*.nbc"))
