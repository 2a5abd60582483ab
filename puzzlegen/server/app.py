"""The routes of `bandida play`: the files that a static site has too, and under /api/ what only a server can do."""

import mimetypes
import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from flask import Blueprint, Flask, Response, abort, request, send_from_directory
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, NotFound

from puzzlegen.challenges.challenge import challenge_of
from puzzlegen.pictures.formats import picture_bytes
from puzzlegen.pictures.poster import poster_scene
from puzzlegen.server import questions
from puzzlegen.server.games import Games, free_game
from puzzlegen.server.guards import guard
from puzzlegen.server.recorder.files import record_of
from puzzlegen.server.recorder.view import view_of
from puzzlegen.server.reports import Reports, ending
from puzzlegen.server.requests import Ask, body, field, sent_game
from puzzlegen.server.sheets import sheets
from puzzlegen.server.solver_process import BusyError, PreparingError, SolverError, SolverProcess
from puzzlegen.server.store import BOX, MOST_VERSIONS, Store
from puzzlegen.server.takeover import take_over
from puzzlegen.website import page
from puzzlegen.website.art import art_json
from puzzlegen.website.page import Json
from puzzlegen.website.puzzle import Puzzle
from solver.engines.budget import Budget
from solver.files.deck_file import deck_from_json
from solver.files.documents import MOST_BYTES, decode, items, parse_document
from solver.game.errors import BandidaError
from solver.game.limits import MOST_MOVES
from solver.game.moves import parse_move
from solver.game.record import Game
from solver.words import rules as wording

T = TypeVar("T")

STATIC = Path(__file__).with_name("static")  # served together with the site's, at the same root
HINT_SECONDS = 5.0
EXPLAIN_SECONDS = 30.0
GENERATE_SECONDS = 300.0

_ERROR_PAGE = Markup(
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    '<title>Bandida</title><link rel="stylesheet" href="{root}/styles/page.css">'
    '<main class="notice"><p>{message}</p><a class="button primary" href="{root}/#/choose">To the puzzles</a></main>'
)


def create_app(
    solver: SolverProcess, store: Store, given: Sequence[Game] = (), addresses: Collection[str] = (), secret: str = ""
) -> Flask:
    def ask(question: Callable[[Budget], T], seconds: float) -> T:
        return solver.ask(question, seconds, request.environ.get("waitress.client_disconnected", lambda: False))

    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and a browser then refuses the modules
    games = Games(store, given, lambda day: ask(partial(questions.challenge_of_day, day), GENERATE_SECONDS))
    app = Flask(__name__, static_folder=None)
    app.json.sort_keys = False  # type: ignore[attr-defined]  # a saved file keeps the order of a game file
    guard(app, addresses, secret)
    for routes in (_site_routes(games, ask), _store_routes(games), _quick_routes(), _solver_routes(ask)):
        app.register_blueprint(routes)
    app.register_error_handler(Exception, _refusal)
    return app


def _site_routes(games: Games, ask: Ask) -> Blueprint:
    routes = Blueprint("site", __name__)
    styles = ["styles/play.css", "styles/recorder.css"]
    routes.get("/", endpoint="index")(partial(page.index_html, page.DEFAULT_TITLE, "host/main.js", own_styles=styles))
    routes.get("/art.json")(cache(art_json))
    routes.get("/words.json")(cache(page.words_json))
    routes.get("/catalogue.json")(games.catalogue)
    routes.get("/sheets/<path:address>", endpoint="sheets")(partial(sheets, ask, games))

    @routes.get("/<path:name>")
    def file(name: str) -> Response:
        try:
            return send_from_directory(STATIC, name)
        except NotFound:
            return send_from_directory(page.STATIC, name)

    @routes.get("/games/<path:address>.json")
    def game(address: str) -> Json:
        return games.at(address).to_json()

    @routes.get("/pictures/<date>.png")
    def picture(date: str) -> Response:
        puzzle = games.at(f"daily/{date}")
        scene = poster_scene(puzzle.challenge or abort(404), number=puzzle.number)
        return Response(picture_bytes(scene, request.path), mimetype="image/png")

    return routes


def _store_routes(games: Games) -> Blueprint:
    routes, store = Blueprint("store", __name__, url_prefix="/api"), games.store

    @routes.post("/stored/<path:key>")
    def stored(key: str) -> Json:
        """Makes the change that the request brings, if it brings one. See static/host/stored.js."""
        if not re.fullmatch(rf"{BOX}|(record|progress)/\w+", key):
            abort(404)
        base, revision = field("base", str), field("revision", str)
        if not revision:
            return store.read(key)._asdict()
        if way := field("way", str):
            return store.step(key, base, revision, back=way == "undo")._asdict()
        versions = 1 if key.startswith("progress/") else MOST_VERSIONS  # a game has an Undo of its own
        return store.write(key, base, revision, field("value", dict), versions)._asdict()

    @routes.post("/open")
    def open_game() -> Json:
        """Gives the address under which a game is kept: one from a file, or from another address."""
        address, name = field("address", str), field("name", str) or "Your game"
        return {"address": games.keep(games.at(address) if address else Puzzle.of_file(sent_game(), name))}

    @routes.post("/deal")
    def deal() -> Json:
        seed, mode, players, start = (field(name, str) for name in ("seed", "mode", "players", "start"))
        deck = field("deck", str) or store.read(BOX).value
        return {"address": games.keep(free_game(seed, mode, players, start, deck, field("rules", list)))}

    @routes.post("/record/open")
    def open_record() -> Json:
        return {"address": games.keep_record(record_of(sent_game())) if field("text", str) else games.latest_record()}

    @routes.post("/record/new")
    def new_record() -> Json:
        return {"address": games.new_record(body())}

    @routes.post("/own")
    def own() -> Json:
        if address := field("delete", str):
            games.delete(address)
        return {"games": games.own(), "box": bool(store.read(BOX).value)}

    @routes.post("/take-over")
    def take() -> Json:
        return {"unread": take_over(games, body())}

    return routes


def _quick_routes() -> Blueprint:
    """Questions that need neither the store nor the solver."""
    routes = Blueprint("quick", __name__, url_prefix="/api")
    routes.post("/ending")(ending)

    @routes.post("/text")
    def text() -> Json:
        """A file's bytes as text. Browsers guess at encodings; this reads a file as every command does."""
        data = request.get_data()
        parse_document(data[: MOST_BYTES + 1])
        return {"text": decode(data)}

    @routes.post("/deck")
    def deck() -> Json:
        """The cards of a deck file or of a saved game."""
        return {"cards": deck_from_json(parse_document(field("text", str)), "").counts()}

    @routes.post("/record/view")
    def view() -> Json:
        return view_of(field("record", dict), None if body().get("stop") is None else field("stop", int))

    @routes.post("/cause")
    def cause() -> Json:
        return {"advice": questions.plainly_lost(sent_game())}

    return routes


def _solver_routes(ask: Ask) -> Blueprint:
    routes, reports = Blueprint("solver", __name__), Reports(ask)
    routes.post("/api/analyse")(reports.review)
    routes.post("/api/win")(reports.win)
    routes.get("/reports/<token>")(reports.page)

    @routes.post("/api/hint")
    def hint() -> Json:
        game, line = sent_game(), items(field("line", list), "line", "move", parse_move, MOST_MOVES)
        question = partial(questions.hint, game, field("fair", bool))
        return questions.hint_without_search(game, line) or ask(question, HINT_SECONDS)

    @routes.post("/api/solution")
    def solution() -> Json:
        return ask(partial(questions.solution, sent_game()), questions.SOLVE_SECONDS)

    @routes.post("/api/explain")
    def explain() -> Json:
        return ask(partial(questions.explanation, challenge_of(sent_game())), EXPLAIN_SECONDS)

    return routes


def _refusal(error: Exception) -> tuple[Json | str, int]:
    match error:
        case HTTPException(code=413):
            status, message = 413, "that is larger than the limit of 1 MB a game"
        case HTTPException():
            status, message = error.code or 500, error.description or error.name
        case BandidaError():
            status, message = 400, str(error)
        case SolverError():
            status, message = 429 if isinstance(error, BusyError) else 503, str(error)
        case _:
            status, message = 500, f"a fault in bandida: {type(error).__name__}: {error}"
    if request.method == "POST" or request.path.endswith(".json"):
        return {"error": wording.sentence(message), "retry": isinstance(error, PreparingError)}, status
    return _ERROR_PAGE.format(root=request.script_root, message=wording.sentence(message)), status
