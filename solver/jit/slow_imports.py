"""Keeping slow imports out of the way until they are needed, and safe from Ctrl-C when they are."""

import signal
import sys
import threading
from importlib import import_module


def import_whole(name: str) -> None:
    """Import a module, and put off a Ctrl-C until that is done.

    A C extension that is interrupted prints a traceback, raises ImportError, and cannot be imported again.
    """
    if name in sys.modules or threading.current_thread() is not threading.main_thread():
        import_module(name)
        return
    caught: list[int] = []
    handled = [number for number in (signal.SIGINT, signal.SIGTERM) if callable(signal.getsignal(number))]
    before = {number: signal.signal(number, lambda number, _: caught.append(number)) for number in handled}
    try:
        import_module(name)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])
