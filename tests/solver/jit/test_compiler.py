"""The compile cache, tried with a kernel of three small files that compiles in a moment."""

import os
import shutil
import subprocess
import sys

import pytest

from solver.jit import cache
from solver.jit.fingerprint import fingerprint
from tests.command_line import ROOT

FILES = {
    "constants.py": "STRIDE = 1\n",
    "helper.py": """
import constants
from solver.jit.compiler import entry, kernel
@kernel
def step(n):
    return n + constants.STRIDE
@entry(int)
def once(n):
    return step(n)
@entry(int)
def twice(n):
    return step(step(n))
""",
    "main.py": """
import logging, sys
from helper import once, twice
from solver.jit.compiler import load
logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(message).9s")
load([once, twice])
print(once(0) + twice(0))
""",
}


@pytest.fixture
def start(tmp_path):
    (tmp_path / "install").mkdir()
    for name, text in FILES.items():
        (tmp_path / "install" / name).write_text(text)

    def start(install="install", **variables):
        variables |= {"PYTHONPATH": str(ROOT), "BANDIDA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, tmp_path / install / "main.py"]
        environment = os.environ | variables | {"PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

    return start


def output(process):
    return process.communicate()[0].split()


def test_first_runs_share_a_compile_and_damage_and_edits_are_noticed(start, tmp_path):
    assert sorted(map(output, [start(), start()])) == [["3"], ["Compiling", "3"]]
    shutil.copytree(tmp_path / "install", tmp_path / "moved")
    assert output(start("moved", NUMBA_CPU_FEATURES="+sse2")) == ["3"]  # as on another model of processor

    one, other = (tmp_path / "cache").rglob("*.bin")
    code = one.read_bytes()
    one.write_bytes(code[:1000] + bytes(4096) + code[5096:])
    other.write_bytes(code)  # whole, but of another function
    assert sorted(map(output, [start(), start()])) == [["3"], ["Compiling", "3"]]

    (tmp_path / "install" / "constants.py").write_text("STRIDE = 50\n")
    assert output(start()) == ["Compiling", "150"]


def digest(source):
    names = {"__name__": "sample"}
    exec(source, names)
    return fingerprint(names["top"])


SOURCE = '''
import numpy as np
TABLE, PAIR = np.arange(3), (1, 2)
def below(n, by=1):
    return TABLE[n] + PAIR[0] + by
def top(n):
    """Words."""
    return below(n) * 2
'''


@pytest.mark.parametrize("edit", [("arange(3)", "arange(4)"), ("(1, 2)", "(2, 2)"), ("by=1", "by=2"), ("+ by", "- by")])
def test_all_that_is_compiled_in_changes_the_fingerprint(edit):
    assert digest(SOURCE.replace(*edit)) != digest(SOURCE)


def test_words_do_not_change_the_fingerprint():
    assert digest("# A comment.\nUNUSED = 1" + SOURCE.replace("Words", "Others")) == digest(SOURCE)


def test_a_cache_that_cannot_be_written_is_still_read(tmp_path, monkeypatch):
    monkeypatch.setenv("BANDIDA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "folder", cache.folder.__wrapped__)
    cache.write("name", b"code")
    monkeypatch.setattr(cache, "folder", lambda: None)
    assert cache.read("name") == b"code"


def test_a_chosen_folder_that_is_not_there_yet_is_an_empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", cache.folder.__wrapped__)
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "usual")
    for name in ("BANDIDA_CACHE_DIR", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)
    cache.write("name", b"code")
    assert cache.read("name") == b"code"
    monkeypatch.setenv("BANDIDA_CACHE_DIR", str(tmp_path / "chosen"))
    assert cache.read("name") is None


def test_the_library_leaves_its_callers_heap_unfrozen():
    code = "import gc, solver.jit; gc.freeze(); n = gc.get_freeze_count(); solver.jit.load_modules('json')"
    subprocess.run([sys.executable, "-c", f"{code}; assert gc.get_freeze_count() <= n"], cwd=ROOT, check=True)
