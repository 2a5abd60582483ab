"""What every command that takes a batch has in common."""

import json

import pytest

from puzzlegen.batch.journal import Journal
from puzzlegen.cli.output import print_json
from solver import deal


def test_each_result_carries_its_games_id(bandida, saved):
    game = deal(1).to_json()
    path = saved(game | {"id": "own"}, {"id": 7, "game": game}, game, {"id": "broken", "game": {}})
    assert [each.get("id") for each in bandida("check", path, "--json", "--jobs", 1).documents] == [
        "own",
        7,
        None,
        "broken",
    ]
    assert 'line 1, id "own"\n' in bandida("check", path, "--jobs", 1).out


def test_a_second_run_on_one_output_is_refused_and_spoils_nothing(bandida, saved, tmp_path):
    out = tmp_path / "results.jsonl"
    with Journal.of_output(out, "first") as first:
        first.append("done")
        status, _, err = bandida("check", saved(deal(1)), "--out", out, "--force")
        assert (status, "another run is writing" in err) == (2, True)
        assert (list(first), out.exists()) == (["done"], False)


@pytest.mark.parametrize("seeds", [[1, 5, 3, 4], [1], [9, 1, 2]], ids=str)
def test_force_goes_on_after_the_input_has_changed(bandida, saved, tmp_path, monkeypatch, seeds):
    def killed(*_, **__):
        raise KeyboardInterrupt

    out = tmp_path / "results.jsonl"
    command = ("check", saved(*map(deal, [1, 2, 3]), name="games.jsonl"), "--jobs", 1)
    with monkeypatch.context() as patch:
        patch.setattr("puzzlegen.cli.batch.atomic_file", killed)
        assert bandida(*command, "--out", out).status == 130
    saved(*map(deal, seeds), name="games.jsonl")
    assert "add --force" in bandida(*command, "--out", out).err
    assert bandida(*command, "--out", out, "--force").status == 0
    assert out.read_text() == bandida(*command, "--json").out


def test_infinity_is_never_printed(capsys):
    print_json({"limit": float("inf"), "deep": [float("nan"), "Infinity"]})
    assert json.loads(capsys.readouterr().out) == {"limit": None, "deep": [None, "Infinity"]}


def test_an_output_with_no_name_is_refused_before_the_work(bandida, saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in (["check", saved(deal(1))], ["stats", "--count", 1]):
        assert bandida(*command, "--out", "") == (2, "", "Error: the name of the file to write is empty\n")


def test_a_dash_is_standard_output_and_never_a_file(bandida, saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = saved(deal(1))
    assert bandida("check", game, "--out", "-") == bandida("check", game, "--json")
    assert bandida("stats", "--count", 1, "--jobs", 1, "--out", "-").document["count"] == 1
    status, _, err = bandida("solve", game, "--html", "-")
    assert (status, "name a file" in err, (tmp_path / "-").exists()) == (2, True, False)


def test_prepare_names_a_cache_that_cannot_be_written(bandida, monkeypatch):
    monkeypatch.setattr("solver.jit.cache.folder", lambda: None)
    status, _, err = bandida("prepare")
    assert (status, err.startswith("Error: no folder for the compiled code")) == (4, True)
