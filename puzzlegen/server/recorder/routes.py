"""The routes of the recorder, the review and the sheets. The server keeps no record: each request brings it."""

from functools import partial

from flask import Blueprint, request

from puzzlegen.server.catalogue import Shelf
from puzzlegen.server.recorder.record import Record, record_of
from puzzlegen.server.recorder.reviews import Reviews
from puzzlegen.server.recorder.sheets import sheet
from puzzlegen.server.recorder.view import view_of
from puzzlegen.server.requests import Ask, body, field
from puzzlegen.website.page import Json
from solver.files.deck_file import deck_from_json
from solver.files.documents import parse_document
from solver.files.game_file import loads


def blueprint(ask: Ask, shelf: Shelf) -> Blueprint:
    routes, reviews = Blueprint("recorder", __name__), Reviews(ask)
    routes.post("/api/record/view")(_view)
    routes.post("/api/record/open")(_open)
    routes.post("/api/record/deck")(_deck)
    routes.post("/api/analyse")(reviews.analyse)
    routes.get("/reports/<token>")(reviews.report)
    routes.get("/sheets/<path:address>", endpoint="sheet")(partial(sheet, ask, shelf))
    return routes


def _view() -> Json:
    stop = None if body().get("stop") is None else field("stop", int)
    return view_of(Record.from_json(field("record", dict)), stop)


def _open() -> Json:
    game = loads(field("text", str))
    return {"record": record_of(game), "warnings": game.warnings}


def _deck() -> Json:
    """The cards of a deck file or of a saved game, whose bytes are the request."""
    return {"cards": deck_from_json(parse_document(request.get_data()), "").counts()}
