import json

import pytest

import puzzlegen
from solver import BandidaError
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
        "Here is my answer:\n``` Plain-Text\n" + "\n".join(MOVES) + "\n```\nThanks!",
        f"{MOVES[0]}\n```\n" + "\n".join(MOVES[1:]) + "\n```",
        "\u200b```text\n" + "".join(f"\u00a0> {move}\n" for move in MOVES),
        ", ".join(f"`{move}`" for move in MOVES),
        "".join(f"* ||_{move}_||\n" for move in MOVES),
        "".join(f">!{move}!<\n" for move in MOVES),
        f"`{json.dumps(MOVES)}`",
        f"```json\n{json.dumps(MOVES)}\n```",
    ],
)
def test_an_answer_from_a_chat(answer):
    assert puzzlegen.score(CHALLENGE, answer).over_par == 0


def test_a_bad_move_in_a_code_block_is_named_by_its_line():
    with pytest.raises(BandidaError, match="line 4: "):
        puzzlegen.score(CHALLENGE, f"Mine:\n```\n{MOVES[0]}\nW-x there\n```")


def test_the_command_reads_one(bandida):
    done = bandida("score", "daily-2027-01-04", CASES / "faults" / "answer-from-a-chat.txt")
    assert (done.status, done.out) == (0, "daily-2027-01-04: won with 5 cards, at par.\n")
