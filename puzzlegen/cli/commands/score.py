"""bandida score"""

from itertools import islice

import click

import puzzlegen
from puzzlegen.batch.sources import STANDARD_INPUT
from puzzlegen.challenges.score import Score
from puzzlegen.cli import options
from puzzlegen.cli.challenge_input import read_challenges
from puzzlegen.cli.output import print_json, print_text
from puzzlegen.cli.status import Exit
from solver.files.documents import MOST_BYTES, decode
from solver.game.errors import BandidaError, GameFileError, located, printable
from solver.game.position import Status
from solver.words.english import counted


@click.command()
@click.argument("challenge")
@click.argument("answer")
@options.as_json
def command(challenge: str, answer: str, as_json: bool) -> Exit:
    """Judge a player's answer: exit 0 for a win, 1 for any other legal answer, 2 for an illegal one.

    CHALLENGE is a file, or an id such as easy-07. ANSWER is a file or - for standard input: moves, one a line, or a
    saved game.
    """
    if challenge == answer == STANDARD_INPUT:
        raise click.UsageError("Only one of CHALLENGE and ANSWER can be standard input.")
    puzzle, *more = islice(read_challenges([challenge]), 2)
    if more:
        raise GameFileError(f"{printable(challenge)}: more challenges follow, and this command takes one")
    try:
        with located("standard input" if answer == STANDARD_INPUT else answer):
            result = puzzlegen.score(puzzle, _answer(answer))
    except BandidaError as error:
        if as_json:
            print_json({"id": puzzle.id, "status": "illegal", "cards": None, "over_par": None, "error": str(error)})
        raise
    if as_json:
        print_json(result.to_json())
    else:
        print_text(printable(f"{result.id}: {_verdict(result)}."))
    return Exit.OK if result.status is Status.WON else Exit.NO


def _answer(file: str) -> str:
    try:
        with click.open_file(file, "rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise GameFileError(f"cannot be read: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise GameFileError("it is larger than the limit of 1 MB")
    return decode(data)


def _verdict(result: Score) -> str:
    cards = counted(result.cards, "card")
    if result.status is Status.PLAYING:
        return f"not finished: the answer stops after {cards}"
    if result.over_par is None:
        return f"lost after {cards}: {result.ending}"
    margin = f"{abs(result.over_par)} {'over' if result.over_par > 0 else 'under'} par" if result.over_par else "at par"
    return f"won with {cards}, {margin}"
