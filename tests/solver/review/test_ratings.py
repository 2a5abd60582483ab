import random
from dataclasses import replace
from threading import Event

import numpy as np
import pytest

import solver
from solver.engines.budget import Budget
from solver.files.game_file import from_json
from solver.game.cards import ALARMS
from solver.game.moves import Pass, parse_move
from solver.players.view import Hands, views
from solver.review.loading import load_analysis
from solver.review.ratings import rater
from solver.review.ratings.chance import Chance, gap_interval
from solver.review.ratings.level import level_of
from solver.review.ratings.rated_moves import RatedMove, Rival
from solver.review.ratings.rater import rate_moves
from tests.lost_games import HOLE, whole
from tests.reference import rows


@pytest.fixture
def few_playouts(monkeypatch):
    """Enough to show whether a secret changes any figure."""
    load_analysis()
    monkeypatch.setattr(rater, "FIRST_HEATS", (rater.Heat(4, 4),))
    monkeypatch.setattr(rater, "SECOND_HEATS", (rater.Heat(4, 4),))
    monkeypatch.setattr(rater, "ROUNDS", (6, 6, 6, 6))
    monkeypatch.setattr(rater, "LUCK_PLAYOUTS", 4)
    monkeypatch.setattr(rater, "FINAL_PLAYOUTS", 10)


def rated(game, hands=Hands.HIDDEN, skill=None, jobs=1, budget=None):
    return rate_moves(game, hands, skill, budget or Budget(), jobs, lambda done, steps: None)


def early(number):
    """A game of several players, cut short before anyone draws an alarm, and how many cards it has drawn."""
    game = from_json(rows("mistakes")[number]).after(6)
    drawn = len(game.pile) - len(game.position.pile)
    assert len(game.hands) > 1 and ALARMS.isdisjoint(card.kind for card in game.pile[:drawn])
    return game, drawn


@pytest.mark.parametrize("hands", Hands)
@pytest.mark.parametrize("skill", [None, "ordinary", "good"])
def test_no_rating_depends_on_the_unseen_order_the_seed_or_the_threads(few_playouts, hands, skill):
    game, drawn = early(4)
    rest = random.Random(1).sample(game.pile[drawn:], len(game.pile) - drawn)
    other = replace(game, pile=(*game.pile[:drawn], *rest), reshuffle_seed=game.reshuffle_seed + 1)
    skill = skill and rater.Skill(skill)
    ours = rated(game, hands, skill)
    assert ours == rated(other, hands, skill, jobs=2)
    assert len({move.chance for move in ours.moves}) > 1 and not ours.cut_short


def test_with_hidden_hands_no_rating_depends_on_a_partners_cards(few_playouts):
    game = early(4)[0].after(4)
    kept = next(card for card in game.hands[1] if card in game.position.hands[1])
    swapped = tuple(game.pile[-1] if card == kept else card for card in game.hands[1])
    other = replace(game, hands=(game.hands[0], swapped), pile=(*game.pile[:-1], kept))

    def of_first_player(game, hands):
        return [move for move in rated(game, hands).moves if move.player == 1]

    assert of_first_player(game, Hands.HIDDEN) == of_first_player(other, Hands.HIDDEN)
    assert of_first_player(game, Hands.OPEN) != of_first_player(other, Hands.OPEN)


def test_a_game_is_rated_at_its_own_level():
    load_analysis()
    for row in rows("lost-games")[:3]:
        game = from_json(row)
        replayed = solver.autoplay(game.after(0), skill="good", moves=40)
        assert [level_of(views(each, Hands.HIDDEN), each.moves) for each in (game, replayed)] == ["ordinary", "good"]


def test_the_planted_mistake_leads():
    row = rows("mistakes")[12]
    document = solver.analyse(row, budget=Budget(positions=25_000_000)).to_json()
    review, number = document["review"], row["mistake"]
    assert document["headline"]["move"] == review["mistakes"][0] == number
    assert f"move {number} " in review["lessons"][0]
    assert [move["played"] for move in review["moves"]] == row["game"]["moves"]
    assert review["moves"][number - 1]["grade"] == "blunder"
    for move in review["moves"]:
        assert 0 <= move["chance_played"] <= move["chance_best"] <= 1
        assert -0.001 <= move["chance_played"] + move["luck"] <= 1.001
    assert "fair" not in document and not review["cut_short"]


@pytest.mark.parametrize("game", [from_json(HOLE), whole(HOLE)], ids=["remembered", "whole"])
def test_fair_is_filled_from_the_same_ratings(game):
    document = solver.analyse(game, hands="open", fair=True, budget=Budget(positions=2_000_000)).to_json()
    fair, moves = document["fair"], document["review"]["moves"]
    assert "sees all hands" in fair["method"]
    assert [each["number"] for each in fair["moves"] if each["blamed"]] == [
        move["number"] for move in moves if move["grade"] != "fine"
    ]
    (fatal,) = (each for each in fair["moves"] if each["number"] == 4)
    assert (fatal["played"]["estimate"], fatal["best_other"]["estimate"], fatal["blamed"]) == (0, 1, True)
    assert fair["at_start"]["interval"][0] < fair["at_start"]["estimate"] < fair["at_start"]["interval"][1]


def test_luck_is_what_the_draw_did():
    """One tunnel is open, the hand is bad, and one of the two cards that may be drawn closes it."""
    table = ["N-N 1,-1 W", "N-N 0,1 E"]
    for pile, luck in ((["W-x", "NS-NS"], 0.5), (["NS-NS", "W-x"], -0.5)):
        game = from_json({"table": table, "hands": [["W-E", "W-E", "W-E"]], "pile": pile, "moves": ["W-E 2,0 E"]})
        load_analysis()
        (move,) = rated(game).moves
        assert move.chance.estimate == pytest.approx(0.5, abs=0.1)
        assert move.luck == pytest.approx(luck, abs=0.1)


@pytest.mark.parametrize(
    ("ours", "theirs", "playouts", "grade"),
    [
        (500, 700, 1000, "blunder"),
        (500, 620, 1000, "mistake"),
        (500, 560, 1000, "inaccuracy"),
        (500, 530, 1000, "fine"),
        (700, 500, 1000, "fine"),
        (5, 7, 10, "fine"),
    ],
)
def test_only_a_clear_gap_is_graded_down(ours, theirs, playouts, grade):
    outcomes = [[1.0] * wins + [0.0] * (playouts - wins) for wins in (ours, theirs)]
    rival = Rival(Pass(), Chance.of(outcomes[1]), gap_interval(*outcomes))
    assert RatedMove(1, 1, parse_move("W-x 2,0 E"), Chance.of(outcomes[0]), rival).grade == grade


def test_the_interval_of_a_gap_covers_the_truth():
    dice = np.random.default_rng(1)
    intervals = [gap_interval(*(1.0 * (dice.random(200) < share) for share in (0.3, 0.4))) for _ in range(500)]
    assert 0.92 < np.mean([low <= 0.1 <= high for low, high in intervals]) < 0.98


def test_a_limit_that_cuts_in_is_reported_and_blames_nobody():
    stop = Event()
    stop.set()
    for budget in (Budget(positions=50_000), Budget(stop=stop)):
        document = solver.analyse(rows("mistakes")[0], budget=budget).to_json()
        assert document["review"]["cut_short"] and document["headline"]["move"] is None
        assert document["review"]["moves"][-1]["chance_played"] is None


def test_progress_counts_up_to_the_end(few_playouts):
    calls = []
    review = solver.analyse(HOLE, on_progress=lambda *call: calls.append(call), budget=Budget(positions=2_000_000))
    counts = [done / steps for stage, done, steps in calls if stage == "rating the moves"]
    assert counts == sorted(counts) and counts[-1] == 1
    assert repr(review) == f"<Review: {review.headline.title}>"


@pytest.mark.parametrize("option", ["hands", "pile", "skill"])
def test_an_unknown_choice_is_refused(option):
    with pytest.raises(solver.BandidaError, match=f"{option} must be one of"):
        solver.analyse(HOLE, **{option: "expert"})
