"""Headlines, falls and lessons, from ratings that are made up so that each kind occurs."""

from dataclasses import replace

import pytest

from solver.files.game_file import from_json
from solver.game.moves import parse_move
from solver.players.autoplay import Skill
from solver.players.view import Hands
from solver.review.analyse import Pile, Review
from solver.review.faults import Fault, Topic, fault_of
from solver.review.hindsight.summary import Hindsight
from solver.review.ratings.rated_moves import RatedMove, Ratings, Rival
from solver.words.review.lessons import what_it_did
from solver.words.review.names import move_words
from solver.words.review.ratings import tally
from tests.lost_games import fault
from tests.reference import rows

LOST = from_json(rows("lost-games")[0])


def rating(game, number, cost=0.0, better=None, **more):
    before, played = game.after(number - 1).position, game.moves[number - 1]
    if cost and not better:
        better = next(move for move in before.legal_moves() if move != played)
    rival = Rival(better, cost, cost - 0.02) if cost else None
    return RatedMove(number, before.mover + 1, played, **{"chance": 0.5, "rival": rival} | more)


def review(game, changes, now=None, hands=Hands.HIDDEN):
    moves = tuple(rating(game, number, **changes.get(number, {})) for number in range(1, len(game.moves) + 1))
    ratings = Ratings(moves, hands, Skill.ORDINARY, now, cut_short=any(move.chance is None for move in moves))
    return Review(game, Pile.HIDDEN, Hindsight(game.positions(), game.moves), ratings, None, 0, False)


def costs(by_move):
    return {number: {"cost": cost} for number, cost in by_move.items()}


def test_the_ending_leads_and_then_the_costliest_mistake_with_the_better_move():
    document = review(LOST, costs({3: 0.12, 7: 0.3, 9: 0.06})).to_json()
    assert document["headline"]["move"] == 7
    assert document["headline"]["text"].startswith(document["ending"]["text"])
    assert "It took the chance of winning from 80% to 50%. Better was to lay" in document["headline"]["text"]


@pytest.mark.parametrize(("plain", "leading"), [(0.2, 3), (0.12, 7)])
def test_a_natural_move_gives_way_to_an_avoidable_one_of_the_same_grade(plain, leading):
    assert review(LOST, {3: {"cost": plain}, 7: {"cost": 0.3, "natural": True}}).headline.move == leading


def test_without_a_mistake_the_largest_fall_is_named():
    small = costs({3: 0.06, 7: 0.08, 9: 0.06})
    assert "No move was a big mistake. The costliest was move 7" in review(LOST, small).headline.detail
    headline = review(LOST, small | {len(LOST.moves): {"luck": -0.5}}).headline
    assert headline.move is None and "from 50% to under 1%" in headline.detail


@pytest.mark.parametrize("moves", [8, 12])
def test_the_headline_does_not_depend_on_where_the_record_stops(moves):
    game = LOST.after(moves)
    assert review(game, costs({7: 0.3}), now=0.6).headline.move == 7
    assert review(game, {}, now=0.6).headline.title == "The game is still open, with no big mistake so far."


@pytest.mark.parametrize(
    ("hands", "earlier", "later", "causes"),
    [
        (Hands.HIDDEN, {"luck": -0.4}, {}, [("draw", 2)]),
        (Hands.HIDDEN, {}, {}, [("hand", 3)]),
        (Hands.HIDDEN, {}, {"cost": 0.4}, [("choice", 3)]),
        (Hands.HIDDEN, {"luck": -0.2}, {"cost": 0.2}, [("draw", 2), ("choice", 3)]),
        (Hands.HIDDEN, {"luck": -0.1}, {"chance": 0.35, "cost": 0.02}, [("draw", 2)]),
        (Hands.OPEN, {"luck": -0.1}, {}, [("draw", 2)]),
    ],
)
def test_every_large_fall_has_its_cause(hands, earlier, later, causes):
    found = review(fault("forced-into-a-hole").after(3), {2: earlier, 3: {"chance": 0.1} | later}, hands=hands)
    assert [(fall["cause"], fall["move"]) for fall in found.to_json()["review"]["falls"]] == causes


def test_neither_a_forced_move_nor_one_that_is_not_rated_counts_as_fine():
    found = review(LOST.after(5), {1: {"forced": True}, 2: {"cost": 0.2}, 4: {"chance": None}, 5: {"chance": None}})
    assert tally(found.ratings) == "5 moves: 1 fine, 1 blunder, 1 forced and 2 not rated."
    assert [move["grade"] for move in found.to_json()["review"]["moves"]] == ["fine", "blunder", "fine", None, None]


@pytest.mark.parametrize(
    ("case", "words"),
    [
        (5, "left a tunnel running into a one-square hole at 3,2"),
        (9, "left a gap at 1,-2 that only 6 of the 61 cards left fit"),
        (32, "at 1,2"),
    ],
)
def test_a_planted_mistake_is_explained_by_what_it_left(case, words):
    row = rows("mistakes")[case - 1]
    game, number = from_json(row), row["mistake"]
    found = fault_of(game.after(number - 1).position, rating(game, number, 0.4, parse_move(row["better"])))
    assert words in what_it_did(found) and len(found.cells) == 1


TWO_ENDS = {"table": ["N-N 1,-1 W", "W-E 0,1 S", "W-E 1,1 S"], "pile": ["W-E", "N-S", "S-E", "N-E", "W-x", "N-N"]}
WAITING = {"mode": "escape", "pile": [*TWO_ENDS["pile"], "W-x:ladder"]}


@pytest.mark.parametrize(
    ("setting", "played", "better", "words"),
    [
        (TWO_ENDS, "W-E 2,0 E", "N-N 0,3 E", "It met 1 tunnel where a card in hand could join 2"),
        (TWO_ENDS, "W-x 2,0 E", "W-E 2,0 E", "It spent a dead end with 2 tunnels still open"),
        (TWO_ENDS, "W-E 2,0 E", "W-x 2,0 E", "It left 3 tunnels open where another move left 2"),
        (TWO_ENDS | WAITING, "N-N 0,3 E", "W-E 2,0 E", "It left only 1 tunnel open with the ladder still to be laid"),
        (
            WAITING | {"table": ["N-N 1,-1 W", "N-N 0,1 E"]},
            "W-x 2,0 E",
            "W-E 2,0 E",
            "It closed the last tunnel without",
        ),
    ],
)
def test_each_kind_of_fault_says_what_happened(setting, played, better, words):
    game = from_json(setting | {"hands": [["W-x", "W-E", "N-N"]], "moves": [played]})
    assert what_it_did(fault_of(game.opening, rating(game, 1, 0.2, parse_move(better)))).startswith(words)


def test_cards_of_one_name_are_counted():
    assert move_words(parse_move("exchange W-x W-E N-x")) == "exchange 2 dead ends and the straight tunnel"


def test_a_game_that_is_going_on_gets_no_lesson_for_want_of_time():
    game = LOST.after(5)
    assert review(game, {}, now=0.1).lessons and not review(game, {5: {"chance": None}}).lessons


def test_a_chance_that_rose_is_not_said_to_have_sunk():
    headline = review(LOST.after(2), {1: {"chance": 0.1}, 2: {"chance": 0.2}}, now=0.2).headline
    assert headline.detail == "The chance of winning was 10% at first, and never fell far at once."


def test_every_topic_has_its_words():
    card = LOST.hands[0][0]
    assert len({what_it_did(Fault(topic, ((0, 1),), (card,), 2, 3)) for topic in Topic}) == len(Topic)


def test_a_game_that_was_closed_too_early_is_never_told_to_keep_the_tunnels_few():
    game = fault("forced-to-close")
    numbers = [number for number in range(1, 15) if len(game.after(number - 1).legal_moves()) > 1]
    fewest = {
        n: {"cost": 0.2, "better": min(game.after(n - 1).legal_moves(), key=lambda m: tunnels_after(game, n, m))}
        for n in numbers
    }
    found = review(game, fewest)
    assert "goal cards" in found.to_json()["lessons"][0] and len(found.lessons) <= 3
    assert Topic.MORE_TUNNELS not in [lesson.fault.topic for lesson in found.lessons]
    unfinished = replace(found, game=game.after(13), ratings=replace(found.ratings, moves=found.ratings.moves[:13]))
    assert {Topic.MORE_TUNNELS, Topic.MISSED_JOIN} & {lesson.fault.topic for lesson in unfinished.lessons}


def tunnels_after(game, number, move):
    return game.after(number - 1).position.play(move).table.open_tunnels
