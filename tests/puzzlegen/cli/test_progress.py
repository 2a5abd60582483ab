import io
import sys

from puzzlegen.cli import progress
from puzzlegen.cli.progress import Progress, note
from tests.puzzlegen.batch.tasks import until


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_log_gets_whole_lines(monkeypatch):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0.01)
    monkeypatch.setattr(sys, "stderr", log := io.StringIO())
    with Progress("deals", 2000, done=999) as shown:
        shown.advance()
        until(lambda: "deals: 1,000 of 2,000" in log.getvalue())
    assert log.getvalue().endswith(" left\n")
    assert "\r" not in log.getvalue()


def test_a_terminals_line_makes_way_for_a_message(monkeypatch):
    monkeypatch.setattr(progress, "TERMINAL_SECONDS", 0.01)
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    with Progress("deals"):
        until(screen.getvalue)
        note("a message")
    assert " \ra message\n" in screen.getvalue()
