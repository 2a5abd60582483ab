"""Listening on loopback, and ending cleanly."""

import errno
import logging
import os
import socket
from collections.abc import Callable, Sequence
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from puzzlegen.server.app import create_app
from puzzlegen.server.guards import LARGEST_BODY
from puzzlegen.server.solver_process import MOST_QUESTIONS, SolverProcess
from solver.game.errors import BandidaError
from solver.game.record import Game

LOOPBACK = "127.0.0.1"
THREADS = MOST_QUESTIONS + 4  # those that wait for the solver never take all of them


def serve(games: Sequence[Game], port: int, on_ready: Callable[[str], None]) -> None:
    """Serve the page on this machine until Ctrl-C, as `bandida play` does.

    Args:
        games: Listed on the page, which opens with the first of them; with none, it opens with today's challenge.
        port: 0 takes any free one.
        on_ready: Called with the page's address once the server listens.

    Raises:
        BandidaError: The port is taken or may not be used, or a game has the claims of a challenge in a wrong form.
    """
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request waits for a thread
    with _listen(port) as listener, SolverProcess() as solver:
        channels: dict[int, Any] = {}
        create_server(
            create_app(solver, games),
            map=channels,
            sockets=[listener],
            threads=THREADS,
            max_request_body_size=2 * LARGEST_BODY,  # below this, Flask refuses with a message that the page can show
            inbuf_overflow=2 * LARGEST_BODY,  # no temporary files
            channel_request_lookahead=1,  # so that a question is dropped when its page stops waiting
            ident="bandida",
        )
        on_ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
        # Not the server's own run(): that swallows Ctrl-C, and then waits for any thread that waits for the solver.
        wasyncore.loop(timeout=1, map=channels)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BandidaError(
                f"port {port} is taken. If `bandida play` is already running, open http://{LOOPBACK}:{port}/; "
                "else choose another port with --port"
            ) from None
        cause = os.strerror(error.errno) if error.errno else error
        raise BandidaError(f"cannot listen on port {port}: {cause}; choose another with --port") from None
