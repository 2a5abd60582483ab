"""The routes and their guards, on an app and a server that the tests set up themselves."""

import datetime
import http.client
import json
import os
import signal
import socket
from urllib.parse import urlsplit

import pytest

from puzzlegen.generator import daily
from puzzlegen.web import server
from puzzlegen.web.app import create_app
from puzzlegen.web.guards import LARGEST_BODY
from puzzlegen.web.solver_process import BusyError
from solver.game.deals import deal
from solver.game.file import loads
from tests.command_line import PATIENCE
from tests.puzzlegen.web.serving import playing


class BusySolver:
    def ask(self, *_):
        raise BusyError("the solver is busy")


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: datetime.date(2027, 3, 10))
    return create_app(BusySolver()).test_client()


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
    assert client.post("/api/open", json={}, headers={"Origin": "http://localhost"}).status_code == 200
    assert client.post("/api/open", json={}, headers=headers).status_code == 403
    assert client.get("/", headers=headers).status_code == 403


@pytest.mark.parametrize("path", ["/static/../app.py", "/static/%2e%2e/app.py", "/static/..%5capp.py", "/app.py"])
def test_no_file_outside_the_assets_is_served(client, path):
    with client.get("/static/main.js") as asset:
        assert asset.mimetype == "text/javascript"
    assert client.get(path).status_code == 404


def test_an_address_cannot_name_a_deck_file(client, tmp_path, monkeypatch):
    (tmp_path / "deck.json").write_text(json.dumps({"W-x": 9}))
    monkeypatch.chdir(tmp_path)
    assert "must be one of" in client.post("/api/open", json={"address": "free/1/catch/1/5/deck.json"}).json["error"]


def test_a_large_body_is_refused(client):
    answer = client.post("/api/view", json={"text": " " * LARGEST_BODY})
    assert (answer.status_code, answer.json["error"]) == (413, "That is larger than the limit of 1 MB a game.")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ([], "must be a JSON object"),
        ({"moves": "pass"}, "must be of the type list"),
        ({"moves": [1]}, "must list moves as text"),
        ({"moves": ["pass"] * 5001}, "the limit is 5000"),
        ({"address": "daily/2027-03-11"}, "not out yet"),
        ({"address": "pack/easy/0"}, "a whole number from 1"),
        ({"address": "nowhere"}, 'no game at "nowhere"'),
        ({"address": "free/1/catch/1/5/bandida", "moves": ["pass"]}, "Player 1 must place a card"),
        ({"text": "{"}, "Not JSON"),
    ],
)
def test_a_bad_request_gets_its_reason(client, body, message):
    answer = client.post("/api/view", json=body)
    assert answer.status_code == 400
    assert message in answer.json["error"]


def test_moves_and_hints_along_the_solution_need_no_solver(client):
    assert client.post("/api/hint", json={"address": "free/1/catch/1/5/bandida"}).status_code == 429
    line = client.post("/api/solution", json={}).json["line"]
    assert client.post("/api/hint", json={"moves": line[:1]}).json["move"]["move"] == line[1]
    assert client.post("/api/view", json={"moves": line}).json["status"] == "won"


def test_the_solution_is_sent_only_on_request(client):
    assert "solution" not in client.post("/api/open", json={}).text
    assert "solution" not in loads(client.post("/api/save", json={}).json["file"]).extra


def test_a_seed_too_large_for_javascript_survives(client):
    text = json.dumps(deal(1).to_json() | {"reshuffle_seed": 2**64 - 1})
    read = client.post("/api/text", data=text.encode("utf-16")).json["text"]
    assert loads(client.post("/api/save", json={"text": read}).json["file"]).reshuffle_seed == 2**64 - 1


def test_a_pack_and_a_day_have_a_sheet(client):
    assert client.get("/sheets/daily/2027-03-10").text.count('class="puzzle"') == 1
    assert client.get("/sheets/pack/tutorial").text.count('class="puzzle"') > 1
    assert client.get("/sheets/free/1/catch/1/5/bandida").status_code == 404


def test_it_listens_on_loopback_and_says_when_the_port_is_taken(bandida):
    with server._listen(0) as taken:
        host, port = taken.getsockname()
        outcome = bandida("play", "--port", port, "--no-browser")
    assert host == "127.0.0.1"
    assert (outcome.status, outcome.out) == (2, "")
    assert f"port {port} is taken" in outcome.err


def test_a_broken_file_is_named_before_anything_starts(bandida, saved):
    outcome = bandida("play", saved({"hands": [["W-y"]], "pile": []}), "--no-browser")
    assert outcome.status == 2
    assert "game.json: hand 1, card 1" in outcome.err


def test_the_command_opens_its_file_and_ends_cleanly_on_ctrl_c(saved):
    games = saved(deal(1).to_json() | {"id": "first"}, deal(2))
    with playing(games) as (url, process):
        port = urlsplit(url).port
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        connection.request("POST", "/api/open", "{}", {"Content-Type": "application/json"})
        heading = json.load(connection.getresponse())
        connection.close()
        assert (heading["name"], heading["following"]) == ("first", "given/2")
        os.killpg(process.pid, signal.SIGINT)
        # The solver's process shares these pipes, so they close only when it has gone too.
        assert process.communicate(timeout=PATIENCE) == ("", "Interrupted.\n")
    assert process.returncode == 130
    socket.create_server(("127.0.0.1", port)).close()
