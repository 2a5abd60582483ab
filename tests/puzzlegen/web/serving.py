"""A real `bandida play` on a free port of this machine."""

import signal
import subprocess
import sys
from contextlib import contextmanager

from tests.command_line import PATIENCE, environment

TODAY = "2027-03-10"

# The command as it is, but on a fixed day, so that no test depends on the clock.
ON_THAT_DAY = f"""
import datetime, puzzlegen.generator.daily, puzzlegen.cli.frame
puzzlegen.generator.daily.today = lambda: datetime.date.fromisoformat("{TODAY}")
puzzlegen.cli.frame.run_as_process()
"""


@contextmanager
def playing(*arguments):
    """Gives the page's address and the process."""
    command = [sys.executable, "-c", ON_THAT_DAY, "play", "--port", "0", "--no-browser", *map(str, arguments)]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=environment(), text=True, start_new_session=True, **pipes) as process:
        try:
            greeting = process.stdout.readline()
            assert greeting, process.stderr.read()
            yield next(word for word in greeting.split() if word.startswith("http://")), process
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait(PATIENCE)
