"""The decorators of compiled code, and the loading of it: from the cache, or else by compiling.

This file and compile_process.py are the one place that uses numba's insides. Its own cache misses edits to the files
that a function uses, and takes about four times as long to a first answer.
"""

import contextlib
import logging
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import cached_property
from threading import Lock
from types import ModuleType
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.typing.templates import infer_global

from solver.game.errors import BandidaError
from solver.jit import cache
from solver.jit.fingerprint import fingerprint
from solver.jit.processor import processor
from solver.jit.threads import all_cores

P = ParamSpec("P")
T = TypeVar("T")

# The kernel allocates nothing, so it needs no reference counts, and it never divides by zero.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_loading = Lock()
_log = logging.getLogger(__name__)


def kernel(function: Callable[P, T]) -> Callable[P, T]:
    """A function that compiled code may call. Its own code is cached as part of each entry that uses it."""
    return _register(function, forceinline=False)


def inlined(function: Callable[P, T]) -> Callable[P, T]:
    """A kernel function so short or so hot that a call would cost more than its body."""
    return _register(function, forceinline=True)


def _register(function: Callable[P, T], forceinline: bool) -> Callable[P, T]:
    """Compiled code that names the function gets its compiled twin, and Python keeps the plain one."""
    options = _OPTIONS | {"nopython": True, "no_cpython_wrapper": True, "forceinline": forceinline}
    twin = vars(function)["compiled"] = cast(Any, _Helper)(function, targetoptions=options)  # numba holds it weakly
    cast(Any, infer_global)(function, cast(Any, numba).typeof(twin))
    return function


class _Helper(CPUDispatcher):
    """Takes every integer as 64 bits. numba would compile a copy for each width, and for each constant argument."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return cast(Any, super()).get_call_template(tuple(map(_widened, args)), kws)


def _widened(argument: Any) -> Any:
    types: Any = numba.types
    if isinstance(argument, types.BaseAnonymousTuple):
        return types.BaseTuple.from_types([_widened(each) for each in cast(Any, argument)])
    return types.int64 if isinstance(argument, types.Integer) else types.unliteral(argument)


class Entry(Generic[T]):
    """A compiled function that Python calls. It releases the GIL, and is loaded at its first call if not before."""

    def __init__(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> None:
        self.function, self._arguments = function, tuple(map(_described, arguments))
        self.compiled: Any = None

    def __call__(self, *arguments: Any) -> T:
        if self.compiled is None:
            load([self])
        result: T = self.compiled(*arguments)
        return result

    @cached_property
    def file_name(self) -> str:
        return f"{self.function.__name__}-{fingerprint(self.function, self._arguments)}.bin"

    def is_cached(self) -> bool:
        return cache.read(self.file_name) is not None

    def read(self) -> bool:
        """Take the machine code from the cache, and say whether it was there."""
        if code := cache.read(self.file_name):
            dispatcher = self._dispatcher()
            with global_compiler_lock:
                result = cast(Any, CompileResult)._rebuild(cpu_target.target_context, *pickle.loads(code))
                dispatcher.add_overload(result)
            dispatcher.disable_compile()
            self.compiled = dispatcher
        return code is not None

    def compile(self, *, keep: bool = False) -> None:
        """Compile in this process. Only one that compiles for `processor()` may keep the code in the cache."""
        dispatcher = self._dispatcher()
        signature = tuple(_numba_type(*argument) for argument in self._arguments)
        dispatcher.compile(signature)
        dispatcher.disable_compile()
        result = dispatcher.overloads[signature]
        if keep and not result.library.has_dynamic_globals:  # addresses in this process, as of an array over 1 MB
            cache.write(self.file_name, cast(Any, serialize).dumps(result._reduce()))
        self.compiled = dispatcher

    def _dispatcher(self) -> Any:
        return numba.njit(nogil=True, **_OPTIONS)(self.function)


def entry(*arguments: Any) -> Callable[[Callable[..., T]], Entry[T]]:
    """Each argument is `int`, a `Record` or a dtype; in brackets an array of those, in two an array with rows."""
    return lambda function: Entry(function, arguments)


def entries_of(module: ModuleType) -> list[Entry[Any]]:
    """Those that it defines or imports by name."""
    return [each for each in vars(module).values() if isinstance(each, Entry)]


def load(entries: Sequence[Entry[Any]]) -> None:
    """Give each entry its machine code. Of several first runs one compiles, and the others wait and read its cache."""
    if cast(Any, numba.config).DISABLE_JIT:
        raise BandidaError("the search runs only as compiled code, so NUMBA_DISABLE_JIT must not be set")

    def missing() -> list[Entry[Any]]:
        return [each for each in entries if each.compiled is None and not each.read()]

    with _loading:
        if not (wanted := missing()):
            return
        with cache.locked({each.file_name for each in wanted}):
            if not (wanted := missing()):
                return
            _log.info("Compiling. This takes some seconds, and is needed only once.")
            if cache.folder():
                _compile_apart(list(dict.fromkeys(each.function.__module__ for each in reversed(wanted))))
            # What is left cannot be cached or imported by name, or has a fault, which compiling here will raise.
            for each in missing():
                each.compile()


def _compile_apart(modules: Sequence[str]) -> None:
    """Fill the cache with a process for each core. They share out the modules, in this order."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(os.path.abspath(path) for path in sys.path)}
    environment |= {"NUMBA_CPU_NAME": processor(), "NUMBA_CPU_FEATURES": ""}
    quiet: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
        claims = stack.enter_context(tempfile.TemporaryDirectory())
        command = [sys.executable, "-P", "-m", "solver.jit.compile_process", claims, *modules]
        processes = []
        for _ in range(min(all_cores(), len(modules))):
            processes.append(stack.enter_context(subprocess.Popen(command, env=environment, **quiet)))
            stack.callback(processes[-1].kill)  # after Ctrl-C
        for process in processes:
            process.wait()


def _described(argument: Any) -> tuple[np.dtype[Any], int]:
    """An argument of `entry` as a dtype and a number of dimensions."""
    dimensions = 0
    while isinstance(argument, list):
        argument, dimensions = argument[0], dimensions + 1
    return np.dtype(np.int64 if argument is int else argument), dimensions


def _numba_type(dtype: np.dtype[Any], dimensions: int) -> Any:
    element = numba.from_dtype(dtype)
    return numba.types.Array(element, dimensions, "C") if dimensions else element
