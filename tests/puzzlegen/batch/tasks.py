"""Work for the workers. It lives in a module of its own, so that a spawned process can import it."""

import logging
import os
import signal
import time
from pathlib import Path

PATIENCE = 120


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def square(number):
    return number * number


def process_id(_):
    return os.getpid()


def logs(number):
    logging.getLogger("solver.somewhere").info("at %d", number)


def inverse(number):
    return 1 / number


def first_waits_for_last(folder, last, number):
    flag = Path(folder, "last")
    if number == 0:
        until(flag.exists)
    if number == last:
        flag.touch()
    return number


def dies_once_on_three(folder, number):
    flag = Path(folder, "died")
    if number == 3 and not flag.exists():
        flag.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return number


class SlowToRead:
    def __reduce__(self):
        return time.sleep, (1,)


def dies_behind_a_slow_result(folder, number):
    return dies_once_on_three(folder, number) or SlowToRead()


def always_dies_on_three(number):
    if number == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return number


def hangs(folder, _):
    Path(folder, str(os.getpid())).touch()
    time.sleep(PATIENCE)
