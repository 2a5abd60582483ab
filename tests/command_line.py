"""Running `bandida` from a test."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "puzzlegen"]
PATIENCE = 300  # seconds; only a hang should ever reach it


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def documents(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def document(self):
        (only,) = self.documents
        return only


def environment(**changes):
    """This process's, with the checkout importable. A value of None unsets a variable."""
    merged = os.environ | {"PYTHONPATH": str(ROOT)} | changes
    return {name: str(value) for name, value in merged.items() if value is not None}


def start(*arguments, env=None, **options):
    """A real process in a process group of its own, with all three streams piped."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.Popen(command, env=environment(**env or {}), start_new_session=True, **pipes | options)


def finish(process, stdin=None):
    try:
        out, err = process.communicate(stdin.encode() if isinstance(stdin, str) else stdin, timeout=PATIENCE)
    finally:
        process.kill()
    return Outcome(process.returncode, *((each or b"").decode(errors="replace") for each in (out, err)))


def run_process(*arguments, stdin=None, **options):
    return finish(start(*arguments, **options), stdin)
