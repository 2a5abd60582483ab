"""Headlines and lessons, from ratings that are made up so that each kind occurs."""

from dataclasses import replace

import pytest

from solver.files.game_file import from_json
from solver.game.moves import parse_move
from solver.players.autoplay import Skill
from solver.players.view import Hands
from solver.review.headline import as_played
from solver.review.ratings.chance import Chance
from solver.review.ratings.lessons import fault_of, lessons_of
from solver.review.ratings.rated_moves import RatedMove, Ratings, Rival
from tests.reference import rows

LOST = from_json(rows("lost-games")[0])


def rating(game, number, cost=0.0, luck=0.0, better=None):
    played = game.moves[number - 1]
    if cost and not better:
        better = next(move for move in game.after(number - 1).legal_moves() if move != played)
    rival = Rival(better, Chance(round(500 + 1000 * cost), 1000), (cost - 0.02, cost + 0.02)) if cost else None
    return RatedMove(number, 1, played, Chance(500, 1000), rival, luck)


def ratings(game, costs=None, luck=None, now=None):
    numbers = range(1, len(game.moves) + 1)
    moves = tuple(rating(game, each, (costs or {}).get(each, 0), (luck or {}).get(each, 0)) for each in numbers)
    return Ratings(moves, Hands.HIDDEN, Skill.ORDINARY, now, cut_short=False)


def test_the_costliest_mistake_leads_with_the_better_move():
    headline = as_played(LOST, ratings(LOST, {3: 0.12, 7: 0.3, 9: 0.06}))
    assert headline.move == 7
    assert headline.text.startswith("Move 7 was the costliest mistake. It took the chance of winning from 80% to 50%.")
    assert headline.better.startswith("Better was to lay")


@pytest.mark.parametrize(("plain", "leading"), [(0.2, 3), (0.12, 7)])
def test_a_natural_move_gives_way_to_an_avoidable_one_of_the_same_grade(plain, leading):
    rated = ratings(LOST, {3: plain, 7: 0.3})
    rated = replace(rated, moves=tuple(replace(move, natural=move.number == 7) for move in rated.moves))
    headline = as_played(LOST, rated)
    assert headline.move == lessons_of(list(LOST.positions()), rated)[0].move == leading
    assert "move 7" in headline.text.lower()


def test_small_steps_blame_no_single_move():
    headline = as_played(LOST, ratings(LOST, {3: 0.06, 7: 0.08, 9: 0.06}))
    assert (headline.title, headline.move) == ("The game slipped away in small steps.", None)
    assert "moves 3, 7 and 9 gave away 20 points" in headline.detail


def test_bad_luck_names_the_worst_draw():
    headline = as_played(LOST, ratings(LOST, luck={4: -0.2, 8: -0.4, 9: 0.45}))
    assert (headline.title, headline.move) == ("It was bad luck.", None)
    assert "after move 8" in headline.detail and "from 50% to 10%" in headline.detail


@pytest.mark.parametrize("moves", [8, 12])
def test_the_headline_does_not_depend_on_where_the_record_stops(moves):
    game, now = LOST.after(moves), Chance(60, 100)
    assert as_played(game, ratings(game, {7: 0.3}, now=now)).move == 7
    assert as_played(game, ratings(game, now=now)).title == "The game is still open, with no big mistake so far."


@pytest.mark.parametrize(
    ("case", "deed"),
    [
        (5, "left a tunnel running into a one-square hole at 3,2"),
        (9, "left a gap at 1,-2 that only 6 of the 61 cards left fit"),
        (32, "at 1,2"),
    ],
)
def test_a_planted_mistake_is_explained_by_what_it_left(case, deed):
    row = rows("mistakes")[case - 1]
    game, number = from_json(row), row["mistake"]
    fault = fault_of(game.after(number - 1).position, rating(game, number, 0.4, better=parse_move(row["better"])))
    assert deed in fault.deed and len(fault.cells) == 1


TWO_ENDS = {"table": ["N-N 1,-1 W", "W-E 0,1 S", "W-E 1,1 S"], "pile": ["W-E", "N-S", "S-E", "N-E", "W-x", "N-N"]}


@pytest.mark.parametrize(
    ("setting", "played", "better", "deed"),
    [
        (TWO_ENDS, "W-E 2,0 E", "N-N 0,3 E", "met 1 tunnel where a card in hand could join 2"),
        (TWO_ENDS, "W-x 2,0 E", "W-E 2,0 E", "spent a dead end with 2 other tunnels still open"),
        (TWO_ENDS, "W-E 2,0 E", "W-x 2,0 E", "opened a tunnel at 4,0, 6 squares from the others"),
        (
            {"table": ["N-N 1,-1 W", "N-N 0,1 E"], "mode": "escape", "pile": ["W-x:ladder"]},
            "W-x 2,0 E",
            "W-E 2,0 E",
            "closed the last tunnel without the ladder",
        ),
    ],
)
def test_each_kind_of_fault_says_what_happened(setting, played, better, deed):
    game = from_json(setting | {"hands": [["W-x", "W-E", "N-N"]], "moves": [played]})
    assert fault_of(game.opening, rating(game, 1, 0.2, better=parse_move(better))).deed == deed


def test_there_are_at_most_three_lessons_each_from_a_move_that_is_graded_down():
    costs = {number: 0.1 + number / 100 for number in range(2, 14) if len(LOST.after(number - 1).legal_moves()) > 1}
    lessons = lessons_of(list(LOST.positions()), ratings(LOST, costs))
    assert len({lesson.text.split(":")[0] for lesson in lessons}) == len(lessons) == 3
    assert lessons[0].move == max(costs)
    assert all(lesson.move in costs and f"move {lesson.move} " in lesson.text for lesson in lessons)
