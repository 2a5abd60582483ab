"""Ctrl-C, kills and closed pipes, on real processes."""

import json
import os
import signal

import psutil
import pytest

from solver import deal
from tests.command_line import finish, start
from tests.puzzlegen.batch.tasks import until

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these tests send POSIX signals")

EASY = deal(1)
# Its shortest win is far too long to prove, so the search goes on until it is stopped.
ENDLESS = deal(1, players=4, start=6, deck="bandido").to_json() | {"mode": "lovers"}
ENDLESS["pile"] += ["W-x:ladder", "NSW-NES:bandido", "W-x"]
FOR_EVER = ("--json", "--shortest", "--time-limit", "inf")


def family(process):
    parent = psutil.Process(process.pid)
    return [parent, *parent.children(recursive=True)]


def busy(process, count=1):
    """Wait until so many processes of the family have each worked a little more, and give them."""
    before = {}

    def worked():
        now = {member: member.cpu_times().user for member in family(process)}
        found = [member for member, spent in now.items() if spent > before.setdefault(member, spent) + 0.3]
        return len(found) >= count and found

    return until(worked)


def assert_all_end(members):
    def gone(member):
        try:
            return member.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(lambda: all(map(gone, members)))


@pytest.fixture
def running():
    started = []

    def run(*arguments):
        started.append(start(*arguments))
        return started[-1]

    yield run
    for process in started:
        process.kill()


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_ctrl_c_prints_the_best_so_far(running, saved, engine):
    ready = {"hands": [["W-x"]], "pile": ["W-x"]}
    process = running("solve", saved(ready, ENDLESS, EASY), *FOR_EVER, "--engine", engine, "--jobs", 1)
    process.stdout.readline()
    busy(process)
    os.killpg(process.pid, signal.SIGINT)
    outcome = finish(process)
    assert (outcome.status, outcome.document["interrupted"]) == (130, True)
    assert outcome.err.endswith("Interrupted.\n")


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (9, -9)])
def test_no_worker_outlives_the_command(running, saved, number, status):
    process = running("solve", saved(*[ENDLESS] * 3), *FOR_EVER, "--jobs", 2)
    busy(process, 2)
    members = family(process)
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    outcome = finish(process)
    assert (outcome.status, "Traceback" in outcome.err) == (status, False), outcome.err
    assert_all_end(members)


def test_a_batch_outlives_its_killed_workers(running):
    process = running("check", "-", "--json", "--jobs", 2)
    line = json.dumps(EASY.to_json()).encode() + b"\n"
    process.stdin.write(line)
    process.stdin.flush()
    first = process.stdout.readline().decode()
    workers = [member for member in family(process) if "--multiprocessing-fork" in member.cmdline()]
    assert workers
    for worker in workers:
        worker.kill()
    assert finish(process, line * 3)[:2] == (0, first * 3)


@pytest.mark.parametrize("command", ["deal", "check"])
def test_a_closed_pipe_ends_the_command_in_silence(running, saved, command):
    arguments = ["--seed", 1, "--count", 10**9] if command == "deal" else [saved(*[EASY] * 400), "--json", "--jobs", 2]
    process = running(command, *arguments)
    process.stdout.readline()
    members = family(process)
    process.stdout.close()
    process.stdout = None
    status, _, err = finish(process)
    assert (status, [line for line in err.splitlines() if "so far" not in line]) == (4, [])
    assert_all_end(members)
