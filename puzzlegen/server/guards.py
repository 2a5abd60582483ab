"""What keeps a server on one's own machine from serving other web sites."""

from flask import Flask, Response, abort, request

from puzzlegen.website.page import POLICY
from solver.files.documents import MOST_BYTES

LARGEST_BODY = 3 * MOST_BYTES  # a game file of the largest size, escaped inside JSON, and its moves
HOSTS = ("127.0.0.1", "localhost")


def guard(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)


def _refuse_strangers() -> None:
    # Any site can point a name of its own at 127.0.0.1, but then its requests carry that name as their Host.
    host = request.headers.get("Host", "").lower()
    name, _, port = host.partition(":")
    if name not in HOSTS or not (port.isdecimal() or not port):
        abort(403, f"this server answers only as {' or '.join(HOSTS)}")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        abort(403, "this server answers only its own page")
    # A picture or script tag on another site sends no Origin. A link from one is harmless.
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if foreign and request.headers.get("Sec-Fetch-Mode") != "navigate":
        abort(403, "this server answers only its own page")


def _add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", f"{POLICY}; frame-ancestors 'none'")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-cache"
    return response
