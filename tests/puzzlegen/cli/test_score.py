import json

import pytest

import puzzlegen
from tests.reference import CASES

CHALLENGE = puzzlegen.daily("2027-01-01")
MOVES = list(map(str, CHALLENGE.solution))


@pytest.mark.parametrize(
    "answer",
    [
        "```\n" + "\n".join(MOVES) + "\n```\n",
        "```text\r\n" + "\r\n".join(MOVES) + "\r\n```",
        "```" + "; ".join(MOVES) + "```",
        "> ```\n" + "".join(f"> {move}\n" for move in MOVES),
        "".join(f"{number}. `{move}`\n" for number, move in enumerate(MOVES, 1)),
        "".join(f'- **"{move}"**,\n\u200b\n' for move in MOVES),
        "\u201c" + "; ".join(MOVES) + "\u201d",
        f"```json\n{json.dumps(MOVES)}\n```",
    ],
)
def test_an_answer_from_a_chat(answer):
    assert puzzlegen.score(CHALLENGE, answer).over_par == 0


def test_the_command_reads_one(bandida):
    done = bandida("score", "daily-2027-01-04", CASES / "faults" / "answer-from-a-chat.txt")
    assert (done.status, done.out) == (0, "daily-2027-01-04: won with 5 cards, at par.\n")
