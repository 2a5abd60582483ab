"""A real `bandida play`, and a plain file server, each on a free port of this machine."""

import functools
import http.server
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

from tests.command_line import PATIENCE, environment

TODAY = "2027-03-10"

# The command as it is, but on a fixed day, so that no test depends on the clock.
ON_THAT_DAY = f"""
import datetime, puzzlegen.generator.daily, puzzlegen.cli.dispatch
puzzlegen.generator.daily.today = lambda: datetime.date.fromisoformat("{TODAY}")
puzzlegen.cli.dispatch.run_as_process()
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


class _QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Gives the address of the folder."""
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(_QuietHandler, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
