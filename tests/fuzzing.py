"""Coverage-guided fuzzing of all that reads a user's text: `pip install atheris`, then `python -m tests.fuzzing`.

Arguments go to libFuzzer, such as `-max_total_time=60`. Findings become cases in tests/solver/files/test_fuzzing.py.
"""

import json
import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

ODD_VALUES = [None, True, 0, 1, -1, 6, 2**64, 0.5, 1e300, "", [], {}, [[]], "x-x", "x-x:alarm1", "\ud800", "bandido"]


def read_anything(data):
    """Every reader must give a value that can be written, read again and drawn, or raise an error of ours."""
    from puzzlegen.challenges.challenge import challenge_from_json, challenge_of
    from puzzlegen.terminal.canvas import Style
    from puzzlegen.terminal.game import draw_position
    from solver import BandidaError, deal, loads
    from solver.files.deck_file import deck_from_json
    from solver.files.documents import parse_document
    from solver.game.moves import parse_move

    with suppress(BandidaError):
        move = parse_move(data.decode(errors="replace"))
        _same(lambda: parse_move(str(move)), move)
    with suppress(BandidaError):
        game = deal(1, mode="lovers", deck=deck_from_json(parse_document(data), "fuzzed"))
        _same(lambda: loads(json.dumps(game.to_json())), game)
    with suppress(BandidaError):
        game = loads(data)
        _same(lambda: loads(json.dumps(game.to_json(), allow_nan=False)), game)
        assert draw_position(game, Style(unicode=False)).isascii()
        assert not any(map(game.position.why_not, game.legal_moves()))
        challenge = challenge_of(game)
        _same(lambda: challenge_from_json(challenge.to_json()).to_json(), challenge.to_json())


def _same(read_again, expected):
    try:
        assert read_again() == expected
    except ValueError as error:  # our errors are ValueErrors, and the caller would let one pass
        raise AssertionError(f"what was written cannot be read: {error}") from error


def samples():
    from tests.reference import rows

    games = sorted((row["game"] for row in rows("traces") + rows("verdicts")), key=lambda game: len(str(game)))
    claims = {"id": "a", "kind": "endgame", "par": 3, "difficulty": "easy", "rating": 1.5, "themes": ["loop"]}
    more = {"solution": ["pass"], "date": "2027-01-02", "seed": 1, "deck": {"cards": {"W-x": 9}}, "unique": True}
    remembered = {"hands": [["W-x", "W-E"]], "pile": ["N-S", "NS-E:alarm5"], "rest_unknown": "bandida"}
    deck = {"about": "a", "cards": {"W-x": 3, "N-S:dynamite": 1, "NS-E:alarm5": 2, "W-E:ladder": 1}}
    documents = [*games[:240:20], games[0] | claims | more, remembered | {"moves": ["W-x 2,0 E"]}, deck]
    return [*(json.dumps(each).encode() for each in documents), b"remove 2,0 -1,1", b"exchange N-S W-E:map"]


def mutate(data, most, seed):
    """Most changes to bytes only break the JSON, so change one value inside it instead."""
    import atheris

    choose = random.Random(seed).choice
    try:
        holder = document = json.loads(data)
        key = choose(list(holder) if isinstance(holder, dict) else range(len(holder)))
        while isinstance(holder[key], dict | list) and holder[key] and choose(range(6)):
            holder = holder[key]
            key = choose(list(holder) if isinstance(holder, dict) else range(len(holder)))
        old = holder[key]
        typed = atheris.Mutate(str(old).encode()[:60], 60).decode(errors="replace")
        holder[key] = choose([typed, typed, typed, [old, old], choose(ODD_VALUES)])
        if isinstance(holder, list) and not choose(range(3)):
            holder[key : key + 1] = choose([[], [old, old], [old, choose(holder)]])
    except (ValueError, TypeError, LookupError, RecursionError):
        return atheris.Mutate(data, most)
    return json.dumps(document).encode()[:most] if choose(range(5)) else atheris.Mutate(data, most)


def main():
    import atheris

    with atheris.instrument_imports(include=["solver", "puzzlegen"]):
        read_anything(b"")
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples()):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([*sys.argv, corpus], read_anything, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
