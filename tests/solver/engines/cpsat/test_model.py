"""A proof is sound if the model holds every legal line. Here it is shown lines that were played by the rules."""

import pytest

from solver import deal
from solver.engines.budget import Budget
from solver.engines.cpsat.bounds import may_be_open, most_cards
from solver.engines.cpsat.line import replay
from solver.engines.cpsat.model import Model
from solver.engines.cpsat.runner import run
from solver.files.game_file import from_json
from solver.game.moves import Place, Remove
from solver.game.position import Status
from solver.game.restrictions import Without
from solver.game.splitmix import SplitMix64
from tests.reference import rows
from tests.small_positions import COUNT, small_position, small_positions


def random_line(position, dice, cards=1000):
    """Each position with the move made in it, up to and with the last placement."""
    line, enough = [], position.placed + cards
    while position.status is Status.PLAYING and position.placed < enough:
        line.append((position, dice.choice(position.legal_moves())))
        position = position.play(line[-1][1])
    while line and not isinstance(line[-1][1], Place):
        line.pop()
    return line


def places_of(moves):
    return [move for move in moves if isinstance(move, Place)]


def model_of(position, cards):
    model = Model(position, Budget(), cards, Without.NOTHING)
    for _ in range(cards):
        model.add_card()
    return model


def assert_model_holds(line):
    opening, places = line[0][0], places_of(move for _, move in line)
    model = model_of(opening, len(places))
    given = [placing.is_(place) for placing, place in zip(model.placings, places, strict=True)]
    numbers = {place: number for number, place in enumerate(opening.table.cards)}
    for position, move in line:
        placed = position.placed - opening.placed
        if isinstance(move, Place):
            numbers[move] = len(opening.table.cards) + placed
        elif isinstance(move, Remove):
            given += [model.removals[placed][numbers[place]] for place in position.removed_by(move)]
    for steps in (1, 4, 8, 16, 32, 64, 128):
        model.add_steps(steps)
        solution = run(model.logic.posed([*model.line(), *given]), Budget())
        assert solution, f"the model of {steps} steps lacks the line"
        if solution.holds(model.turns.over):
            assert places_of(replay(model, solution)) == places
            return
    pytest.fail("the model lets the game stall")


def test_the_model_holds_random_lines_of_small_positions():
    lines = [random_line(small_position(seed).game.position, SplitMix64(seed), 4) for seed in range(0, COUNT, 16)]
    assert sum(map(bool, lines)) > len(lines) / 2
    for line in filter(None, lines):
        assert_model_holds(line)


@pytest.mark.parametrize("kind", ["alarm1", "alarm5", "map", "dynamite", "shovel", "backpack"])
def test_the_model_holds_what_follows_a_special_card_in_recorded_games(kind):
    wanted = max(1, COUNT // 200)
    for row in rows("traces"):
        game = from_json(row["game"])
        placements = [number for number, move in enumerate(game.moves) if isinstance(move, Place)]
        for first, last in zip(placements, placements[3:], strict=False):
            if game.moves[first].card.kind == kind:
                assert_model_holds(list(zip(game.positions(), game.moves, strict=False))[first : last + 1])
                wanted -= 1
                break
        if not wanted:
            return
    assert wanted < max(1, COUNT // 200)


def test_the_model_has_the_first_placements_of_the_rules_and_no_other():
    position = deal(3, mode="lovers").position
    model = model_of(position, 1)
    model.add_steps(1)
    found, (placing,) = [], model.placings
    while solution := run(model.logic.posed([*model.line(), model.turns.over]), Budget()):
        found.append(placing.place(solution))
        model.logic.clause(~placing.is_(found[-1]))
    assert sorted(found) == sorted(position.legal_moves())


def test_no_line_passes_the_bounds():
    tight = 0
    for small in small_positions(COUNT // 3):
        dice = SplitMix64(small.seed)
        for _ in range(3):
            line = random_line(small.game.position, dice)
            for position, _ in line:
                still_placed = line[-1][0].placed + 1 - position.placed
                assert still_placed <= most_cards(position), small.seed
                tight += still_placed == most_cards(position)
                opening = small.game.position
                assert set(position.table.open_cells) <= may_be_open(opening, position.placed - opening.placed)
    assert tight > 3
