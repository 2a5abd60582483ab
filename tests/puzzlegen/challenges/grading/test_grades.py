"""The compiled player against the same model, written out on the reference rules."""

from dataclasses import replace

import pytest

from puzzlegen.challenges.grading.frontier import Frontier
from puzzlegen.challenges.grading.grades import PLAYER, grade, greedy_wins
from puzzlegen.challenges.grading.model_player import CERTAIN, Taste, chance_of_winning, follow_lines
from puzzlegen.challenges.shipped import find, pack
from solver.files.game_file import from_json
from solver.game.cards import Kind
from solver.game.position import Status


def chance_by_the_rules(position, appeal, moves_left=8):
    if position.status is Status.WON or not moves_left:
        return float(position.status is Status.WON)
    afters = [after for move in position.legal_moves() if (after := position.play(move)).status is not Status.LOST]
    looks = [after.table.open_tunnels for after in afters]
    weights = [appeal[min(each - min(looks), len(appeal) - 1)] for each in looks]
    chances = (
        weight and weight * chance_by_the_rules(after, appeal, moves_left - 1)
        for weight, after in zip(weights, afters, strict=True)
    )
    return sum(chances) / (sum(weights) or 1)


@pytest.mark.parametrize("name", ["tutorial-01", "tutorial-03", "tutorial-06", "tutorial-08"])
@pytest.mark.parametrize("wary", [False, True])
def test_the_chance_of_winning_is_that_of_the_model(name, wary):
    opening = find(name).game.opening
    layers = follow_lines(Frontier(opening), Taste(tunnel=1, appeal=PLAYER.appeal, wary=wary), 4096)
    assert chance_of_winning(layers) / CERTAIN == pytest.approx(chance_by_the_rules(opening, PLAYER.appeal))


def test_greedy_wins_only_easy_puzzles():
    def plain(name):
        games = (each.game for each in pack(name).challenges if each.game.table and each.par < 6)
        return [game.opening for game in games if Kind.MAP not in {card.kind for card in game.opening.cards_left}][:8]

    won = [opening for opening in plain("easy") if chance_by_the_rules(opening, (1, 0))]
    assert won
    assert all(map(greedy_wins, won))
    assert not any(chance_by_the_rules(opening, (1, 0)) for opening in plain("medium"))


def test_a_long_line_with_no_wrong_move_is_not_hard():
    walk = from_json({"hands": [["W-x"]], "pile": ["W-x"] * 9, "start": 6, "max_cards": 6})
    graded = grade(walk.opening)
    assert (graded.look_ahead, graded.tempting, graded.odds) == (1, 0, 1)
    assert graded.rating < find("tutorial-01").rating


def test_a_game_that_cannot_be_won_has_no_grade():
    game = find("tutorial-01").game
    assert grade(replace(game, max_cards=2).opening) is None
