"""A process that compiles the entries of some modules into the cache, for compiler.py.

Left to itself, numba optimises each function and makes machine code of it, and then does both again inside each of
its callers. Only an entry's code is ever run, so here the helpers stay as they were translated, and each entry is
optimised once, as a whole. That changes numba's insides, which is why it has a process of its own that runs nothing.
"""

import gc
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, cast


def _optimise_entries_only(entry_names: set[str]) -> None:
    from llvmlite.binding import Linkage
    from numba.core.registry import cpu_target

    codegen = cpu_target.target_context.codegen()
    usual = cast(Any, codegen._library_class)

    class Library(usual):  # type: ignore[misc,valid-type]
        def _optimize_functions(self, module: Any) -> None:
            module.data_layout = codegen._data_layout

        def finalize(self) -> None:
            if self.name not in entry_names:
                self._finalized = True
                return
            module = self._final_module
            own = {function.name for function in module.functions if not function.is_declaration}
            for helper in dict.fromkeys(_helpers(self, set())):
                module.link_in(helper._final_module, preserve=True)
            for function in module.functions:
                if not function.is_declaration and function.name not in own:
                    # LLVM may now change how it is called, so no other code may ever find it under its old name.
                    function.linkage, function.name = Linkage.internal, f"own.{function.name}"
            self._linking_libraries.clear()
            super().finalize()

        def get_pointer_to_function(self, name: str) -> int:
            self._ensure_finalized()
            return 0

    codegen._library_class = Library
    codegen.set_env = lambda name, environment: None


def _helpers(library: Any, met: set[Any]) -> Iterator[Any]:
    for helper in library._linking_libraries:
        if helper not in met:
            met.add(helper)
            yield helper
            yield from _helpers(helper, met)


def main(claims: str, *modules: str) -> None:
    """Compile each module that no other process has claimed. Helpers that they share are translated only once."""
    gc.disable()  # the process is short, and compiling makes many objects but little garbage
    from solver.jit.compiler import entries_of

    entry_names: set[str] = set()
    _optimise_entries_only(entry_names)
    for name in modules:
        try:
            Path(claims, name).touch(exist_ok=False)
        except FileExistsError:
            continue
        for entry in entries_of(import_module(name)):
            if entry.function.__module__ == name and not entry.is_cached():
                entry_names.add(entry.function.__qualname__)
                entry.compile(keep=True)
                entry_names.clear()
    gc.freeze()  # spares the collection at exit


if __name__ == "__main__":
    main(*sys.argv[1:])
