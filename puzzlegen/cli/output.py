"""Results go to standard output, at once. Everything else goes through `note` to standard error."""

import sys
from collections.abc import Sequence
from typing import Any, TypeVar

from puzzlegen.batch.files import writing
from puzzlegen.cli.progress import above_progress
from solver.files.documents import to_text

Output = TypeVar("Output", dict[str, Any], str)


def say(text: str = "") -> None:
    with above_progress(), writing("standard output"):
        print(text, file=sys.stdout, flush=True)


def say_json(document: object) -> None:
    say(to_text(document))


def with_warnings(output: Output, warnings: Sequence[str]) -> Output:
    """A verdict, as JSON or text, with its game's warnings. Whoever keeps only standard output must see them too."""
    if isinstance(output, str):
        return "".join(f"Warning: {warning}\n" for warning in warnings) + output
    return output | {"warnings": list(warnings)} if warnings else output
