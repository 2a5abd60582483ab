import sys

import pytest

from solver.jit.slow_imports import import_whole


def test_ctrl_c_waits_for_the_import(tmp_path, monkeypatch):
    (tmp_path / "pressing.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)\nfinished = True\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        import_whole("pressing")
    assert sys.modules.pop("pressing").finished
