"""Exit statuses, and the status and message of each kind of failure."""

import os
import traceback
from enum import IntEnum

from puzzlegen.batch.errors import RunError
from solver.engines.result import EngineError, Verdict
from solver.game.errors import BandidaError, printable


class Exit(IntEnum):
    OK = 0
    NO = 1  # unsolvable, or a claim that is rejected
    BAD_INPUT = 2
    UNKNOWN = 3
    FAILURE = 4
    INTERRUPTED = 130


VERDICT_EXITS = {Verdict.SOLVABLE: Exit.OK, Verdict.UNSOLVABLE: Exit.NO, Verdict.UNKNOWN: Exit.UNKNOWN}
_WORST_FIRST = (Exit.INTERRUPTED, Exit.FAILURE, Exit.BAD_INPUT, Exit.UNKNOWN, Exit.NO, Exit.OK)


def worst(*statuses: Exit) -> Exit:
    """What a batch exits with."""
    return min(statuses, key=_WORST_FIRST.index)


def explain(error: Exception) -> tuple[Exit, str]:
    if os.environ.get("BANDIDA_DEBUG"):
        traceback.print_exception(error)
    if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):  # as when it lands in an import of C code
        return Exit.INTERRUPTED, "interrupted"
    match error:
        case BandidaError():
            return Exit.BAD_INPUT, str(error)
        case RunError():
            return Exit.FAILURE, str(error)
        case EngineError():
            return Exit.FAILURE, f"a fault in the solver, please report it with the game: {error}"
        case MemoryError():
            return Exit.FAILURE, "out of memory"
        case OSError(strerror=str(cause), filename=name):
            return Exit.FAILURE, printable(f"{name}: {cause}" if name else cause)
    fault = printable(f"{type(error).__name__}: {error}")
    return Exit.FAILURE, f"a fault in this program, please report it (BANDIDA_DEBUG=1 shows where): {fault}"
