"""What the server keeps, and that all that earlier releases kept opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from puzzlegen.server.store import Store
from solver.files.game_file import from_json, loads
from solver.game.errors import BandidaError
from tests.puzzlegen.server.serving import client_of

RELEASES = Path(__file__).parents[2] / "release"


def test_a_change_is_made_once_and_only_on_the_revision_that_it_was_meant_for(tmp_path):
    store = Store(tmp_path)
    assert store.write("box", "", "a", 1) == (1, "a", False, False)
    for _ in range(2):  # as when the answer is lost
        assert store.write("box", "a", "b", 2) == (2, "b", True, False)
    assert store.write("box", "a", "c", 3).value == store.step("box", "a", "c", back=True).value == 2
    assert store.step("box", "b", "c", back=True) == (1, "c", False, True)
    assert store.step("box", "c", "d", back=True) == (1, "d", False, True)
    assert Store(tmp_path).write("box", "d", "e", 4) == (4, "e", True, False)
    assert store.write("box", "e", "f", 5, versions=1) == (5, "f", False, False)


def test_a_store_that_cannot_be_used_is_named_and_left_alone(tmp_path):
    path = Store(tmp_path).path
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(BandidaError, match="a newer bandida"):
        Store(tmp_path)
    path.write_text("my notes, which are no database")
    for folder in (tmp_path, path):
        with pytest.raises(BandidaError, match=r"cannot use .*bandida\.sqlite"):
            Store(folder)
    assert path.read_text() == "my notes, which are no database"


def held(release):
    """A browser's storage as the page sends it, and the files that the release itself saved from it."""
    sample = json.loads((RELEASES / release / "play-storage.json").read_text())
    return {key.removeprefix("bandida/"): json.loads(text) for key, text in sample["storage"].items()}, sample["saved"]


def game_at(client, address):
    kind, key = address.split("/")
    if kind == "record":
        view = client.post("/api/record/view", json={"record": stored(client, address)}).json
        return loads(view["file"])
    progress = stored(client, f"progress/{key}")
    return from_json(client.get(f"/games/{address}.json").json | {"moves": progress["saved"]["moves"]})


def stored(client, key, **change):
    return client.post(f"/api/stored/{key}", json=change).json["value"]


def listed(client):
    return [game["address"] for game in client.post("/api/own", json={}).json["games"]]


def meaning(game):
    return (game.mode, game.hands, game.pile, game.table, game.moves, game.rest_unknown)


def test_what_release_1_1_left_in_a_browser_is_taken_over_whole_and_once(tmp_path):
    client, (storage, files) = client_of(tmp_path), held("1.1")
    for _ in range(2):
        assert client.post("/api/take-over", json=storage).json == {"unread": 0}
    assert stored(client, "box") == files.pop("box")["cards"]
    games = [game_at(client, address) for address in listed(client)]
    assert sorted(map(meaning, games), key=str) == sorted(map(meaning, map(from_json, files.values())), key=str)
    records = [stored(client, address) for address in listed(client) if address.startswith("record/")]
    assert ["N-N", "S-x", "N-x", "NS-E:alarm5", "NS-x"] in [record["pile"] for record in records]
    assert not any(game.reshuffle_seed == 0 for game in games)


def test_what_release_1_0_left_opens_with_its_steps_to_undo_and_its_free_game_at_its_address(tmp_path):
    client, (storage, files) = client_of(tmp_path), held("1.0")
    assert client.post("/api/take-over", json=storage | {"dealt/x": {"hands": 7}}).json == {"unread": 1}
    assert stored(client, "box") == files["own deck"]["rest_unknown"]
    free = client.post("/api/open", json={"address": "free/7/escape/2/5/bandida"}).json["address"]
    addresses = listed(client)
    assert addresses[0] == free
    for address, name in zip(addresses, ["free", "file", "remembered"], strict=True):
        assert meaning(game_at(client, address)) == meaning(from_json(files[name]))
    for revision in "ab":
        base = client.post(f"/api/stored/{addresses[-1]}", json={}).json["revision"]
        stored(client, addresses[-1], base=base, revision=revision, way="undo")
    assert meaning(game_at(client, addresses[-1])) == meaning(from_json(files["own deck"]))


def test_the_box_of_a_second_browser_neither_replaces_the_first_nor_is_lost(tmp_path):
    client, (storage, files) = client_of(tmp_path), held("1.1")
    stored(client, "box", base="", revision="a", value={"W-x": 9})
    client.post("/api/take-over", json={"recorder": storage["recorder"]})
    assert stored(client, "box") == {"W-x": 9}
    assert stored(client, listed(client)[-1])["deck"] == files["box"]["cards"]


def test_the_database_of_release_1_2_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "bandida.sqlite")) as database:
        database.executescript((RELEASES / "1.2/database.sql").read_text())
    client, (_, files) = client_of(tmp_path), held("1.1")
    assert stored(client, "box") == files.pop("box")["cards"]
    games = [meaning(game_at(client, address)) for address in listed(client)]
    assert sorted(games, key=str) == sorted(map(meaning, map(from_json, files.values())), key=str)
