"""The kind of processor that code is compiled for.

numba would compile for this machine's exact model, so a cache that was filled while an image was built would be of no
use where the image runs. A level of the instruction set serves nearly all machines alike.
"""

from functools import cache

import numba
from llvmlite.binding import get_host_cpu_features

_X86_V3_FEATURES = ("avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "popcnt", "xsave")


@cache
def processor() -> str:
    """Its name in LLVM."""
    chosen: str | None = vars(numba.config)["CPU_NAME"]
    return chosen or ("x86-64-v3" if all(map(get_host_cpu_features().get, _X86_V3_FEATURES)) else "generic")
