import random
from dataclasses import replace
from threading import Event

import pytest

import solver
from solver.engines.budget import Budget
from solver.files.game_file import from_json
from solver.game.cards import ALARMS
from solver.game.moves import Pass, parse_move
from solver.players.autoplay import Skill
from solver.players.view import Hands, views
from solver.review.ratings.rated_moves import RatedMove, Rival
from solver.review.ratings.rater import _Trial
from tests.lost_games import HOLE, fault
from tests.reference import rows


def rated(game, **options):
    return solver.analyse(game, hindsight=False, **options).ratings


def early(number):
    """A game of several players, cut short before anyone draws an alarm, and how many cards it has drawn."""
    game = from_json(rows("mistakes")[number]).after(4)
    drawn = len(game.pile) - len(game.position.pile)
    assert len(game.hands) > 1 and ALARMS.isdisjoint(card.kind for card in game.pile[:drawn])
    return game, drawn


@pytest.mark.parametrize(("hands", "skill"), [("hidden", "ordinary"), ("open", "good")])
def test_no_rating_depends_on_the_unseen_order_the_seed_or_the_threads(hands, skill):
    game, drawn = early(4)
    rest = random.Random(1).sample(game.pile[drawn:], len(game.pile) - drawn)
    other = replace(game, pile=(*game.pile[:drawn], *rest), reshuffle_seed=None)
    ours = rated(game, hands=hands, skill=skill)
    assert ours == rated(other, hands=hands, skill=skill, jobs=2)
    assert len({move.chance for move in ours.moves}) > 1 and not ours.cut_short


def test_with_hidden_hands_no_rating_depends_on_a_partners_cards():
    game = early(4)[0]
    kept = next(card for card in game.hands[1] if card in game.position.hands[1])
    swapped = tuple(game.pile[-1] if card == kept else card for card in game.hands[1])
    other = replace(game, hands=(game.hands[0], swapped), pile=(*game.pile[:-1], kept))

    def of_first_player(game, hands):
        return [move for move in rated(game, hands=hands).moves if move.player == 1]

    assert of_first_player(game, "hidden") == of_first_player(other, "hidden")
    assert of_first_player(game, "open") != of_first_player(other, "open")


def test_no_rating_depends_on_the_moves_after_it():
    game = fault("rating-changes-with-length")
    assert rated(game).moves[:4] == rated(game.after(4)).moves


def test_the_planted_mistake_leads():
    row = rows("mistakes")[12]
    document = solver.analyse(row, hindsight=False).to_json()
    review, number = document["review"], row["mistake"]
    assert document["headline"]["move"] == review["mistakes"][0] == number
    assert any(f"move {number} " in lesson for lesson in review["lessons"])
    assert [move["played"] for move in review["moves"]] == row["game"]["moves"]
    assert review["moves"][number - 1]["grade"] == "blunder"
    for move in review["moves"]:
        assert 0 <= move["chance_played"] <= move["chance_best"] <= 1
        assert -0.001 <= move["chance_played"] + move["luck"] <= 1.001


def test_to_discard_a_goal_card_is_never_called_natural():
    game = fault("goal-card-discarded")
    number, seat = len(game.moves), game.after(len(game.moves) - 1).position.mover
    move, seen = RatedMove(number, seat + 1, game.moves[-1]), views(game, Hands.HIDDEN, seat)
    last = _Trial(move, *seen[-2:], Skill.ORDINARY, Budget(None)).rated()
    assert (last.grade, last.natural) == ("blunder", False)


def test_the_fall_into_a_forced_hole_is_put_down_to_the_hand():
    document = solver.analyse(fault("forced-into-a-hole"), hindsight=False).to_json()
    worst = max(document["review"]["falls"], key=lambda fall: fall["before"] - fall["after"])
    assert (worst["cause"], worst["move"]) == ("hand", 7)
    assert "luck" not in document["headline"]["text"] and "forced" in document["headline"]["text"]


def test_a_free_game_is_reviewed_with_open_hands():
    document = solver.analyse(fault("forced-to-close"), hindsight=False).to_json()
    assert (document["review"]["hands"], document["headline"]["move"]) == ("open", 14)
    assert [move["forced"] for move in document["review"]["moves"][-2:]] == [False, True]


def test_our_own_hints_are_never_graded_down(monkeypatch):
    monkeypatch.setattr("solver.review.hints.PLAYOUTS", 1)  # they give only the chance
    game = fault("face-down")
    for _ in range(6):
        game = game.play(solver.hint(game, budget=Budget()).move)
    assert not rated(game).graded_down


def test_a_risk_that_the_expert_takes_is_no_mistake():
    """Ordinary players would not follow this move up."""
    game = solver.autoplay(solver.deal(8, players=2, mode="escape"), skill="expert", moves=22)
    before, after = views(game, Hands.HIDDEN, seat := game.after(21).position.mover)[-2:]
    last = _Trial(RatedMove(22, seat + 1, game.moves[-1]), before, after, Skill.ORDINARY, Budget()).rated()
    assert (last.grade, last.best) == ("fine", last.played) and last.risk > 0.05


def test_luck_is_what_the_draw_did():
    """One tunnel is open, the hand is bad, and one of the two cards that may be drawn closes it."""
    table = ["N-N 1,-1 W", "N-N 0,1 E"]
    for pile, luck in ((["W-x", "NS-NS"], 0.5), (["NS-NS", "W-x"], -0.5)):
        (move,) = rated({"table": table, "hands": [["W-E"] * 3], "pile": pile, "moves": ["W-E 2,0 E"]}).moves
        assert move.chance == pytest.approx(0.5, abs=0.1)
        assert move.luck == pytest.approx(luck, abs=0.1)


@pytest.mark.parametrize(
    ("lead", "surely", "grade"),
    [
        (0.2, 0.17, "blunder"),
        (0.12, 0.09, "mistake"),
        (0.06, 0.04, "inaccuracy"),
        (0.03, 0.02, "fine"),
        (0.2, 0, "fine"),
    ],
)
def test_only_a_clear_gap_is_graded_down(lead, surely, grade):
    assert RatedMove(1, 1, parse_move("W-x 2,0 E"), chance=0.5, rival=Rival(Pass(), lead, surely)).grade == grade


def test_by_default_the_ratings_finish_however_slow_the_machine(monkeypatch):
    clock = iter(range(0, 10**9, 60))
    monkeypatch.setattr("solver.engines.budget.time", type("Clock", (), {"monotonic": clock.__next__}))
    review = solver.analyse(HOLE).to_json()["review"]
    assert not review["cut_short"] and review["mistakes"][0] == 4


def test_under_a_limit_a_move_that_is_not_rated_has_no_grade():
    stop = Event()
    stop.set()
    for budget in (Budget(positions=500_000), Budget(stop=stop)):
        document = solver.analyse(fault("long-lost-game"), budget=budget).to_json()
        last = document["review"]["moves"][-1]
        assert document["review"]["cut_short"] and (last["chance_played"], last["grade"]) == (None, None)
        assert "No move was" not in document["headline"]["text"]


def test_fair_rates_a_game_whose_pile_was_shown():
    game, calls = fault("lost-at-the-limit"), []
    assert "review" not in solver.analyse(game).to_json()
    review = solver.analyse(game, fair=True, on_progress=lambda *call: calls.append(call))
    assert len(review.to_json()["review"]["moves"]) == 6 and "fair" not in review.to_json()
    assert [done for stage, done, _ in calls if stage == "rating the moves"] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("option", ["hands", "pile", "skill"])
def test_an_unknown_choice_is_refused(option):
    with pytest.raises(solver.BandidaError, match=f"{option} must be one of"):
        solver.analyse(HOLE, **{option: "expert"})
