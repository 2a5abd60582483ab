"""`bandida play --phone`. A second loopback address stands in for the local network, which no test may touch."""

import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import segno

from puzzlegen.server.listen import local_addresses
from solver.files.deals import deal
from tests.puzzlegen.server.recorder.onlooker import played_at_random
from tests.puzzlegen.server.recorder.people import Finger, Mouse
from tests.puzzlegen.server.serving import client_of, next_url, playing

pytest_plugins = ["tests.browser"]

NETWORK = "127.0.0.2"
BLOCKS = {" ": (1, 1), "▀": (0, 1), "▄": (1, 0), "█": (0, 0)}  # whether its upper and its lower half are dark


def test_no_request_gets_anything_without_the_secret_or_from_another_site(tmp_path):
    client = client_of(tmp_path, addresses=[NETWORK], secret="sesame")
    paths = [rule.rule.replace("<path:name>", "icon.svg") for rule in client.application.url_map.iter_rules()]
    for path in paths:
        for root in ("", "/sesam", "/sesame2", "/x/sesame"):
            for answer in client.get(root + path), client.post(root + path, json={}):
                assert (answer.status_code, "sesame" in answer.text) == (403, False)
    assert len(paths) > 20
    assert client.get("/sesame/", headers={"Host": f"{NETWORK}:1"}).status_code == 200
    for headers in {"Host": "127.0.0.3"}, {"Host": NETWORK, "Origin": "http://elsewhere.invalid"}:
        assert client.get("/sesame/", headers=headers).status_code == 403
    assert client_of(tmp_path).get("/", headers={"Host": NETWORK}).status_code == 403


def test_the_home_network_comes_first_and_no_public_address_or_vpn_is_taken(monkeypatch):
    named = {"lo": "127.0.0.1", "docker": "172.17.0.1", "cable": "10.1.2.3", "wifi": "192.168.1.20"}
    named |= {"modem": "8.8.4.4", "vpn": "10.8.0.2", "off": "192.168.5.5"}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address, ptp=name == "vpn")]
        for name, address in named.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "off") for name in named})
    assert local_addresses() == ["192.168.1.20", "10.1.2.3", "172.17.0.1"]


def test_a_game_entered_on_a_phone_is_reviewed_in_another_profile_after_a_restart(phone, page, tmp_path):
    try:
        socket.create_server((NETWORK, 0)).close()
    except OSError:
        pytest.skip(f"this system has no {NETWORK}")
    game = played_at_random(deal(2, mode="escape", players=2), 6)
    with playing(tmp_path, "--phone", "--address", NETWORK) as (_, process):
        scanned = f"{(first := next_url(process))}#/record"
        code = [list(row) for row in segno.make_qr(scanned).matrix_iter()]
        lines = [process.stdout.readline().rstrip("\n") for _ in code[::2]]
        assert [[BLOCKS[block][half] for block in line] for line in lines for half in (0, 1)][: len(code)] == code
        (finger := Finger(phone)).visit(scanned)
        assert finger.sees('#top [href="#/record"]')
        finger.enter_game(game)
        assert phone.goto(f"http://{urlsplit(first).netloc}/").status == 403
        taken = socket.create_server(("127.0.0.3", urlsplit(first).port))  # it listens nowhere else
    with taken, playing(tmp_path, "--address", NETWORK) as (second, _):
        assert urlsplit(second).path != urlsplit(first).path
        assert page.goto(f"http://{urlsplit(second).netloc}{urlsplit(first).path}").status == 403
        (mouse := Mouse(page)).visit(f"{second}#/record")
        assert (mouse.saved().moves, mouse.saved().position.hands) == (game.moves, game.position.hands)
        mouse.choose("Review")
        page.frame_locator(".review iframe").locator("#hands svg").first.wait_for()
