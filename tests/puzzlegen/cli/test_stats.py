"""stats and autoplay."""

import json
import random

import pytest

from puzzlegen.batch.stats import Statistics, stats
from puzzlegen.batch.survey import Difference, Outcome, Survey
from solver import deal
from solver.files.game_file import from_json
from solver.players.autoplay import autoplay
from solver.players.intervals import wilson

WON, LOST, UNKNOWN = Outcome("won", 5, False), Outcome("lost", None, False), Outcome("unknown", None, False)
SMALL = ("--deck", "bandido-mini", "--jobs", 1)


def test_stats_counts_what_solve_finds(bandida):
    command = ("stats", "--count", 12, "--seed", 3, "--deck", "bandido", "--jobs", 1)
    document = bandida(*command, "--json").document
    assert (document["solvable"], sum(document["lengths"].values())) == (12, 12)
    assert document["interval"] == [pytest.approx(0.7575, abs=1e-4), 1]
    assert "Between 75.8% and 100.0%" in bandida(*command).out


def test_the_interval_counts_unknown_both_ways():
    tally = Statistics(survey=None, seed=1)
    tally.add([Outcome("solvable", 5, True)] * 80 + [UNKNOWN] * 15 + [Outcome("unsolvable", None, False)] * 5)
    assert tally.interval == (wilson(80, 100)[0], wilson(95, 100)[1]) == pytest.approx((0.7112, 0.9785), abs=1e-4)


def test_stats_counts_what_autoplay_wins(bandida, saved):
    games = [deal(seed, mode="lovers", players=2, deck="bandido-mini", rule="play_out_hands") for seed in range(1, 13)]
    how = ("--skill", "ordinary", "--hands", "open")
    lines = bandida("autoplay", saved(*games), *how, "--jobs", 1).out.splitlines()
    won = [from_json(json.loads(line)).position.status for line in lines].count("won")
    command = ("stats", "--count", 12, "--mode", "lovers", "--players", 2, "--rule", "play-out-hands", *how, *SMALL)
    document = bandida(*command, "--json").document
    assert 0 < won < 12 and (document["won"], document["lost"]) == (won, 12 - won)
    assert document["interval"] == list(wilson(won, 12)) and document["rules"]["play_out_hands"]
    assert f"Ordinary play with open hands wins {won / 12:.1%}" in bandida(*command).out


def test_autoplay_keeps_the_file_and_adds_moves(bandida, saved):
    game = deal(1, players=2)
    document = bandida("autoplay", saved(game.to_json() | {"note": "ours"}), "--skill", "greedy", "--moves", 3).document
    assert document == autoplay(game, skill="greedy", moves=3).to_json() | {"note": "ours"}
    assert len(document["moves"]) == 3


def test_two_set_ups_are_played_on_the_same_seeds(bandida):
    command = ("stats", "--count", 14, "--skill", "good", *SMALL, "--versus", "skill=random", "--versus", "start=6")
    document = bandida(*command, "--json").document
    second = stats(14, skill="random", start=6, deck="bandido-mini")
    assert document["versus"] == second.to_json()
    assert document["difference"]["estimate"] == (second.won - document["won"]) / 14
    assert "The second is harder" in bandida(*command).out
    assert repr(second) == f"<Statistics: {second.won} of 14 deals won>"


def test_the_interval_of_a_difference_covers_the_truth():
    dice, covered = random.Random(1), 0
    for _ in range(400):
        pairs = dice.choices([(WON, WON), (LOST, WON), (WON, LOST), (LOST, LOST)], [50, 15, 5, 30], k=100)
        difference = Difference()
        difference.add(*zip(*pairs, strict=True))
        covered += difference.interval[0] <= 0.1 <= difference.interval[1]
    assert 0.92 < covered / 400 < 0.98


def test_an_undecided_deal_proves_no_difference():
    difference = Difference()
    difference.add([UNKNOWN] * 50, [WON] * 50)
    assert difference.interval[0] < 0 < difference.interval[1]


@pytest.mark.parametrize("how", [("--positions", 20_000), ("--skill", "greedy", "--versus", "players=2")], ids=str)
def test_stats_goes_on_where_it_stopped(bandida, tmp_path, monkeypatch, how):
    command = ("stats", "--count", 15, *how, *SMALL, "--json")
    whole, play, asked = bandida(*command).document, Survey.outcomes, []

    def interrupted_once(survey, seeds):
        if survey.players == 1:
            asked.append(seeds)
        if len(asked) == 2:
            raise KeyboardInterrupt
        return play(survey, seeds)

    monkeypatch.setattr(Survey, "outcomes", interrupted_once)
    assert bandida(*command, "--out", tmp_path / "stats.json").status == 130
    assert bandida(*command, "--out", tmp_path / "stats.json").document == whole
    assert asked == [range(1, 11), range(11, 16), range(11, 16)]
    assert [json.loads(path.read_text()) for path in tmp_path.iterdir()] == [whole]


def test_a_second_writer_is_refused(bandida, tmp_path):
    out, second = tmp_path / "stats.json", []
    command = ("stats", "--count", 1, "--skill", "greedy", *SMALL, "--out", out)
    first = stats(
        1, skill="greedy", deck="bandido-mini", out=out, on_progress=lambda _: second.append(bandida(*command))
    )
    assert {each.status for each in second} == {2}
    assert json.loads(out.read_text()) == first.to_json()


def test_an_endless_time_limit_is_still_json(bandida, tmp_path):
    result = bandida("stats", "--count", 1, "--time-limit", "inf", "--json", "--out", tmp_path / "stats.json")
    assert "Infinity" not in result.out + (tmp_path / "stats.json").read_text()
    assert result.document["time_limit"] is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--hands", "open"), "hands needs a skill"),
        (("--skill", "good", "--shortest"), "do not go with a skill"),
        (("--versus", "colour=red"), "is not NAME=VALUE"),
        (("--versus", "start=7"), "versus: start must be"),
        (("--versus", "rule=none"), "the same as the first"),
        (("--versus", "start=5", "--versus", "start=6"), "given twice"),
        (("--seed", 2**64 - 1), "past the last seed"),
    ],
)
def test_bad_set_ups_are_refused(bandida, arguments, cause):
    result = bandida("stats", "--count", 2, *arguments)
    assert result.status == 2 and cause in result.err
