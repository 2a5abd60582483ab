import json
import os
import signal

import pytest

from puzzlegen.cli.dispatch import run
from tests.command_line import Outcome

# Compiled code checks no index unless asked. numba reads this when it is first imported, which is later than here.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# Without bytecode, each of the many processes that the tests start would compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_configure():
    """A shell starts background jobs with Ctrl-C ignored, and the tests of Ctrl-C would inherit that and hang."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of browsers, clusters and the compile lock spend much time waiting."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """No test may touch the records of whoever runs it."""
    os.environ["BANDIDA_DATA_DIR"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture
def bandida(capsys, monkeypatch):
    """Runs a command line in this process. For standard input or signals see tests/command_line.py."""
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setenv("COLUMNS", "100")

    def call(*arguments):
        capsys.readouterr()
        return Outcome(run(list(map(str, arguments))), *capsys.readouterr())

    return call


@pytest.fixture
def saved(tmp_path):
    """Saves a game or any JSON, or several as lines, and gives the path."""

    def save(*documents, name=None):
        path = tmp_path / (name or ("game.json" if len(documents) == 1 else "games.jsonl"))
        lines = (json.dumps(each.to_json() if hasattr(each, "to_json") else each) + "\n" for each in documents)
        path.write_text("".join(lines), encoding="utf-8")
        return path

    return save
