import json
import re

import pytest

from puzzlegen.cli.commands import solve as command
from solver import Result, Verdict, deal, load, loads
from solver.files.game_file import from_json
from solver.game.position import Happening, Status
from tests.reference import CASES, rows

ONE_EXIT = ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S"]
WINNABLE = {"hands": [["W-E"], ["W-x"]], "pile": ["W-E"] * 9, "table": ONE_EXIT}
NO_LADDER = WINNABLE | {"mode": "escape"}
# 1,1 needs mouths to the north and to the west, and no card left has such a half.
DEAD_CELL = {"hands": [["W-x"] * 3], "pile": ["W-x"] * 9, "table": ["NW-x 0,1 S"]}
HARD = deal(2, mode="lovers")
PATIENT = ("--time-limit", 300)


@pytest.mark.parametrize("mode", ["catch", "escape", "lovers"])
def test_a_seeds_deal_is_won(bandida, mode):
    outcome = bandida("solve", "--seed", 1, "--mode", mode, "--players", 2, "--json", *PATIENT)
    end = deal(1, mode=mode, players=2).play(*outcome.document["solution"]).position
    assert (outcome.status, end.status, end.placed) == (0, Status.WON, outcome.document["cards"])


def test_the_text_gives_the_verdict_the_moves_that_follow_and_the_table(bandida, saved):
    status, out, _ = bandida("solve", saved(WINNABLE | {"moves": ["W-E 2,0 E"]}), "--shortest", *PATIENT)
    verdict, moves, table = out.split("\n\n")
    assert (status, verdict.splitlines()[0]) == (0, "Solvable in 2 cards, and no win is shorter.")
    assert verdict.splitlines()[1] == "Mode catch, 2 players, start card with 5 exits."
    assert moves.split()[3:] == ["2", "2", "2", "W-x", "4,0", "E"]
    assert "start" in table
    assert "open tunnel" not in table


def test_the_cause_of_a_loss_is_marked(bandida, saved, tmp_path):
    status, out, _ = bandida("solve", saved(DEAD_CELL), "-o", tmp_path / "lost.svg", *PATIENT)
    assert (status, out.count("[X]")) == (1, 2)  # on the cell, and in the key
    assert "1,1" in out.splitlines()[0]
    assert "Unsolvable" in (tmp_path / "lost.svg").read_text()


def test_a_goal_card_that_is_nowhere_is_the_reason(bandida, saved):
    outcome = bandida("solve", saved(NO_LADDER), "--json", *PATIENT)
    assert (outcome.status, outcome.document["verdict"]) == (1, "unsolvable")
    assert "ladder" in outcome.document["reason"]


@pytest.mark.parametrize(
    "flags", [["--engine", "search", "--memory", "0.5G"], ["--engine", "cpsat"], ["--cross-check"]]
)
def test_each_engine(bandida, saved, flags):
    found = bandida("solve", saved(WINNABLE), "--json", "--shortest", *flags, *PATIENT).document
    assert (found["cards"], found["shortest"], found["at_least"]) == (2, True, 2)


def test_engines_that_disagree_fail_loudly(bandida, saved, monkeypatch):
    from solver import Result, Verdict

    monkeypatch.setattr(
        "solver.engines.cpsat.decide", lambda *_, **__: Result(verdict=Verdict.UNSOLVABLE, engine="cpsat")
    )
    status, _, err = bandida("solve", saved(WINNABLE), "--cross-check", *PATIENT)
    assert (status, "disagree" in err) == (4, True)


def test_a_file_is_checked_against_the_box(bandida, saved):
    status, _, err = bandida("solve", saved(WINNABLE), "--deck", "bandida")
    assert (status, "the game holds" in err) == (2, True)
    assert bandida("solve", saved(deal(1)), "--deck", "bandida", *PATIENT).status == 0


def test_a_closed_table_is_won_or_its_missing_goal_card_is_named(bandida, saved):
    closed = load(CASES / "faults" / "closed-table.json").to_json()
    assert bandida("check", saved(closed)).out.startswith("Won")
    assert bandida("solve", saved(closed)).out.startswith("Solvable: the game is already won")
    for name in ("check", "solve"):
        assert "without the bandido card" in bandida(name, saved(closed | {"mode": "lovers"})).out


def test_the_page_steps_through_the_win(bandida, saved, tmp_path):
    assert bandida("solve", saved(WINNABLE), "--shortest", "--html", tmp_path / "win.html", *PATIENT).status == 0
    page = (tmp_path / "win.html").read_text(encoding="utf-8")
    assert "Solvable in 2 cards" in page
    data = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])
    assert len(data["lines"][0]["steps"]) == 3


def test_a_game_that_hangs_on_the_shuffle_goes_on_from_the_printed_file(bandida, saved):
    path = CASES / "faults" / "shuffle-solvable.json"
    status, out, _ = bandida("solve", path, *PATIENT)
    assert (status, "sampled shuffles" in " ".join(out.split())) == (3, True)
    file = json.loads(out[out.index("{") :])
    *_, shuffle = (
        event for event in load(path).play(*file["moves"]).position.events if event.what is Happening.SHUFFLED
    )
    file["pile"] += sorted(map(str, shuffle.cards))
    assert bandida("solve", saved(file), *PATIENT).status == 0


def test_no_time_gives_unknown(bandida, saved):
    status, out, _ = bandida("solve", saved(HARD), "--time-limit", 0)
    assert (status, out.split(":")[0]) == (3, "Unknown")


def test_a_batch_on_two_workers_keeps_its_order_and_exits_with_its_worst(bandida, saved):
    cases = rows("verdicts")[:12]
    outcome = bandida("solve", saved(*cases), "--json", "--shortest", "--jobs", 2, *PATIENT)
    assert [each.get("cards") for each in outcome.documents] == [case.get("shortest") for case in cases]
    assert outcome.status == 1
    assert bandida("solve", saved(NO_LADDER, {}, WINNABLE), "--jobs", 1, *PATIENT).status == 2


@pytest.mark.parametrize(("x", "y", "way", "laid"), [(2, 0, "E", 0), (0, -1, "N", 0), (-1, 0, "W", 140)])
def test_a_straight_tunnel_of_150_cards(bandida, saved, x, y, way, laid):
    caps = [place for place in [*ONE_EXIT, "W-x 2,0 E", "W-x -1,0 W"] if place != f"W-x {x},{y} {way}"]
    dx, dy = {"E": (2, 0), "W": (-2, 0), "N": (0, -2), "S": (0, 2)}[way]
    tunnel = [f"W-E {x + dx * step},{y + dy * step} {way}" for step in range(laid)]
    game = {"start": 6, "hands": [["W-E"]], "pile": [*["W-E"] * (149 - laid), "W-x", "W-E"], "table": caps + tunnel}
    found = bandida("solve", saved(game), "--json", *PATIENT).document
    won = from_json(game).play(*found["solution"])
    assert won.position.status is Status.WON
    assert len(won.position.table.cards) > 150
    assert bandida("show", saved(won)).status == 0


def test_two_decks_shuffled_together(bandida, saved):
    deck = {name: 2 * count for name, count in bandida("cards", "--json").document["cards"].items()}
    game = loads(bandida("deal", "--seed", 1, "--deck", saved(deck)).out)
    found = bandida("solve", saved(game), "--json", *PATIENT).document
    assert (len(game.pile), game.play(*found["solution"]).position.status) == (135, Status.WON)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a FILE or --seed"),
        (["a.json", "--seed", 1], "either a FILE or --seed"),
        (["a.json", "--mode", "escape"], "--mode goes with --seed"),
        (["a.json", "b.json", "-o", "x.svg"], "one game"),
        (["a.json", "--rule", "play_out_hands"], "--rule goes with --seed"),
        (["--seed", 1, "--without", "ladder"], "hold-the-ladder"),
        (["--seed", 1, "--time-limit", "nan"], "--time-limit"),
        (["--seed", 1, "--memory", "lots"], "not a size"),
    ],
)
def test_bad_usage(bandida, arguments, message):
    status, out, err = bandida("solve", *arguments)
    assert (status, out, message in err) == (2, "", True)


def test_the_verdict_says_what_it_did_without(bandida, saved):
    game = saved(rows("questions")[1])
    status, out, _ = bandida("solve", game, "--without", "exchange", "--without", "loop", *PATIENT)
    assert (status, out.startswith("Unsolvable without an exchange or a loop: ")) == (1, True)
    assert bandida("solve", game, "--without", "map", "--json", *PATIENT).document["without"] == ["map"]


def test_each_move_as_a_table_and_on_the_picture(bandida, saved, tmp_path):
    status, out, _ = bandida("solve", saved(rows("questions")[0]), "--each-move", "-o", tmp_path / "x.svg", *PATIENT)
    table = [row.split()[1:3] for row in out.split("\n\n")[1].splitlines()[1:]]
    assert (status, table) == (0, [["solvable", cards] for cards in "334455"])
    assert (tmp_path / "x.svg").read_text().count('class="move"') == 5  # two of the six lie on the same cells


def test_a_seed_is_dealt_with_its_house_rules(bandida, monkeypatch):
    asked = []
    monkeypatch.setattr(command, "solve", lambda game, **_: asked.append(game) or Result(verdict=Verdict.UNKNOWN))
    bandida("solve", "--seed", 1, "--rule", "exchange_whole_hand")
    assert asked == [deal(1, rule=["exchange_whole_hand"])]


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_first_win_is_told_before_the_shortest_is_known(bandida, jobs):
    outcome = bandida("solve", "--seed", 1, "--shortest", "--json", "--jobs", jobs, *PATIENT)
    assert outcome.document["shortest"]
    assert outcome.err.startswith("Solvable in ")


@pytest.mark.parametrize("name", ["check", "solve"])
def test_a_file_with_a_table_is_called_a_position(bandida, name):
    out = bandida(name, CASES / "faults" / "final-table-only.json").out
    assert ("This is a position" in out, "deal" in out, "need a card each" in out) == (True, False, True)
