"""A digest of all that goes into a function's machine code, which names that code in the cache.

numba's own cache looks at the date of one file, though it compiles in the functions and constants of others. This
follows the names that the code uses, so any change to what is compiled in gives a new digest, and a moved install, a
new comment or an edit elsewhere does not.
"""

import hashlib
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from llvmlite.binding import get_process_triple

from solver.jit.processor import processor

_LIBRARIES = {"numba", "llvmlite", "numpy", *sys.stdlib_module_names}  # their versions stand for their code
_SETTINGS = ("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT")


def fingerprint(*parts: object) -> str:
    digest = hashlib.sha256(_toolchain())
    for text in _describe(parts, set()):
        digest.update(len(text).to_bytes(8, "little") + text)
    return digest.hexdigest()[:24]


@cache
def _toolchain() -> bytes:
    versions = sys.version_info[:2], numba.__version__, llvmlite.__version__, np.__version__
    settings = [getattr(numba.config, name) for name in _SETTINGS]
    recipe = b"".join(Path(__file__).with_name(name).read_bytes() for name in ("compiler.py", "compile_process.py"))
    return repr((versions, get_process_triple(), processor(), settings)).encode() + recipe


def _describe(value: Any, met: set[object]) -> Iterator[bytes]:
    value = getattr(value, "_defn", value)  # the function behind an intrinsic
    if isinstance(value, FunctionType) and not _is_library(value.__module__):
        yield f"{value.__module__}.{value.__qualname__}".encode()
        if value not in met:
            met.add(value)
            yield from _describe_function(value, met)
    elif isinstance(value, np.ndarray):
        yield repr((value.dtype.descr, value.shape)).encode() + value.tobytes()
    elif isinstance(value, np.dtype):
        yield repr(value.descr).encode()
    elif isinstance(value, tuple | list):
        yield f"{type(value).__name__} {len(value)} {getattr(value, '_fields', '')}".encode()
        for each in value:
            yield from _describe(each, met)
    elif isinstance(value, frozenset):
        yield repr(sorted(map(repr, value))).encode()
    elif isinstance(value, ModuleType):
        yield value.__name__.encode()
    elif isinstance(value, type):
        yield repr((value, getattr(value, "_fields", ()), getattr(value, "__members__", ()))).encode()
    elif hasattr(value, "__qualname__"):  # its repr would hold its address
        yield value.__qualname__.encode()
    else:
        yield repr(value).encode()


def _describe_function(function: FunctionType, met: set[object]) -> Iterator[bytes]:
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    options = getattr(vars(function).get("compiled"), "targetoptions", {})
    yield from _describe((closure, function.__defaults__, sorted(options.items())), met)
    codes = [function.__code__]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        constants = [each for each in code.co_consts if not isinstance(each, CodeType)]
        yield code.co_code
        yield from _describe((code.co_names, [each is function.__doc__ or each for each in constants]), met)
        # A name may be a global, or an attribute of a module that is one: `shapes.ROW`.
        scopes = [function.__globals__]
        for scope in scopes:
            for used in (scope[name] for name in code.co_names if name in scope):
                yield from _describe(used, met)
                is_ours = isinstance(used, ModuleType) and not _is_library(used.__name__)
                if is_ours and all(vars(used) is not other for other in scopes):
                    scopes.append(vars(used))


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES
