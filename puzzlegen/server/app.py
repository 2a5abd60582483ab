"""The routes of `bandida play`: the files that a static site has too, and under /api/ what only a server can do.

The server keeps no game. A question brings the text of a game file, with the moves played so far.
"""

import mimetypes
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TypeVar

from flask import Blueprint, Flask, Response, abort, request
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from puzzlegen.challenges.challenge import challenge_of
from puzzlegen.pictures.formats import picture_bytes
from puzzlegen.pictures.poster import poster_scene
from puzzlegen.server import questions
from puzzlegen.server.catalogue import Shelf, free_game
from puzzlegen.server.guards import guard
from puzzlegen.server.recorder.routes import blueprint as recorder_routes
from puzzlegen.server.requests import Ask, body, field
from puzzlegen.server.solver_process import BusyError, PreparingError, SolverError, SolverProcess
from puzzlegen.website.art import art_json
from puzzlegen.website.page import DEFAULT_TITLE, Json, index_html, words_json
from puzzlegen.website.puzzle import Puzzle
from solver.engines.budget import Budget
from solver.files.deck_list import embedded_deck
from solver.files.documents import MOST_BYTES, decode, parse_document, to_text
from solver.files.game_file import loads
from solver.game.errors import BandidaError
from solver.game.record import Game
from solver.words import rules as wording

T = TypeVar("T")

HINT_SECONDS = 5.0
SOLVE_SECONDS = 10.0
EXPLAIN_SECONDS = 30.0
GENERATE_SECONDS = 300.0

_ERROR_PAGE = Markup(
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    '<title>Bandida</title><link rel="stylesheet" href="/page.css">'
    '<main class="notice"><p>{}</p><a class="button primary" href="/#/choose">To the puzzles</a></main>'
)


def create_app(solver: SolverProcess, games: Sequence[Game] = ()) -> Flask:
    def ask(question: Callable[[Budget], T], seconds: float) -> T:
        return solver.ask(question, seconds, request.environ.get("waitress.client_disconnected", lambda: False))

    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and a browser then refuses the modules
    shelf = Shelf(games, lambda day: ask(partial(questions.challenge_of_day, day), GENERATE_SECONDS))
    app = Flask(__name__, static_url_path="")
    app.json.sort_keys = False  # type: ignore[attr-defined]  # a saved file keeps the order of a game file
    guard(app)
    for routes in (_site_routes(shelf), _file_routes(), _solver_routes(ask), recorder_routes(ask, shelf)):
        app.register_blueprint(routes)
    app.register_error_handler(Exception, _refusal)
    return app


def _site_routes(shelf: Shelf) -> Blueprint:
    routes = Blueprint("site", __name__)
    routes.get("/", endpoint="index")(partial(index_html, DEFAULT_TITLE, "play"))
    routes.get("/art.json")(cache(art_json))
    routes.get("/words.json")(words_json)
    routes.get("/catalogue.json")(shelf.catalogue)

    @routes.get("/games/<path:address>.json")
    def game(address: str) -> Json:
        return _opened(shelf.at(address))

    @routes.get("/pictures/<date>.png")
    def picture(date: str) -> Response:
        puzzle = shelf.at(f"daily/{date}")
        scene = poster_scene(puzzle.challenge or abort(404), number=puzzle.number)
        return Response(picture_bytes(scene, request.path), mimetype="image/png")

    return routes


def _file_routes() -> Blueprint:
    routes = Blueprint("files", __name__, url_prefix="/api")

    @routes.post("/text")
    def text() -> Json:
        """A file's bytes as text. Browsers guess at encodings; this reads a file as every command does."""
        data = request.get_data()
        parse_document(data[: MOST_BYTES + 1])
        return {"text": decode(data)}

    @routes.post("/open")
    def open_file() -> Json:
        return _opened(Puzzle.of_file(_game(), "Your game"))

    @routes.post("/deal")
    def deal() -> Json:
        """A free game with a deck of the player's own."""
        choices = [body().get(name) for name in ("seed", "mode", "players", "start")]
        return free_game(choices, embedded_deck(field("deck", dict), "deck"), field("rules", list)).to_json()

    return routes


def _solver_routes(ask: Ask) -> Blueprint:
    routes = Blueprint("solver", __name__, url_prefix="/api")

    @routes.post("/cause")
    def cause() -> Json:
        return questions.plain_cause(_game())

    @routes.post("/hint")
    def hint() -> Json:
        return ask(partial(questions.hint, _game(), field("fair", bool)), HINT_SECONDS)

    @routes.post("/solution")
    def solution() -> Json:
        return ask(partial(questions.solution, _game()), SOLVE_SECONDS)

    @routes.post("/explain")
    def explain() -> Json:
        return ask(partial(questions.explanation, challenge_of(_game())), EXPLAIN_SECONDS)

    return routes


def _game() -> Game:
    return loads(field("text", str))


def _opened(puzzle: Puzzle) -> Json:
    """A remembered game belongs to the recorder, and so does a final table. The recorder saves those with a `box`."""
    game = puzzle.game
    only_a_table = game.table and not game.moves and not puzzle.challenge
    if not game.pile_known or (only_a_table and (game.position.ending or "box" in game.extra)):
        return {"record": to_text(game.to_json())}
    return puzzle.to_json()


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
    if request.path.startswith("/api/") or request.path.endswith(".json"):
        return {"error": wording.sentence(message), "retry": isinstance(error, PreparingError)}, status
    return _ERROR_PAGE.format(wording.sentence(message)), status
