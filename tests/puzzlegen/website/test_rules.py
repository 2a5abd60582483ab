"""bandida-rules.js, run by Node, against the reference rules."""

import json
import os
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from puzzlegen.challenges.shipped import FOLDER
from solver.game.cards import Kind, parse_card
from solver.game.errors import NotationError
from solver.game.house_rules import HOUSE_RULES
from solver.game.moves import parse_move
from solver.game.position import Decision
from tests import rule_vectors
from tests.browser import needed
from tests.command_line import PATIENCE
from tests.reference import rows

RANDOM_GAMES = 300
# A few traces have nearly all of the sequences of three moves, which take 15 seconds to count.
LARGEST_PERFT = int(os.environ.get("BANDIDA_LARGEST_PERFT", "1500"))


def javascript(question, documents):
    command = [needed("node"), Path(__file__).with_name("rules_report.js"), question]
    lines = "".join(json.dumps(document) + "\n" for document in documents)
    done = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", timeout=PATIENCE)
    assert not done.returncode, done.stderr
    return list(map(json.loads, done.stdout.splitlines()))


def test_every_trace_agrees():
    def upright(cards):
        return [str(parse_card(card)) for card in cards]

    traces = [row | {"perft3": None} if row["perft3"] > LARGEST_PERFT else row for row in rows("traces")]
    for trace, found in zip(traces, javascript("trace", traces), strict=True):
        hands = [sorted(upright(hand)) for hand in trace["hands_after"]]
        expected = {key: trace[key] for key in found} | {
            "hands_after": hands,
            "pile_after": upright(trace["pile_after"]),
        }
        assert found | {"hands_after": list(map(sorted, found["hands_after"]))} == expected, trace["id"]


def test_random_games_agree_at_every_step():
    vectors = list(map(rule_vectors.vector, range(RANDOM_GAMES)))
    for vector, steps in zip(vectors, javascript("vector", vectors), strict=True):
        assert steps == vector["steps"], vector["id"]
    assert rarest_thing_in(vectors) >= 2


def test_a_table_that_begins_closed_has_ended():
    vectors = rule_vectors.closed_tables()
    assert [[step["status"] for step in steps] for steps in javascript("vector", vectors)] == [["won"], ["lost"]]


def test_a_shuffle_with_no_seed_is_known_to_be_made_up():
    game = {"hands": [["W-x"]], "pile": ["W-x:alarm5", "W-x:ladder", "N-S"], "moves": ["W-x 2,0 E", "W-x:alarm5 0,1 S"]}
    assert javascript("madeUp", [game, game | {"reshuffle_seed": 0}]) == [[True, False], [False, False]]


def test_the_shipped_vectors_are_the_reference_rules_own_and_show_everything():
    vectors = rule_vectors.shipped()
    assert (FOLDER / "vectors" / "rules.jsonl").read_text(encoding="utf-8") == rule_vectors.as_lines(vectors)
    assert rarest_thing_in(vectors) >= 1


def rarest_thing_in(vectors):
    """How often the rarest special card, house rule, decision or ending occurs."""
    seen = Counter()
    for vector in vectors:
        rules = [name for name, on in vector["game"].get("rules", {}).items() if on]
        seen.update(rules)
        for step, after in zip(vector["steps"], vector["steps"][1:], strict=False):
            word = step["move"].split()[0]
            seen.update([step["decision"], after["status"], f"played {word.partition(':')[2] or word}"])
            seen["whole hand"] += word == "exchange" and "exchange_whole_hand" in rules
            kept = [card for card in step["pile"] if card.endswith((":ladder", ":bandido"))]
            seen["shuffle"] += word.endswith("alarm5") and bool(set(kept) & set(step["pile"][:5]))
    played = [*(kind for kind in Kind if kind is not Kind.PLAIN), "exchange", "pass", "remove", "discard"]
    decisions = [decision for decision in Decision if decision is not Decision.OVER]
    things = [*HOUSE_RULES, *decisions, "won", "lost", "whole hand", "shuffle", *(f"played {each}" for each in played)]
    return min(seen[thing] for thing in things)


def test_moves_are_read_as_the_reference_rules_read_them():
    def reference(text):
        try:
            return str(parse_move(text))
        except NotationError:
            return None

    texts = [
        *("x-E 3,0 W", "N-ES 2,0 S", "W-E 3,0 W", "NSW-NS:bandido 1,1 N", "NSW-NES:bandido 1,1 W", "x-x 0,0 N"),
        *(
            "  w - X  2 , 0 e",
            "W\u2013x \u22122,0 E",
            "WN-S : Map 2,0 E",
            "3. W-x 2,0 E;",
            "2 1 W-x 2,0 E ??",
            "- PASS",
        ),
        *("exchange x-E, N-S:alarm1, W-E", "remove 2,0, 1,1, 0,-1", "discard NS-NES:bandido"),
        *("", "pass W-x", "discard", "W-x 2 E", "W-x 2,0 Q", "E-x 2,0 E", "WW-x 2,0 E", "W-x:bomb 2,0 E"),
        *("W-x:bandido 2,0 E", "W-x: 2,0 E", "remove"),
    ]
    assert dict(zip(texts, javascript("spelling", texts), strict=True)) == {text: reference(text) for text in texts}


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"moves": ["W-x 2,0 W"]}, 'move 1, "W-x 2,0 W", is illegal: cell 1,0 is already covered'),
        ({"moves": ["pass"]}, "player 1 must place a card"),
        ({"rest_unknown": "bandida"}, "pile is unknown"),
        ({"rules": {"no_maps": True}}, 'the house rule "no_maps" is unknown'),
        ({"table": ["W-x 5,5 E"]}, "no tunnel joins"),
        ({"reshuffle_seed": 2**60 + 1, "moves": ["W-x 2,0 E", "W-x:alarm5 0,1 S"]}, "give it as a string"),
    ],
)
def test_a_file_that_cannot_be_played_exactly_is_refused(keys, reason):
    game = {"hands": [["W-x"]], "pile": ["W-x:alarm5", "W-x:ladder", "N-S"]}
    assert reason in javascript("refusal", [game | keys])[0]
