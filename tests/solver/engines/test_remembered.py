"""What is said of a game as people remember it must hold for every pile that fits the record."""

import json
import random
from contextlib import suppress
from dataclasses import replace

from solver.engines.budget import Budget
from solver.engines.replay import length_of_win
from solver.engines.result import Verdict
from solver.engines.solve import solve
from solver.files.game_file import from_json, load
from solver.game.cards import parse_card
from solver.game.errors import IllegalMoveError
from solver.game.moves import parse_move
from solver.game.position import Status
from solver.review.hindsight.findings import Findings
from tests.lost_games import HOLE
from tests.reference import CASES, rows
from tests.remembering import drawn_cards, remembered

WRONG_WIN = json.loads((CASES / "faults" / "alarm5-true-pile.json").read_text())  # its last move is illegal
TRUE_PILE = from_json(WRONG_WIN | {"moves": []})


def searched(game):
    findings = Findings(game.positions(), game.moves)
    for number in reversed(range(len(findings.positions))):
        findings.search(number, Budget(positions=20_000))
    return findings


def test_draws_after_a_shuffle_do_not_count_in_other_lines():
    game = load(CASES / "faults" / "alarm5-remembered.json")
    findings = searched(game)
    assert not findings.offer(0, map(parse_move, WRONG_WIN["moves"]))
    assert findings.wins  # by way of the recorded moves
    for number, win in enumerate(findings.wins):
        assert length_of_win(replace(TRUE_PILE, moves=game.moves[:number]).position, win.moves) == win.cards
    assert solve(game.after(0), budget=Budget(positions=20_000)).verdict is Verdict.UNKNOWN


def near_alarm5(dice):
    """A few random moves on a table that three dead ends close, with alarm5 and the ladder near the top of the pile."""
    fillers = [parse_card(dice.choice(["NS-NS", "NS-NS", "NS-NS", "S-x", "N-x"])) for _ in range(dice.randint(4, 8))]
    alarm, ladder = TRUE_PILE.pile[:2]
    fillers.insert(dice.randrange(len(fillers)), ladder)
    fillers.insert(dice.randrange(2), alarm)
    game = replace(TRUE_PILE, pile=tuple(fillers), reshuffle_seed=dice.getrandbits(32))
    while game.position.status is Status.PLAYING and len(game.moves) < 6:
        game = game.play(dice.choice(game.legal_moves()))
    return game


def completions(real, dice, tries):
    """Other piles and seeds with which the same moves draw the same cards."""
    drawn, kept = drawn_cards(real), real.pile.index(TRUE_PILE.pile[0]) + 1
    for _ in range(tries):
        rest = dice.sample(real.pile[kept:], len(real.pile) - kept)
        other = replace(real, pile=(*real.pile[:kept], *rest), reshuffle_seed=dice.getrandbits(32))
        with suppress(IllegalMoveError):
            if drawn_cards(other) == drawn:
                yield other


def test_each_verdict_holds_however_the_record_is_completed():
    dice, wins, losses = random.Random(4), 0, 0
    for _ in range(50):
        real = near_alarm5(dice)
        findings = searched(from_json(remembered(real)))
        for other in [real, *completions(real, dice, tries=20)]:
            positions = list(other.positions())
            for position, win in zip(positions, findings.wins, strict=False):
                assert length_of_win(position, win.moves) == win.cards, other.to_json()
                wins += 1
            if findings.proof:
                assert solve(positions[findings.lost], engine="search").verdict is Verdict.UNSOLVABLE, other.to_json()
                losses += 1
    assert min(wins, losses) > 30


def test_a_win_holds_in_any_order_of_the_rest():
    game = from_json(HOLE)
    win = solve(game.after(0), budget=Budget(positions=100_000)).solution
    for seed in range(5):
        rest = random.Random(seed).sample(game.position.unseen, len(game.position.unseen))
        assert replace(game, pile=(*game.pile, *rest), rest_unknown=None, moves=win).position.status is Status.WON


def test_no_verdict_contradicts_the_true_order():
    verdicts = []
    for row in rows("traces")[::5]:
        real = from_json(row)
        if document := remembered(real):
            pairs = list(zip(real.positions(), from_json(document).positions(), strict=True))
            for truth, memory in pairs[-5:-1]:
                said = solve(memory, engine="search", budget=Budget(positions=3000))
                true = solve(truth, engine="search", budget=Budget(positions=3000))
                assert {said.verdict, true.verdict} != {"solvable", "unsolvable"}, row["id"]
                verdicts.append((said.verdict, said.engine))
    assert {("unsolvable", "rules"), ("unsolvable", "complete search")} <= set(verdicts)
    assert {"solvable", "unknown"} <= {verdict for verdict, _ in verdicts}
