"""Results go to standard output, at once. Everything else goes through `note` to standard error."""

import sys

from puzzlegen.batch.files import writing
from puzzlegen.cli.progress import above_progress
from solver.files.documents import to_text


def print_text(text: str = "") -> None:
    with above_progress(), writing("standard output"):
        print(text, file=sys.stdout, flush=True)


def print_json(document: object) -> None:
    print_text(to_text(document))
