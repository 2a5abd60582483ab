"""Listening on loopback and, for a phone, on the local network; and ending cleanly."""

import errno
import logging
import os
import secrets
import socket
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from ipaddress import IPv4Address
from typing import Any

import psutil
from waitress import wasyncore
from waitress.server import create_server

from puzzlegen.server.app import create_app
from puzzlegen.server.guards import LARGEST_BODY, LOOPBACK
from puzzlegen.server.solver_process import MOST_QUESTIONS, SolverProcess
from puzzlegen.server.store import Store, data_folder
from solver.game.errors import BandidaError
from solver.game.record import Game

THREADS = MOST_QUESTIONS + 4  # those that wait for the solver never take all of them
SECRET_BYTES = 16


def serve(
    games: Sequence[Game], port: int, on_ready: Callable[..., None], *, phone: bool = False, address: str | None = None
) -> None:
    """Serve the page until Ctrl-C. The options are those of `bandida play`.

    `on_ready` gets the page's URL once the server listens, and then those on the local networks, the likeliest first.
    """
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request waits for a thread
    addresses = [address] if address else local_addresses() if phone else []
    secret = secrets.token_hex(SECRET_BYTES) if phone or address else ""
    store = Store(data_folder())
    with ExitStack() as stack:
        listeners = []
        for each in dict.fromkeys([LOOPBACK, *addresses]):
            listeners.append(stack.enter_context(_listen(each, port)))
            port = listeners[0].getsockname()[1]
        channels: dict[int, Any] = {}
        create_server(
            create_app(stack.enter_context(SolverProcess()), store, games, addresses, secret),
            map=channels,
            sockets=listeners,
            threads=THREADS,
            max_request_body_size=2 * LARGEST_BODY,  # below this, Flask refuses with a message that the page can show
            inbuf_overflow=2 * LARGEST_BODY,  # no temporary files
            channel_request_lookahead=1,  # so that a question is dropped when its page stops waiting
            ident="bandida",
        )
        on_ready(*(f"http://{each}:{port}/{secret and f'{secret}/'}" for each in (LOOPBACK, *addresses)))
        # Not the server's own run(): that swallows Ctrl-C, and then waits for any thread that waits for the solver.
        wasyncore.loop(timeout=1, map=channels)


def local_addresses() -> list[str]:
    """This machine's addresses on private networks, read from its interfaces. A public one is never taken unasked."""
    states = psutil.net_if_stats()
    found = [
        IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and not each.ptp and name in states and states[name].isup  # a VPN is ptp
    ]
    private = [each for each in found if not (each.is_global or each.is_loopback or each.is_link_local)]
    # Home routers hand out 192.168.x.x, and a bridge to containers or virtual machines gives this one x.x.x.1.
    return list(map(str, sorted(private, key=lambda each: (each.packed[3] == 1, each.packed[:2] != bytes([192, 168])))))


def _listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BandidaError(
                f"port {port} is taken. If `bandida play` is already running, open the address that it printed; "
                "else choose another port with --port"
            ) from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise BandidaError(f"{address} is not an address of this machine") from None
        cause = os.strerror(error.errno) if error.errno else error
        raise BandidaError(f"cannot listen on port {port}: {cause}; choose another with --port") from None
