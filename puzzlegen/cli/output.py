"""Results go to standard output, at once. Everything else goes through `note` to standard error."""

import json
import sys

from puzzlegen.runs.files import writing
from puzzlegen.runs.progress import clear_screen_line


def say(text: str = "") -> None:
    with clear_screen_line(), writing("standard output"):
        print(text, file=sys.stdout, flush=True)


def say_json(document: object) -> None:
    """One line of ASCII, which every locale can carry."""
    say(json.dumps(document))
