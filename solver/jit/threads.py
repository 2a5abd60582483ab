"""Running compiled work on several threads of one process."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from threading import Event


def run_together(works: Sequence[Callable[[], None]], stop: Event) -> None:
    """Each work must end soon after `stop` is set, which happens on Ctrl-C or when another one fails."""
    with ThreadPoolExecutor(len(works)) as pool:
        try:
            tasks = [pool.submit(work) for work in works]
            while True:
                done, running = wait(tasks, 0.1, FIRST_EXCEPTION)  # with no timeout, Windows would not deliver Ctrl-C
                for task in done:
                    task.result()
                if not running:
                    return
        finally:
            stop.set()


def all_cores() -> int:
    """How many cores this process may use, which in a container is its CPU quota."""
    from loky import cpu_count  # only here, as its import would slow the light commands

    return int(cpu_count())
