"""Write the JSON Schema in puzzles/schema from the models that the reader follows."""

import json
from typing import Any

import msgspec

from puzzlegen.challenges.challenge import ChallengeFile
from puzzlegen.challenges.shipped import SCHEMA
from solver.files.model import GameFile


def schema() -> dict[str, Any]:
    (game, challenge), definitions = msgspec.json.schema_components([GameFile, ChallengeFile])
    whole = {"anyOf": [{"required": ["hands", "pile"]}, {"required": ["table"]}]}
    definitions["Document"] = game | whole | {"if": {"required": ["par"]}, "then": challenge}
    document = {"$ref": "#/$defs/Document"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Bandida game or challenge",
        "description": "A document with par is a challenge. Other keys are a publisher's own.",
        "if": {"required": ["game"], "not": {"required": ["hands"]}},
        "then": {"properties": {"game": document}},
        "else": document,
        "$defs": definitions,
    }


def schema_text() -> str:
    return json.dumps(schema(), indent=1) + "\n"


if __name__ == "__main__":
    SCHEMA.write_text(schema_text(), encoding="ascii", newline="\n")
