"""The `bandida` command. Each command parses, calls and prints; see docs/commands.md."""

import gc
import os
import sys
from typing import NoReturn


def main() -> NoReturn:
    # numpy would start a thread for each core, which nothing here uses and --jobs could not cap.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # until the command is imported: collections would take a tenth of a light command, and find nothing
    try:
        from puzzlegen.cli.dispatch import run_as_process

        run_as_process()
    except KeyboardInterrupt:  # while still importing
        sys.exit(130)
