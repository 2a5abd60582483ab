"""How a game was lost, and the lesson of that."""

import subprocess
import sys

import pytest

from solver import autoplay, deal
from solver.files.game_file import from_json
from solver.review.choices import is_forced
from solver.review.ending import ending_of, holes
from solver.review.faults import Topic
from solver.review.lessons import from_ending, from_last_table
from solver.words.review.ending import how_it_came, how_it_ended
from solver.words.review.lessons import lesson_text
from tests.lost_games import HOLE, fault, whole
from tests.reference import CASES, cases, rows

ONE_END = ["N-N 1,-1 W", "N-N 0,1 E"]


def lessons(ending):
    return [lesson_text(ending.game, lesson) for lesson in from_ending(ending)]


@pytest.mark.parametrize("row", cases("natural-losses"))
def test_a_natural_loss_gets_a_true_ending_and_a_lesson_that_fits_it(row):
    game = from_json(row)
    ending = ending_of(game)
    assert ending.cause in row["causes"] and ending.cells
    first = lessons(ending)[0]
    if ending.cause == "closed-early":
        assert ending.move == len(game.moves) and "goal card" in first
        assert set(ending.cells) <= set(game.moves[-1].cells)
    elif ending.cause == "hole":
        before, after = (holes(game.after(number).position.table) for number in (ending.move - 1, ending.move))
        assert ending.cells[0] in set(after) - set(before) and "{},{}".format(*ending.cells[0]) in first
    else:
        assert f"ran out with {game.position.table.open_tunnels} tunnels" in how_it_ended(ending)


def test_a_forced_move_goes_back_to_the_choice_that_left_only_that():
    ending = ending_of(fault("forced-into-a-hole"))
    assert (ending.cause, ending.move, ending.cornered, ending.choice) == ("hole", 8, True, 6)
    ending = ending_of(fault("forced-to-close"))
    assert (ending.cause, ending.move, ending.forced, ending.choice) == ("closed-early", 15, True, 14)
    assert how_it_came(ending, hands_hidden=False) == (
        "That move was forced: player 1 had no other. It goes back to move 14, where player 2 could have left a "
        "way out for player 1."
    )


def test_a_free_choice_is_not_called_forced_and_a_game_given_up_can_have_an_ending():
    ending = ending_of(from_json(HOLE))
    assert (ending.cause, ending.cells, ending.move, ending.cornered) == ("hole", ((1, 1),), 4, False)
    assert "the marked square" in how_it_ended(ending, marked=True) and not how_it_came(ending, True)
    assert ending_of(whole(HOLE).after(3)) is ending_of(whole(HOLE).after(3).play("SW-x 2,0 E", "NS-N 1,1 E")) is None


def test_the_other_endings():
    limit = ending_of(fault("lost-at-the-limit"))
    assert (limit.cause, limit.move) == ("limit", 6)
    narrow = ["N-N 1,-1 W", "S-E 0,2 N", "SW-x 1,2 S", "W-E 2,0 E"]
    spent = {"table": narrow, "hands": [["NS-x", "W-x"]], "pile": ["W-E", "W-E", "W-E"], "moves": ["NS-x 4,0 S"]}
    dead = ending_of(from_json(spent))
    assert (dead.cause, dead.cells, dead.move) == ("dead-cell", ((1, 1),), 1)
    hand, pile = ["W-E", "W-x:ladder", "W-x"], ["W-E:alarm1", "W-E", "W-E", "W-E"]
    moves = ["W-E 2,0 E", "W-E:alarm1 4,0 E", "discard W-x:ladder"]
    gone = ending_of(from_json({"mode": "escape", "table": ONE_END, "hands": [hand], "pile": pile, "moves": moves}))
    assert (gone.cause, gone.move) == ("goal-gone", 3)
    assert lessons(gone)[0].endswith("move 3 gave up the ladder.") and lessons(limit) and lessons(dead)


def test_a_gap_is_blamed_on_the_move_that_shaped_it_and_not_on_one_that_spent_its_last_card():
    moves = ["SW-x 1,2 S", "W-E 2,0 E", "NS-x 4,0 S"]
    game = {"table": ["N-N 1,-1 W", "S-E 0,2 N"], "hands": [["SW-x", "W-E", "NS-x"]], "pile": ["W-E"] * 6}
    ending = ending_of(from_json(game | {"moves": moves}))
    assert (ending.cause, ending.move) == ("dead-cell", 3)
    assert lessons(ending)[0].endswith("move 2 left a gap at 1,1 that only 1 of the 7 cards left fits.")


def test_a_goal_card_that_had_to_go_is_no_fault_of_that_move():
    game = {"mode": "escape", "table": ONE_END, "hands": [["W-E", "W-x:ladder"]], "pile": ["W-E:alarm1", *["W-E"] * 3]}
    ending = ending_of(from_json(game | {"moves": ["W-E 2,0 E", "W-E:alarm1 4,0 E", "discard W-x:ladder"]}))
    assert how_it_came(ending, hands_hidden=False) == "That move was forced: you had no other."
    assert lessons(ending)[0].endswith("move 3 had to give up the ladder.")


def test_when_the_cards_ran_out_the_open_tunnels_are_the_first_lesson_and_not_a_hole_among_them():
    game = autoplay(deal(905, mode="lovers", players=3), skill="random")
    ending = ending_of(game)
    topics = [lesson.fault.topic for lesson in from_ending(ending)]
    assert ending.cause == "out-of-cards" and Topic.HOLE in topics and topics[0] is not Topic.HOLE


def test_a_table_alone_is_lost_by_its_gaps_whatever_maps_are_left():
    narrow = ["N-N 1,-1 W", "S-E 0,2 N", "SW-x 1,2 S", "W-E 2,0 E"]
    dead = ending_of(from_json({"table": narrow, "box": ["N-N", "S-E", "SW-x", "W-E", "W-E", "W-E:map"]}))
    assert how_it_ended(dead) == "The game was lost because no card that is left can fill 1,1."
    last = autoplay(deal(905, mode="lovers", players=3), skill="random").position.table
    several = ending_of(from_json({"mode": "lovers", "table": list(map(str, last.cards[1:]))}))
    assert len(several.cells) > 1 and how_it_ended(several).endswith("holes too small for any card.")


def test_tunnels_that_grew_are_counted_at_their_most_and_only_once_the_goal_cards_are_drawn():
    solo = from_json(rows("natural-losses")[8])
    most = max(position.table.open_tunnels for position in solo.positions())
    assert lessons(ending_of(solo))[0].endswith(f"they grew to {most}.") and most > solo.position.table.open_tunnels
    waiting = {"mode": "escape", "table": ONE_END, "hands": [["W-E", "NW-ES"]], "pile": ["W-E"] * 4 + ["W-x:ladder"]}
    grown = from_json(waiting | {"moves": ["W-E 2,0 E", "NW-ES 4,0 E"]})
    assert [lesson.fault.topic for lesson in from_last_table(grown)] == [Topic.UNFINISHED]


def test_a_move_is_named_with_its_card_where_the_numbers_differ():
    game = from_json(rows("natural-losses")[0])
    assert f"move {len(game.moves)} (card {game.position.placed})" in how_it_ended(ending_of(game))
    assert "(card" not in how_it_ended(ending_of(from_json(HOLE)))


def test_forced_means_one_legal_move():
    positions = list(from_json(rows("natural-losses")[3]).positions())[:-1]
    forced = [len(position.legal_moves()) == 1 for position in positions]
    assert list(map(is_forced, positions)) == forced and any(forced)


def test_the_ending_needs_no_numba():
    path = CASES / "faults" / "forced-to-close.json"
    code = (
        "import sys, solver, solver.words.review.ending as words, solver.review.ending as facts;"
        "words.how_it_ended(facts.ending_of(solver.load(sys.argv[1]))); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, path], check=False).returncode == 0
