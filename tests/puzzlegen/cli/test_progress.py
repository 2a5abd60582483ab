import io
import sys

from puzzlegen.cli import progress
from puzzlegen.cli.progress import Progress, note
from tests.puzzlegen.batch.tasks import until


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminals_bar_makes_way_for_a_message(monkeypatch):
    monkeypatch.setattr(progress, "REDRAW_SECONDS", 0.01)
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    with Progress("deals", 2000, done=999) as shown:
        shown.advance()
        until(lambda: "1000/2000" in screen.getvalue())
        note("a message")
    assert " \ra message\n" in screen.getvalue()
