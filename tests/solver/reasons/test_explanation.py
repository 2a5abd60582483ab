import json
import random
import re
from collections import Counter

import pytest

from puzzlegen.challenges.explain import explain
from puzzlegen.challenges.shipped import find, pack
from solver.files.game_file import from_json
from solver.game.cards import Kind
from solver.game.moves import Exchange, Place, Remove, parse_move
from solver.reasons.explanation import cause_of_loss
from solver.reasons.explanation.obstacles import Trial, obstacle
from solver.reasons.explanation.remainder import Remainder, drawn_in_time
from solver.reasons.explanation.words import Remark
from tests.brute_force import brute_force
from tests.reference import rows

SAMPLE = [*pack("tutorial").challenges, *pack("medium").challenges[:7]]
# The two northern tunnels of the start card and its eastern one are open.
THREE_OPEN = {"table": ["N-N 0,1 E"], "pile": ["NS-NS"] * 4}


@pytest.fixture(scope="module")
def explained():
    return [(challenge, explain(challenge)) for challenge in SAMPLE]


def known_wins():
    """Wins with every object, alarm and house rule, each with the position before each of its moves."""
    games = [from_json(row["game"]).play(*row["a_solution"]) for row in rows("verdicts") if row.get("a_solution")]
    games += [each.game.play(*each.solution) for each in (*pack("hard").challenges, *pack("easy").challenges)]
    for game in games[::2]:
        yield from ((position, game.moves[index:]) for index, position in enumerate(list(game.positions())[:-1]))


def test_no_argument_refutes_a_position_that_a_known_win_closes():
    checked = Counter()
    for position, win in known_wins():
        if not any(isinstance(move, Remove) for move in win):
            exchanges = any(isinstance(move, Exchange) for move in win)
            rest = Remainder.of(position, exchanges=exchanges)
            assert obstacle(rest) is None
            assert not Trial(10).fails(rest, rest.fillings)
            assert not Trial(10).fails_in_play(position)
            checked[exchanges] += 1
    assert min(checked[True], checked[False]) > 25


def test_without_exchanges_only_the_cards_drawn_in_time_are_placed():
    dice, narrowed = random.Random(1), 0
    for row in rows("traces"):
        position = from_json(row["game"] | {"moves": [], "max_cards": dice.randint(2, 9)}).opening
        promises = []
        while (moves := position.legal_moves()) and not isinstance(move := dice.choice(moves), Exchange):
            promises.append(Counter(drawn_in_time(position)))
            narrowed += promises[-1].total() < len(position.cards_left)
            for cards in promises if isinstance(move, Place) else ():
                cards[move.card.in_hand] -= 1
                assert cards[move.card.in_hand] >= 0, row["id"]
            position = position.play(move)
    assert narrowed > 100


@pytest.mark.parametrize(
    ("game", "move", "name", "words"),
    [
        (
            {"hands": [["W-E", "W-x", "W-x"]], "pile": ["W-x"] * 4, "max_cards": 3},
            "W-E 2,0 E",
            "too-few-cards",
            "0,-1; 1,-1 and 4,0 need",
        ),
        ({"hands": [["W-x", "W-x"]], "max_cards": 1}, "W-x 2,0 E", "too-few-cards", "the last card allowed"),
        ({"hands": [["W-x"]], "pile": ["NSW-NES"] * 9, "max_cards": 3}, "W-x 2,0 E", "no-good-card", "six mouths fits"),
        ({"hands": [["W-x", "W-x"]], "pile": ["N-S"]}, "W-x 2,0 E", "pile-empty", "pile empty"),
    ],
)
def test_a_cause_names_what_a_player_sees(game, move, name, words):
    cause = cause_of_loss(from_json(THREE_OPEN | game).opening, parse_move(move))
    assert cause.name == name
    assert words in cause.spelt_out


def test_closing_without_the_ladder_is_named():
    game = THREE_OPEN | {"hands": [["N-N", "W-x", "W-x:ladder"]], "mode": "escape", "moves": ["W-x 2,0 E"]}
    assert "without the ladder" in cause_of_loss(from_json(game).position, parse_move("N-N 1,-1 W")).text


def test_marks_are_spelt_out():
    assert Remark("on the marked cells", ((0, 1), (2, -3))).spelt_out == "on cells 0,1 and 2,-3"


def test_each_trap_is_legal_and_a_brute_force_agrees_that_it_loses(explained):
    checked = 0
    for challenge, explanation in explained:
        for position, step in zip(
            challenge.game.play(*challenge.solution).positions(), explanation.steps, strict=False
        ):
            for trap in step.traps:
                after = position.play(trap.move)
                if after.cards_allowed <= 2 and all(card.kind is not Kind.MAP for card in after.cards_left):
                    assert brute_force(after).shortest is None
                    checked += 1
    assert checked > 30


def test_most_traps_have_a_plain_cause_and_marks_go_with_their_words(explained):
    traps = [trap for _, explanation in explained for step in explanation.steps for trap in step.traps]
    assert sum(trap.cause.name != "search" for trap in traps) >= 0.8 * len(traps)
    remarks = [*(trap.cause for trap in traps), *(step.why for _, each in explained for step in each.steps)]
    for remark in remarks:
        assert ("the marked cell" in remark.text) == bool(remark.cells), remark
        assert ("the marked cells" in remark.text) == (len(remark.cells) > 1), remark
        assert not re.search(r"[0-9],-?[0-9]|[NSW]-[NESx]", remark.text)


def test_each_idea_is_one_sentence_and_no_hint_names_a_card(explained):
    assert len({explanation.idea for _, explanation in explained}) == len(explained)
    for _, explanation in explained:
        assert explanation.idea.count(".") == 1
        assert not re.search("|".join(["alarm", "dead end", *Kind]), explanation.hint.lower())


def test_the_ideas_of_the_tutorial_are_its_lessons(explained):
    ideas = {challenge.title: explanation.idea for challenge, explanation in explained}
    assert "Keep the ladder back" in ideas["Hold the ladder"]
    assert "the pile lasts" in ideas["The shovel"]
    assert "no card that fits" in ideas["Get stuck"]


def test_a_dict_is_explained_alike_and_the_result_is_json():
    challenge = find("tutorial-02")
    assert json.dumps(explain(challenge.to_json()).to_json()) == json.dumps(explain(challenge).to_json())
    assert "\n" not in repr(explain(challenge)) + repr(challenge)
