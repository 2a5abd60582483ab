"""Keeping slow imports out of the way until they are needed, and safe from Ctrl-C when they are."""

import signal
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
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


def lazy_exports(
    package: str, names: Mapping[str, Sequence[str]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, which import each name from its module below the package at first use.

    Importing any module runs its package's `__init__.py`, so a light command would otherwise import the whole product.
    """
    homes = {name: module for module, exported in names.items() for name in exported}

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return find, lambda: sorted({*vars(sys.modules[package]), *homes})
