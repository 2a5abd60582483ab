"""How kernel functions are compiled, and where the machine code is kept."""

import contextlib
import hashlib
import inspect
import os
import pickle
import re
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, ParamSpec, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import infer_global
from numpy.typing import NDArray

from solver.game.errors import BandidaError

P = ParamSpec("P")
T = TypeVar("T")

Record: TypeAlias = Any  # one element of a structured array; compiled code reads its fields as attributes
Records: TypeAlias = Any  # such an array
Numbers: TypeAlias = NDArray[np.signedinteger[Any]]  # never unsigned: numba makes a float of signed + unsigned

# The kernel allocates nothing, so it needs no reference counts, and it never divides by zero.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_COMPILED = re.compile(rb"^@(kernel|inlined|entry)|\brecord\(", re.MULTILINE)
_loading = Lock()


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


class Entry:
    """A compiled function that Python calls. It releases the GIL, and is compiled or loaded at its first call."""

    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self.function = function
        self._signature = tuple(map(_numba_type, arguments))
        self.compiled: Any = None

    def __call__(self, *arguments: Any) -> Any:
        if self.compiled is None:
            load_together([self])
        return self.compiled(*arguments)

    def load(self, folder: Path | None) -> None:
        """Read the machine code from the cache in this folder, or else compile it and keep it there."""
        try:
            self.compiled = self._compile(folder)
        except (EOFError, pickle.UnpicklingError):  # a crash has left a damaged file
            for damaged in self.saved_in(folder, "*.nb?"):
                damaged.unlink(missing_ok=True)
            self.compiled = self._compile(folder)

    def saved_in(self, folder: Path | None, ending: str) -> list[Path]:
        python = f"py{sys.version_info.major}{sys.version_info.minor}"
        return list(folder.glob(f"*/*.{self.function.__name__}-*.{python}{ending}")) if folder else []

    def _compile(self, folder: Path | None) -> Callable[..., Any]:
        with _numba_cache_in(folder):
            compiled: Any = numba.njit(cache=folder is not None, nogil=True, **_OPTIONS)(self.function)
        try:
            compiled.compile(self._signature)
        except OSError:
            if not compiled.signatures:  # otherwise only the saving failed, as on a full disk
                raise
        compiled.disable_compile()
        return cast(Callable[..., Any], compiled)


def load_together(entries: Sequence[Entry], on_compile: Callable[[], None] | None = None) -> None:
    """Load entries of one package. If any must be compiled, `on_compile` is called first, once.

    One lock covers them all: of several first runs one compiles, and the others wait and read its cache.
    """
    with _loading:
        missing = [each for each in entries if each.compiled is None]
        if not missing:
            return
        if cast(Any, numba.config).DISABLE_JIT:
            raise BandidaError("the search runs only as compiled code, so NUMBA_DISABLE_JIT must not be set")
        folder = _cache_folder(Path(inspect.getfile(missing[0].function)).parent)
        cached = all(each.saved_in(folder, ".*.nbc") for each in missing)
        with _alone_in(None if cached else folder), event.install_listener("numba:compile", _Announcer(on_compile)):
            for each in missing:
                each.load(folder)


def entry(*arguments: Any) -> Callable[[Callable[..., Any]], Entry]:
    """Each argument is `int`, a record's dtype, `[dtype]` for an array, or `[[dtype]]` for one with rows."""
    return lambda function: Entry(function, arguments)


def record(**fields: Any) -> np.dtype[np.void]:
    """A record's dtype. A field is a dtype, or a dtype and a shape."""
    return np.dtype(list(fields.items()), align=True)


def blank(dtype: np.dtype[np.void]) -> Record:
    """A record that is all zeros."""
    return np.zeros(1, dtype)[0]


def _numba_type(argument: Any) -> Any:
    dimensions = 0
    while isinstance(argument, list):
        argument, dimensions = argument[0], dimensions + 1
    element = numba.from_dtype(np.dtype(np.int64 if argument is int else argument))
    return numba.types.Array(element, dimensions, "C") if dimensions else element


class _Announcer(event.Listener):
    def __init__(self, on_compile: Callable[[], None] | None) -> None:
        self._on_compile = on_compile

    def on_start(self, event: Any) -> None:
        on_compile, self._on_compile = self._on_compile, None
        if on_compile:
            on_compile()

    def on_end(self, event: Any) -> None:
        """Only the start is announced."""


@contextlib.contextmanager
def _alone_in(folder: Path | None) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        if folder:
            from filelock import FileLock  # only here, as its import would slow every later run

            with contextlib.suppress(OSError, NotImplementedError):  # without a lock each run compiles for itself
                stack.enter_context(FileLock(folder / "lock"))
        yield


@contextlib.contextmanager
def _numba_cache_in(folder: Path | None) -> Iterator[None]:
    """numba picks a function's cache folder when it is decorated, so other users of numba keep theirs."""
    config: Any = numba.config
    before, config.CACHE_DIR = config.CACHE_DIR, str(folder or "")
    try:
        yield
    finally:
        config.CACHE_DIR = before


@cache
def _cache_folder(package: Path) -> Path | None:
    """A writable folder named after the kernel's source, or None if there is none.

    numba notices edits only to an entry's own file, though it compiles in the constants of others, and does not notice
    that bounds checks were switched on.
    """
    config: Any = numba.config
    digest = hashlib.sha256(f"{numba.__version__} {config.BOUNDSCHECK}".encode())
    solver = Path(__file__).parents[1]
    for constants in (
        solver / "core/restrictions.py",
        solver / "engines/search/pruning/switches.py",
        *sorted(solver.glob("game/*.py")),
    ):
        digest.update(constants.read_bytes())
    for folder in dict.fromkeys([solver, package]):
        for source in sorted(folder.rglob("*.py")):
            if _COMPILED.search(text := source.read_bytes()):
                digest.update(text)
    for root in _cache_roots():
        with contextlib.suppress(OSError):
            folder = root / digest.hexdigest()[:16]
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


def _cache_roots() -> Iterator[Path]:
    if chosen := os.environ.get("BANDIDA_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    if usual := os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"):
        yield Path(usual) / "bandida"
    with contextlib.suppress(RuntimeError):
        yield Path.home() / ".cache" / "bandida"
    yield Path(__file__).parent / "__pycache__"
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            # The cache holds code that gets run, so in a shared folder it must be this user's alone.
            private = Path(tempfile.gettempdir()) / f"bandida-{os.getuid()}"
            private.mkdir(mode=0o700, exist_ok=True)
            if (status := private.lstat()).st_uid == os.getuid() and not status.st_mode & 0o077:
                yield private
