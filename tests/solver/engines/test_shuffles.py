"""With no reshuffle_seed, what is said of a game must hold for every shuffle. A brute force tries them all."""

import random
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count, permutations
from typing import NamedTuple

import pytest

from solver import deal, load
from solver.engines.budget import Budget
from solver.engines.replay import length_of_win
from solver.engines.result import Verdict
from solver.engines.shuffles import may_shuffle_unseen, must_pass_the_shuffle
from solver.engines.solve import final_tables, solve
from solver.files.game_file import from_json
from solver.game.history import up_to_the_shuffle
from solver.game.position import Happening, Status
from solver.game.record import Game
from tests.brute_force import TooManyPositionsError, brute_force
from tests.reference import CASES
from tests.small_positions import COUNT

ONE_EXIT = ["N-N 0,1 E", "N-N 1,-1 W"]
MISFIT = "x-x"
LARGEST_SHUFFLE = 4


class Case(NamedTuple):
    game: Game
    sure: int | None  # the shortest win that does not pass the shuffle
    luckiest: int | None  # the shortest under any shuffle
    reaches: bool  # some line passes it


def new_pile(position):
    return next(event.cards for event in position.events if event.what is Happening.SHUFFLED)


def every_shuffle(position, move):
    """The position after a move that shuffles, for each order of the new pile."""
    if len(cards := new_pile(position.play(move))) > LARGEST_SHUFFLE:
        raise TooManyPositionsError
    missing = set(permutations(cards))
    for seed in count():
        after = replace(position, reshuffle_seed=seed).play(move)
        if new_pile(after) in missing:
            missing.remove(new_pile(after))
            yield after
        if not missing:
            return


def judged(game):
    shuffling = []

    def before_the_shuffle(position, move):
        return bool(position.surely(move) or shuffling.append((position, move)))

    sure = brute_force(game.position, allowed=before_the_shuffle, most_positions=150).shortest
    if len(shuffling) > 12:
        raise TooManyPositionsError
    lucky = [brute_force(after, most_positions=150).shortest for step in shuffling for after in every_shuffle(*step)]
    return Case(game, sure, min(filter(None, [sure, *lucky]), default=None), bool(shuffling))


def small_game(dice):
    """One tunnel is open, and alarm5 lies near the top of a short pile."""

    def cards(number):
        return dice.choices(["W-x", "W-E", "W-E", MISFIT], k=number)

    hands = [cards(dice.randint(2, 3)) for _ in range(dice.randint(1, 2))]
    below = cards(dice.randint(4, 7))
    place = dice.choice([below, below, below, hands[0]])
    place.insert(dice.randint(0, len(place)), dice.choice(["W-x:ladder", "W-E:ladder", f"{MISFIT}:ladder"]))
    pile = [*cards(dice.randint(0, 2)), f"{dice.choice(['W-E', MISFIT])}:alarm5", *below]
    rules = {"play_out_hands": dice.random() < 0.5}
    keys = {"mode": dice.choice(["catch", "escape"]), "max_cards": dice.randint(2, 4), "rules": rules}
    return from_json({"hands": hands, "pile": pile, "table": ONE_EXIT} | keys)


@cache
def cases():
    """As many of each kind: with a sure win, a lucky one or none, and with no line that reaches the shuffle."""
    dice, kinds, wanted = random.Random(18), defaultdict(list), COUNT // 15
    while len(kinds) < 4 or min(map(len, kinds.values())) < wanted:
        with suppress(TooManyPositionsError):
            if (game := small_game(dice)).position.status is Status.PLAYING:
                case = judged(game)
                kinds[case.reaches and (bool(case.sure), bool(case.luckiest))].append(case)
    return [case for kind in kinds.values() for case in kind[:wanted]]


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_a_sure_win_is_not_called_shortest_if_a_lucky_shuffle_beats_it(engine):
    """Three dead ends win with no draw. The ladder closes two tunnels at once, but lies behind the shuffle."""
    pile = [f"{MISFIT}:alarm5", "N-N:ladder", *[MISFIT] * 7]
    hand = ["W-x:dynamite", "W-x:dynamite", "W-x"]
    game = from_json({"mode": "catch", "hands": [hand], "pile": pile, "table": ["N-N 0,1 E"], "max_cards": 3})
    result = solve(game, shortest=True, engine=engine, time_limit=None)
    assert (result.cards, result.shortest, result.at_least) == (3, False, 2)
    assert min(solve(replace(game, reshuffle_seed=seed), shortest=True).cards for seed in range(6)) == 2


@pytest.mark.parametrize("asked", [{"engine": "search"}, {"engine": "cpsat"}, {"cross_check": True}], ids=str)
def test_verdict_and_bounds_hold_for_every_shuffle(asked):
    for game, sure, luckiest, reaches in cases()[:: 6 if "cross_check" in asked else 1]:
        result = solve(game, shortest=True, time_limit=None, **asked)
        assert result.cards == sure, game.to_json()
        assert luckiest is None or (result.verdict is not Verdict.UNSOLVABLE and result.at_least <= luckiest)
        assert not result.shortest or sure == luckiest
        if sure == luckiest and not (reaches and asked.get("engine") == "search"):  # CP-SAT sees past the shuffle
            assert result.settled, game.to_json()
        assert bool(result.shuffle) == (result.verdict is Verdict.UNKNOWN), game.to_json()
        if result.shuffle:
            *first, last = result.shuffle.opening
            assert game.play(*first).position.surely(last) is None
            assert luckiest or not result.shuffle.won


def test_the_short_cuts_and_the_final_tables():
    for game, sure, _, reaches in cases():
        may_shuffle = may_shuffle_unseen(game.position)
        assert may_shuffle or not reaches
        assert not (may_shuffle and must_pass_the_shuffle(game.position) and sure)
    for game, sure, luckiest, _ in cases():
        wins, complete = final_tables(game.position, cap=99, budget=Budget())
        assert min((length_of_win(game.position, win) for win in wins), default=None) == sure
        assert not complete or sure == luckiest


def test_each_move_and_doing_without():
    for game, *_ in cases()[::4]:
        for each in solve(game, each_move=True, without="exchange", engine="search", time_limit=None).each_move:
            assert each.verdict is not Verdict.SOLVABLE or length_of_win(game.position, each.solution)
        for each in solve(game, each_move=True, engine="search", time_limit=None).each_move:
            if each.verdict is Verdict.UNSOLVABLE and judged(game).luckiest:
                assert not judged(game.play(each.move)).luckiest


def test_the_file_to_go_on_with_plays_as_the_real_cards_do():
    tried = 0
    for game, *_ in cases():
        if shuffle := solve(game, engine="search", time_limit=None).shuffle:
            *first, last = shuffle.opening
            file = up_to_the_shuffle(game, shuffle.opening).to_json()
            for real in every_shuffle(game.play(*first).position, last):
                typed = from_json(file | {"pile": [*file["pile"], *map(str, new_pile(real))]})
                found, truth = solve(typed, shortest=True, engine="search"), brute_force(real)
                assert (found.cards, found.settled) == (truth.shortest, True), typed.to_json()
                tried += 1
    assert tried > 20


@pytest.mark.parametrize("engine", ["auto", "search", "cpsat"])
@pytest.mark.parametrize("name", ["shuffle-solvable", "shuffle-unsolvable"])
def test_the_games_that_were_judged_by_an_invented_shuffle(name, engine):
    found = solve(load(CASES / "faults" / f"{name}.json"), engine=engine, time_limit=None).to_json()
    assert (found["verdict"], "solution" in found) == ("unknown", False)
    assert found["shuffle"]["tried"] >= found["shuffle"]["won"] > 0
    assert found["engine"] == "search of sampled shuffles"


def test_a_typed_deal_is_won_unless_a_goal_card_lies_behind_the_shuffle():
    for seed in range(12):
        position = replace(deal(seed, mode="lovers", players=2).position, reshuffle_seed=None)
        behind = may_shuffle_unseen(position) and must_pass_the_shuffle(position)
        assert solve(position, time_limit=None).verdict is (Verdict.UNKNOWN if behind else Verdict.SOLVABLE)
