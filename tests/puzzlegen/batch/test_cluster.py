import gc
import json
import shutil
import socket
import sys
import time
from functools import partial
from itertools import count

import pytest

from puzzlegen.batch.digest import DIGEST, PACKAGES, digest_of
from puzzlegen.batch.errors import RunError
from puzzlegen.batch.workers import Workers
from solver import deal
from tests.command_line import ROOT, finish, start
from tests.puzzlegen.batch import tasks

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

    process = start("check", "-", "--json", "--scheduler", cluster.address)
    line = json.dumps(deal(1).to_json()).encode() + b"\n"
    process.stdin.write(line * 20)
    process.stdin.flush()
    process.stdout.readline()
    cluster.scheduler.kill()
    cluster.scheduler.wait()
    status, _, err = finish(process, line * 20)
    said = [line for line in err.splitlines() if "so far" not in line]
    assert (status, said) == (4, [f'Error: the connection to the Dask scheduler at "{cluster.address}" was lost'])


def test_a_run_that_ends_with_work_pending_logs_no_traceback(cluster, caplog):
    for _ in range(20):  # about one run in three ends while a result is being fetched
        with Workers(scheduler=cluster.address) as workers:
            assert 5 in workers.map(abs, count())
    gc.collect()  # a dropped fetch is logged when it is collected
    assert [record.getMessage() for record in caplog.records if record.exc_info] == []


@pytest.fixture
def copy(tmp_path):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / "copy" / package, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path / "copy"


def test_the_digest_follows_code_and_data_but_not_line_ends(copy):
    rules, decks = copy / "solver/game/position.py", copy / "solver/game/decks.json"
    rules.write_bytes(rules.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert digest_of(copy) == DIGEST
    decks.write_text(decks.read_text().replace("3", "4", 1))
    assert digest_of(copy) != DIGEST


def test_a_machine_with_other_code_is_named_also_if_it_joins_later(cluster, copy, tmp_path, monkeypatch):
    (copy / "solver/new.py").touch()
    (tmp_path / "puzzlegen.py").write_text("raise ModuleNotFoundError(\"No module named 'puzzlegen'\")")
    for code, fault in [(copy, f"has other code .digest {digest_of(copy)}"), (tmp_path, "lacks the bandida package")]:
        with (
            Workers(scheduler=cluster.address) as workers,
            pytest.raises(RunError, match=f'worker at "tcp:[^;]*{fault}'),
        ):
            for number in workers.map(abs, count()):
                if number == 0:
                    odd = cluster.add_worker(code)
                time.sleep(0.01)
        with Workers(scheduler=cluster.address) as workers, pytest.raises(RunError, match=fault):
            list(workers.map(abs, []))
        odd.kill()
        odd.wait()

    monkeypatch.setattr("puzzlegen.batch.cluster.DIGEST", "newer")
    with (
        Workers(scheduler=cluster.address) as workers,
        pytest.raises(RunError, match=r"^the Dask scheduler at .* other code"),
    ):
        list(workers.map(abs, [1]))


def test_a_scheduler_that_does_not_answer(bandida, saved, monkeypatch):
    pytest.importorskip("distributed", reason="the dask extra is not installed")
    monkeypatch.setattr("puzzlegen.batch.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # bound and not listening, so nothing else can be there
        status, _, err = bandida("check", saved(deal(1)), "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert status == 4
    assert err.startswith("Error: no Dask scheduler answers")


def test_without_dask_the_extra_is_named(bandida, saved, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = bandida("check", saved(deal(1)), "--scheduler", "tcp://127.0.0.1:0")
    assert (status, "dask extra" in err) == (2, True)
