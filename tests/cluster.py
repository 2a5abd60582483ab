"""A real Dask scheduler and two workers, each a process of its own, on loopback only."""

import json
import subprocess
import sys
from collections.abc import Callable
from typing import NamedTuple

import pytest

from tests.command_line import ROOT, environment
from tests.puzzlegen.batch.tasks import PATIENCE, until


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]
    add_worker: Callable  # takes the folder to import the package from


@pytest.fixture
def cluster(tmp_path_factory):
    distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")
    folder = tmp_path_factory.mktemp("cluster")
    card = folder / "scheduler.json"
    started = []

    def launch(role, *arguments, code=ROOT):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [
            sys.executable,
            "-m",
            f"distributed.cli.dask_{role}",
            "--scheduler-file",
            card,
            *loopback,
            *arguments,
        ]
        # The scheduler would try for 30 s to fetch a result from a worker that was killed.
        patience = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "2s"} if role == "scheduler" else {}
        env = environment(DASK_TEMPORARY_DIRECTORY=folder, PYTHONPATH=code, **patience)
        started.append(
            subprocess.Popen(command, env=env, cwd=code, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        )
        return started[-1]

    def add_worker(code=ROOT):
        return launch("worker", "--nthreads", "1", "--no-nanny", code=code)

    try:
        scheduler = launch("scheduler", "--port", "0")
        workers = [add_worker() for _ in range(2)]
        until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        with distributed.Client(address, set_as_default=False, timeout=PATIENCE) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
        yield Cluster(address, scheduler, workers, add_worker)
    finally:
        for process in started:
            process.kill()
            process.wait()
