"""A pool of spawned processes.

ProcessPoolExecutor breaks as a whole when one worker dies, and cannot stop work in hand. Here each worker has a thread
that waits on it, so a death costs one retry, and Ctrl-C reaches the work.
"""

import _thread
import gc
import multiprocessing
import os
import queue
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from puzzlegen.runs.errors import RunError, WorkerLostError
from puzzlegen.runs.progress import show_logs

T = TypeVar("T")
R = TypeVar("R")

ATTEMPTS = 2


class ProcessPool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size)
        self._idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
        self._workers: set[_Worker] = set()
        self._lock = threading.Lock()  # no worker may start unseen while the pool stops
        self._stopping = False

    def submit(self, work: Callable[[T], R], item: T) -> "Future[R]":
        return self._threads.submit(self._call, work, item)

    def check(self) -> None:
        """A dead worker is noticed by the thread that waits on it."""

    def interrupt(self) -> None:
        for worker in self._stop():
            worker.interrupt()

    def close(self) -> None:
        workers = self._stop()
        for worker in workers:
            worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()

    def _stop(self) -> "list[_Worker]":
        with self._lock:
            self._stopping = True
            return list(self._workers)

    def _call(self, work: Callable[[T], R], item: T) -> R:
        for attempt in range(ATTEMPTS):
            worker = self._take(fresh=attempt > 0)
            try:
                worker.tasks.send((work, item))
                result: R
                result, error = worker.tasks.recv()
            except (EOFError, OSError):
                self._bury(worker)
                continue
            self._idle.put(worker)
            if error:
                raise error
            return result
        raise WorkerLostError(f"a worker died on this {ATTEMPTS} times: it was killed, or ran out of memory", item)

    def _take(self, fresh: bool) -> "_Worker":
        with self._lock:
            if self._stopping:
                raise RunError("the run was stopped")
            if not fresh and not self._idle.empty():
                return self._idle.get()
            self._workers.add(worker := _Worker())
            return worker

    def _bury(self, worker: "_Worker") -> None:
        with self._lock:
            if not self._stopping:
                self._workers.remove(worker)
                worker.close()


class _Worker:
    def __init__(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self.tasks, their_tasks = spawn.Pipe()
        their_orders, self._orders = spawn.Pipe(duplex=False)
        self.process = spawn.Process(target=_serve, args=(their_tasks, their_orders), daemon=True)
        with ctrl_c_held_back():
            self.process.start()
        their_tasks.close()
        their_orders.close()

    def interrupt(self) -> None:
        with suppress(OSError):
            self._orders.send(None)

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self.tasks.close()
        self._orders.close()


@contextmanager
def ctrl_c_held_back() -> Iterator[None]:
    """A process inherits the mask, so Ctrl-C cannot give a traceback while it is still importing."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # its start would lift the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(tasks: "Connection[Any, Any]", orders: "Connection[Any, Any]") -> None:
    """A worker's life. Ctrl-C from the terminal is ignored: the parent decides, and orders it."""
    show_logs()
    gc.freeze()  # as the command's own process does
    ordered = threading.Event()

    def on_ctrl_c(*_: object) -> None:
        if ordered.is_set():
            ordered.clear()
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, on_ctrl_c)
    threading.Thread(target=_obey, args=(orders, ordered), daemon=True).start()
    with suppress(EOFError, OSError, KeyboardInterrupt):
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        while True:
            tasks.send(_outcome(*tasks.recv()))
    os._exit(0)


def _outcome(work: Callable[[T], R], item: T) -> tuple[R | None, Exception | None]:
    try:
        return work(item), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback does not pickle
        return None, error


def _obey(orders: "Connection[Any, Any]", ordered: threading.Event) -> None:
    with suppress(EOFError, OSError):
        while True:
            orders.recv()
            # Python prints a Ctrl-C that lands in a destructor or in a C module's import. The parent has the last word.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            ordered.set()
            if hasattr(signal, "pthread_kill"):
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)  # also ends a blocking wait
            else:
                _thread.interrupt_main()
    os._exit(0)  # the parent is gone, however it went
