"""A real `bandida play` on a free port of this machine, and the app alone."""

import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

from puzzlegen.server.app import create_app
from puzzlegen.server.solver_process import BusyError
from puzzlegen.server.store import Store
from tests.command_line import PATIENCE, environment

TODAY = "2026-12-30"

# The command as it is, but on a fixed day, and its solver loads compiled code only when a question needs it.
ON_THAT_DAY = f"""
import datetime, functools, puzzlegen.generator.daily, puzzlegen.cli.dispatch, puzzlegen.server.listen as listen
puzzlegen.generator.daily.today = lambda: datetime.date.fromisoformat("{TODAY}")
listen.SolverProcess = functools.partial(listen.SolverProcess, prepare=int, grace={PATIENCE})
puzzlegen.cli.dispatch.run_as_process()
"""


@contextmanager
def playing(folder, *arguments, port=0):
    """Gives the page's address and the process, which keeps its data in `folder`."""
    command = [sys.executable, "-c", ON_THAT_DAY, "play", "--no-browser", *map(str, ["--port", port, *arguments])]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    env = environment() | {"BANDIDA_DATA_DIR": str(folder)}
    with subprocess.Popen(command, env=env, text=True, start_new_session=True, **pipes) as process:
        try:
            yield next_url(process), process
        finally:
            process.send_signal(signal.SIGTERM)
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()  # or leaving the block would wait for it without a limit


def next_url(process):
    (watchdog := threading.Timer(PATIENCE, process.kill)).start()
    try:
        line = process.stdout.readline()
    finally:
        watchdog.cancel()
    assert line, process.stderr.read()
    return next(word for word in line.split() if word.startswith("http://"))


class BusySolver:
    def ask(self, *_):
        raise BusyError("the solver is busy")


def client_of(folder, **options):
    return create_app(BusySolver(), Store(folder), **options).test_client()
