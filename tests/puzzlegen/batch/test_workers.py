import os
import signal
import threading
from functools import partial
from itertools import count, islice

import psutil
import pytest

from puzzlegen.batch.errors import WorkerLostError
from puzzlegen.batch.workers import Workers
from tests.puzzlegen.batch import tasks


@pytest.fixture
def two():
    with Workers(2) as workers:
        yield workers


def test_results_come_in_order_though_the_first_is_the_last_to_finish(two, tmp_path):
    assert list(two.map(partial(tasks.first_waits_for_last, tmp_path, 49), range(50))) == list(range(50))


def test_what_a_worker_logs_is_logged_here_and_not_printed(two, caplog, capfd):
    with caplog.at_level("INFO", "solver"):
        list(two.map(tasks.logs, range(2)))
        tasks.until(lambda: len(caplog.messages) == 2)
    assert (sorted(caplog.messages), capfd.readouterr().err) == (["at 0", "at 1"], "")


def test_one_job_stays_in_this_process():
    assert set(Workers(1).map(tasks.process_id, range(5))) == {os.getpid()}


def test_one_item_is_done_alone_in_this_process(two, monkeypatch):
    monkeypatch.setattr("puzzlegen.batch.workers.SECOND_ITEM_SECONDS", tasks.PATIENCE)
    assert list(two.map(tasks.square, [3], alone=tasks.process_id)) == [os.getpid()]
    assert list(two.map(tasks.square, [])) == []


def test_workers_are_kept_between_maps_and_end_with_the_block():
    with Workers(2) as workers:
        used = {pid for _ in range(3) for pid in workers.map(tasks.process_id, range(20))}
    assert len(used) <= 2
    assert not any(map(psutil.pid_exists, used))


def test_endless_items_are_read_only_so_far_ahead(two):
    numbers = count()
    assert list(islice(two.map(tasks.square, numbers), 4)) == [0, 1, 4, 9]
    assert next(numbers) < 5000
    assert list(two.map(tasks.square, range(3))) == [0, 1, 4]


def test_a_result_does_not_wait_for_the_next_item(two):
    answered = threading.Event()

    def conversation():
        yield 2
        assert answered.wait(tasks.PATIENCE)
        yield 3

    results = two.map(tasks.square, conversation())
    assert next(results) == 4
    answered.set()
    assert list(results) == [9]


@pytest.mark.parametrize(("work", "items"), [(tasks.inverse, [1, 0, 2]), (tasks.square, (1 / n for n in [1, 0]))])
def test_an_error_of_the_work_or_the_items_is_raised_in_its_turn(two, work, items):
    results = two.map(work, items)
    assert next(results) == 1
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_killed_worker_costs_only_a_retry(two, tmp_path):
    assert list(two.map(partial(tasks.dies_once_on_three, tmp_path), range(8))) == list(range(8))
    assert (tmp_path / "died").exists()


def test_an_item_is_retried_whose_worker_dies_while_another_result_is_being_read(two, tmp_path):
    assert list(two.map(partial(tasks.dies_behind_a_slow_result, tmp_path), range(4))) == [None, 1, 2, 3]
    assert (tmp_path / "died").exists()


def test_an_item_that_kills_every_worker_is_given_up(two):
    assert list(two.map(tasks.always_dies_on_three, range(5), if_lost=lambda item, _: -item)) == [0, 1, 2, -3, 4]
    with pytest.raises(WorkerLostError):
        list(two.map(tasks.always_dies_on_three, range(5)))


def test_ctrl_c_ends_the_work_in_hand(two, tmp_path):
    def press():
        tasks.until(lambda: len(os.listdir(tmp_path)) == 2)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=press).start()
    with pytest.raises(KeyboardInterrupt):
        list(two.map(partial(tasks.hangs, tmp_path), range(9)))
    assert not any(psutil.pid_exists(int(name)) for name in os.listdir(tmp_path))


def test_workers_start_under_a_low_limit_on_open_files():
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (psutil.Process().num_fds() + 12, before[1]))
    try:
        with Workers(4) as workers:
            assert list(workers.map(abs, range(8))) == list(range(8))
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


def test_the_cores_are_those_of_the_containers_quota(monkeypatch):
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda _: 1)
    assert Workers().jobs == 1
