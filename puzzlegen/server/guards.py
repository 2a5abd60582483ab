"""What keeps a server on one's own machine from serving other web sites, and strangers on the same network."""

from collections.abc import Collection

from flask import Flask, Response, abort, request
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from puzzlegen.website.page import POLICY
from solver.files.documents import MOST_BYTES

LARGEST_BODY = 3 * MOST_BYTES  # a game file of the largest size, escaped inside JSON, and its moves
LOOPBACK = "127.0.0.1"


def guard(app: Flask, addresses: Collection[str], secret: str) -> None:
    """The app answers as this machine and its further `addresses`. A secret is the first folder of every path."""
    root = secret and f"/{secret}"
    if secret:
        app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {root: app.wsgi_app})  # type: ignore[method-assign]
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.before_request(lambda: _refuse_strangers(root, (LOOPBACK, "localhost", *addresses)))
    app.after_request(_add_headers)


def _refuse_strangers(root: str, hosts: Collection[str]) -> None:
    if request.script_root != root:
        abort(403, "this address is not valid, or no longer: open the one that `bandida play --phone` shows now")
    # Any site can point a name of its own at this machine, but then its requests carry that name as their Host.
    host = request.headers.get("Host", "").lower()
    name, _, port = host.partition(":")
    if name not in hosts or not (port.isdecimal() or not port):
        abort(403, "this server answers only at the address that it prints")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        abort(403, "this server answers only its own page")
    # A picture or script tag on another site sends no Origin. A link from one is harmless.
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if foreign and request.headers.get("Sec-Fetch-Mode") != "navigate":
        abort(403, "this server answers only its own page")


def _add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", f"{POLICY}; frame-ancestors 'none'")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"  # the path may hold the secret
    response.headers["Cache-Control"] = "no-cache"
    return response
