import socket
import sys
from functools import partial
from itertools import count

import pytest

from puzzlegen.runs.errors import RunError
from puzzlegen.runs.workers import Workers
from solver import deal
from tests.puzzlegen.runs import tasks

pytest_plugins = ["tests.cluster"]


def test_a_run_outlives_a_killed_worker_but_not_the_scheduler(cluster, tmp_path, bandida, saved):
    with Workers(scheduler=cluster.address) as workers:
        assert set(workers.map(tasks.process_id, range(40))) <= {worker.pid for worker in cluster.workers}
        assert list(workers.map(partial(tasks.dies_once_on_three, tmp_path), range(20))) == list(range(20))
        assert sum(worker.poll() is None for worker in cluster.workers) == 1
        with pytest.raises(ZeroDivisionError):
            list(workers.map(tasks.inverse, [1, 0]))

    games = saved(deal(1), {"not": "a game"}, deal(2))
    assert bandida("check", games, "--json", "--scheduler", cluster.address) == bandida("check", games, "--json")

    with Workers(scheduler=cluster.address) as workers, pytest.raises(RunError, match="was lost"):
        for _ in workers.map(tasks.square, count()):
            cluster.scheduler.kill()


def test_a_scheduler_that_does_not_answer(bandida, saved, monkeypatch):
    pytest.importorskip("distributed", reason="the dask extra is not installed")
    monkeypatch.setattr("puzzlegen.runs.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # bound and not listening, so nothing else can be there
        status, _, err = bandida("check", saved(deal(1)), "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert status == 4
    assert err.startswith("Error: no Dask scheduler answers")


def test_without_dask_the_extra_is_named(bandida, saved, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = bandida("check", saved(deal(1)), "--scheduler", "tcp://127.0.0.1:0")
    assert (status, "dask extra" in err) == (2, True)
