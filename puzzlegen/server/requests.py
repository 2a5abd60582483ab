"""Reading the page's requests."""

from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeVar

from flask import Response, request

from puzzlegen.website.page import Json
from solver.engines.budget import Budget
from solver.files.game_file import loads
from solver.game.errors import BandidaError
from solver.game.record import Game

T = TypeVar("T")


class Ask(Protocol):
    def __call__(self, question: Callable[[Budget], T], seconds: float, /) -> T:
        """What `question` returns in the solver's process, given a budget of so many seconds."""


def body() -> Json:
    with suppress(RecursionError):
        if isinstance(document := request.get_json(), dict):
            return document
    raise BandidaError("the request must be a JSON object")


def field(name: str, kind: type[T]) -> T:
    """A value of the request, or the empty one of its kind."""
    value = body().get(name)
    if value is not None and not isinstance(value, kind):
        raise BandidaError(f'"{name}" in the request must be of the type {kind.__name__}')
    return kind() if value is None else value


def sent_game() -> Game:
    return loads(field("text", str))


def html_page(html: str, policy: str) -> Response:
    """A whole page that brings its own content security policy."""
    return Response(html, mimetype="text/html", headers={"Content-Security-Policy": policy})
