"""The routes and their guards, on an app and a server that the tests set up themselves."""

import datetime
import http.client
import json
import os
import signal
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from puzzlegen.generator import daily
from puzzlegen.server import listen as server
from puzzlegen.server import questions
from puzzlegen.server.guards import LARGEST_BODY
from solver.engines.budget import Budget
from solver.engines.solve import solve
from solver.files.deals import deal
from solver.files.game_file import from_json, load, loads
from tests.command_line import PATIENCE
from tests.puzzlegen.server.serving import client_of, playing


def about(game):
    return {"text": json.dumps(game if isinstance(game, dict) else game.to_json())}


@pytest.fixture
def client(monkeypatch, tmp_path):
    monkeypatch.setattr(daily, "today", lambda: datetime.date(2026, 12, 30))
    return client_of(tmp_path / "data")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Host": "localhost.elsewhere.invalid"},
        {"Host": "localhost:80@elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.post("/api/open", json=about(deal(1)), headers={"Origin": "http://localhost"}).status_code == 200
    assert client.post("/api/open", json=about(deal(1)), headers=headers).status_code == 403
    assert client.get("/", headers=headers).status_code == 403


@pytest.mark.parametrize("path", ["/../app.py", "/%2e%2e/app.py", "/..%5capp.py", "/app.py", "/recorder/../../app.py"])
def test_no_file_outside_the_assets_is_served(client, path):
    with client.get("/host/main.js") as asset:
        assert asset.mimetype == "text/javascript"
    assert client.get(path).status_code == 404


def test_neither_an_address_nor_a_request_can_name_a_deck_file(client, tmp_path, monkeypatch):
    (tmp_path / "mine").write_text(json.dumps({"W-x": 9}))
    monkeypatch.chdir(tmp_path)
    assert "must be one of" in client.get("/games/free/1/catch/1/5/mine.json").json["error"]
    choices = {"seed": "1", "mode": "catch", "players": "1", "start": "5"}
    assert client.post("/api/deal", json=choices | {"deck": "mine"}).status_code == 400
    assert client.post("/api/deal", json=choices | {"deck": "bandido"}).status_code == 200


def test_a_large_body_is_refused(client):
    answer = client.post("/api/open", json={"text": " " * LARGEST_BODY})
    assert (answer.status_code, answer.json["error"]) == (413, "That is larger than the limit of 1 MB a game.")


@pytest.mark.parametrize(
    ("body", "message"),
    [([], "must be a JSON object"), ({"text": 1}, "must be of the type str"), ({"text": "{"}, "Not JSON")],
)
def test_a_bad_request_gets_its_reason(client, body, message):
    answer = client.post("/api/hint", json=body)
    assert answer.status_code == 400
    assert message in answer.json["error"]


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("daily/2027-01-01", "not out yet"),
        ("pack/easy/0", "a whole number from 1"),
        ("nowhere", 'no game at "nowhere"'),
        ("free/1/catch/1/5/bandida/no_such_rule", "house rule must be one of"),
    ],
)
def test_a_bad_address_gets_its_reason(client, address, message):
    assert message in client.get(f"/games/{address}.json").json["error"]


def test_a_wrong_address_in_the_browser_gets_a_page_and_stays_text(client):
    answer = client.get("/pictures/<b>.png")
    assert (answer.status_code, answer.mimetype) == (400, "text/html")
    assert "&lt;b&gt;" in answer.text
    assert client.get("/pictures/2026-12-30.png").data.startswith(b"\x89PNG")


def test_a_seed_too_large_for_javascript_survives(client):
    text = json.dumps(deal(1).to_json() | {"reshuffle_seed": 2**64 - 1})
    read = client.post("/api/text", data=text.encode("utf-16")).json["text"]
    address = client.post("/api/open", json={"text": read}).json["address"]
    assert client.get(f"/games/{address}.json").json["reshuffle_seed"] == str(2**64 - 1)


def test_a_plain_cause_needs_no_solver(client):
    hopeless = {"hands": [["W-E"]], "pile": ["W-E", "W-E"], "max_cards": 2}
    assert client.post("/api/hint", json=about(hopeless)).status_code == 429
    found = client.post("/api/cause", json=about(hopeless)).json["advice"]
    assert "need a card each" in "".join(found["why"])
    assert len(found["cells"]) > 2
    assert client.post("/api/cause", json=about(deal(1))).json["advice"] is None


def test_a_plain_cause_does_not_tell_what_alarm5_took_unseen(client):
    """Only a map mends the hole in this table. The players cannot know that the alarm has taken the last one."""
    table = ["N-N 1,-1 W", "S-E 0,2 N", "SW-x 1,2 S", "SW-x 2,0 S"]

    def cause(taken):
        game = loads(json.dumps({"hands": [["W-E"]], "pile": ["W-E:alarm5", taken, *["W-x"] * 30], "table": table}))
        for _ in ("the card", "the alarm"):
            game = game.play(game.legal_moves()[0])
        assert set(map(str, game.position.cards_left)) == {"W-x"}
        return client.post("/api/cause", json=about(game)).json["advice"]

    assert "a hole too small" in "".join(cause("W-x")["why"])
    assert cause("W-x:map") is None


def test_it_listens_on_loopback_and_says_when_the_port_is_taken(bandida):
    with server._listen(server.LOOPBACK, 0) as taken:
        host, port = taken.getsockname()
        outcome = bandida("play", "--port", port, "--no-browser")
    assert host == "127.0.0.1"
    assert (outcome.status, outcome.out) == (2, "")
    assert f"port {port} is taken" in outcome.err


def test_a_broken_file_is_named_before_anything_starts(bandida, saved):
    outcome = bandida("play", saved({"hands": [["W-y"]], "pile": []}), "--no-browser")
    assert outcome.status == 2
    assert "game.json: hand 1, card 1" in outcome.err


def test_the_command_opens_its_file_and_ends_cleanly_on_ctrl_c(saved, tmp_path):
    games = saved(deal(1).to_json() | {"id": "first"}, deal(2))
    with playing(tmp_path, games) as (url, process):
        port = urlsplit(url).port
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        connection.request("GET", "/catalogue.json")
        catalogue = json.load(connection.getresponse())
        connection.close()
        assert [game["name"] for game in catalogue["given"]] == ["first", "Game 2"]
        os.killpg(process.pid, signal.SIGINT)
        # The solver's process shares these pipes, so they close only when it has gone too.
        assert process.communicate(timeout=PATIENCE) == ("", "Interrupted.\n")
    assert process.returncode == 130
    socket.create_server(("127.0.0.1", port)).close()


def test_a_week_prints_up_to_today_and_a_bad_address_gets_a_page(client):
    week = client.get("/sheets/week/2026-12-29?answers=no").text
    assert [f"{day} December" in week for day in (27, 28, 30, 31)] == [False, True, True, False]
    for address in ("week/2027-03-15", "week/soon", "pack/nothing", "daily/2026-12-10?answers=maybe", "nothing"):
        answer = client.get(f"/sheets/{address}")
        assert (answer.status_code, answer.mimetype) == (400, "text/html")


def test_no_answer_rests_on_a_shuffle_that_nobody_has_made():
    game = load(Path(__file__).parents[2] / "cases/faults/shuffle-unsolvable.json")
    found = questions.solution(game, Budget(positions=2_000_000))
    assert (found["line"], found["answer"].split(":")[0]) == (None, "Unknown")
    assert "sampled shuffles" in found["answer"]
    assert questions.hint(game, False, Budget(positions=2_000_000))["verdict"] == "unknown"


def test_a_face_down_pile_gives_a_yes_and_nothing_more():
    game = from_json(deal(1).to_json() | {"face_down": True})
    assert questions.hint(game, False, Budget()).keys() == {"verdict", "answer"}
    assert questions.hint_without_search(game, solve(game).solution) is None
