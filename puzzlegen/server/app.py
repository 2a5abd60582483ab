"""The routes of `bandida play`: the files that a static site has too, and under /api/ what only a server can do."""

import math
import mimetypes
import re
from collections import deque
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from flask import Flask, Response, abort, request, send_from_directory
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, NotFound

from puzzlegen.challenges.challenge import challenge_of
from puzzlegen.pictures import sheet
from puzzlegen.pictures.formats import picture_bytes
from puzzlegen.pictures.poster import poster_scene
from puzzlegen.report import page as report
from puzzlegen.server import questions
from puzzlegen.server.games import Games, free_game
from puzzlegen.server.guards import guard
from puzzlegen.server.recorder.files import record_of
from puzzlegen.server.recorder.view import view_of
from puzzlegen.server.solver_process import BusyError, PreparingError, SolverError, SolverProcess
from puzzlegen.server.store import BOX, MOST_VERSIONS, Store, new_id
from puzzlegen.server.takeover import take_over
from puzzlegen.website import page
from puzzlegen.website.art import art_json
from puzzlegen.website.page import Json
from puzzlegen.website.puzzle import Puzzle
from solver.files.deck_file import deck_from_json
from solver.files.documents import MOST_BYTES, decode, items, one_of, parse_document
from solver.files.game_file import loads
from solver.game.errors import BandidaError
from solver.game.limits import MOST_MOVES
from solver.game.moves import parse_move
from solver.game.record import Game
from solver.words import rules as wording

T = TypeVar("T")

STATIC = Path(__file__).with_name("static")  # served together with the site's, at the same root
HINT_SECONDS = 5.0
SOLVE_SECONDS = 10.0
EXPLAIN_SECONDS = 30.0
LONG_SECONDS = 300.0  # for a day outside the calendar, or the answers of a pack
REPORTS_KEPT = 8

_ERROR_PAGE = Markup(
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    '<title>Bandida</title><link rel="stylesheet" href="{root}/styles/page.css">'
    '<main class="notice"><p>{message}</p><a class="button primary" href="{root}/#/choose">To the puzzles</a></main>'
)


def create_app(
    solver: SolverProcess, store: Store, given: Sequence[Game] = (), addresses: Collection[str] = (), secret: str = ""
) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and a browser then refuses the modules
    games = Games(store, given, lambda day: _ask(solver, LONG_SECONDS, questions.challenge_of_day, day))
    app = Flask(__name__, static_folder=None)
    app.json.sort_keys = False  # type: ignore[attr-defined]  # a saved file keeps the order of a game file
    guard(app, addresses, secret)
    _add_site_routes(app, games)
    _add_store_routes(app, games, store)
    _add_quick_routes(app)
    _add_solver_routes(app, games, solver)
    app.register_error_handler(Exception, _refusal)
    return app


def _add_site_routes(app: Flask, games: Games) -> None:
    styles = ["styles/play.css", "styles/recorder.css"]
    app.get("/", endpoint="index")(partial(page.index_html, page.DEFAULT_TITLE, "host/main.js", own_styles=styles))
    app.get("/art.json")(cache(art_json))
    app.get("/words.json")(cache(page.words_json))
    app.get("/catalogue.json")(games.catalogue)

    @app.get("/<path:name>")
    def file(name: str) -> Response:
        try:
            return send_from_directory(STATIC, name)
        except NotFound:
            return send_from_directory(page.STATIC, name)

    @app.get("/games/<path:address>.json")
    def game(address: str) -> Json:
        return games.at(address).to_json()

    @app.get("/pictures/<date>.png")
    def picture(date: str) -> Response:
        puzzle = games.at(f"daily/{date}")
        scene = poster_scene(puzzle.challenge or abort(404), number=puzzle.number)
        return Response(picture_bytes(scene, request.path), mimetype="image/png")


def _add_store_routes(app: Flask, games: Games, store: Store) -> None:
    @app.post("/api/stored/<path:key>")
    def stored(key: str) -> Json:
        """Makes the change that the request brings, if it brings one. See static/host/stored.js."""
        if not re.fullmatch(rf"{BOX}|(record|progress)/\w+", key):
            abort(404)
        base, revision = _field("base", str), _field("revision", str)
        if not revision:
            return store.read(key)._asdict()
        if way := _field("way", str):
            return store.step(key, base, revision, back=way == "undo")._asdict()
        versions = 1 if key.startswith("progress/") else MOST_VERSIONS  # a game has an Undo of its own
        return store.write(key, base, revision, _field("value", dict), versions)._asdict()

    @app.post("/api/open")
    def open_game() -> Json:
        """Gives the address under which a game is kept: one from a file, or from another address."""
        address, name = _field("address", str), _field("name", str) or "Your game"
        return {"address": games.keep(games.at(address) if address else Puzzle.of_file(_sent_game(), name))}

    @app.post("/api/deal")
    def deal() -> Json:
        seed, mode, players, start = (_field(name, str) for name in ("seed", "mode", "players", "start"))
        deck = _field("deck", str) or store.read(BOX).value
        return {"address": games.keep(free_game(seed, mode, players, start, deck, _field("rules", list)))}

    @app.post("/api/record/open")
    def open_record() -> Json:
        return {"address": games.keep_record(record_of(_sent_game())) if _field("text", str) else games.latest_record()}

    @app.post("/api/record/new")
    def new_record() -> Json:
        return {"address": games.new_record(_body())}

    @app.post("/api/own")
    def own() -> Json:
        if address := _field("delete", str):
            games.delete(address)
        return {"games": games.own(), "box": bool(store.read(BOX).value)}

    @app.post("/api/take-over")
    def take() -> Json:
        return {"unread": take_over(games, _body())}


def _add_quick_routes(app: Flask) -> None:
    """Questions that need neither the store nor the solver."""

    @app.post("/api/text")
    def text() -> Json:
        """A file's bytes as text. Browsers guess at encodings; this reads a file as every command does."""
        data = request.get_data()
        parse_document(data[: MOST_BYTES + 1])
        return {"text": decode(data)}

    @app.post("/api/deck")
    def deck() -> Json:
        """The cards of a deck file or of a saved game."""
        return {"cards": deck_from_json(parse_document(_field("text", str)), "").counts()}

    @app.post("/api/record/view")
    def view() -> Json:
        return view_of(_field("record", dict), None if _body().get("stop") is None else _field("stop", int))

    @app.post("/api/cause")
    def cause() -> Json:
        return {"advice": questions.plainly_lost(_sent_game())}

    @app.post("/api/ending")
    def ending() -> Json:
        return questions.ending(_sent_game())


def _add_solver_routes(app: Flask, games: Games, solver: SolverProcess) -> None:
    ask, reports = partial(_ask, solver), deque[tuple[str, str]](maxlen=REPORTS_KEPT)

    def kept(html: str) -> Json:
        reports.append((token := new_id(), html))
        return {"url": f"reports/{token}"}

    @app.post("/api/hint")
    def hint() -> Json:
        game, line = _sent_game(), items(_field("line", list), "line", "move", parse_move, MOST_MOVES)
        known = questions.hint_without_search(game, line)
        return known or ask(HINT_SECONDS, questions.hint, game, _field("fair", bool))

    @app.post("/api/solution")
    def solution() -> Json:
        return ask(SOLVE_SECONDS, questions.solution, _sent_game())

    @app.post("/api/explain")
    def explain() -> Json:
        return ask(EXPLAIN_SECONDS, questions.explanation, challenge_of(_sent_game()))

    @app.post("/api/analyse")
    def review() -> Json:
        """It has no limit, so that every move is rated however slow the machine. Closing the page ends it."""
        return kept(ask(math.inf, questions.review_page, _sent_game(), _field("pile", str) or None))

    @app.post("/api/win")
    def win() -> Json:
        return kept(ask(SOLVE_SECONDS, questions.solution_page, _sent_game()))

    @app.get("/reports/<token>")
    def kept_report(token: str) -> Response:
        html = dict(reports.copy()).get(token) or abort(404, "this page is no longer kept; ask for it again")
        return Response(html, headers={"Content-Security-Policy": report.POLICY})

    @app.get("/sheets/<path:address>")
    def sheets(address: str) -> Response:
        challenges, html = games.to_print(address), ""
        if one_of(request.args.get("answers", "yes"), "answers", ("yes", "no")) == "no":
            html = sheet.sheet(challenges, answers=False)
        while not html:
            with suppress(PreparingError):  # unlike the page, a tab that was opened on this address cannot ask again
                html = ask(LONG_SECONDS, questions.sheet_with_answers, challenges)
        return Response(html, headers={"Content-Security-Policy": sheet.POLICY})


def _ask(solver: SolverProcess, seconds: float, question: Callable[..., T], *arguments: Any) -> T:
    """Calls it in the solver's process, with these arguments and a budget. That ends when the page stops waiting."""
    abandoned = request.environ.get("waitress.client_disconnected", lambda: False)
    return solver.ask(partial(question, *arguments), seconds, abandoned)


def _body() -> Json:
    with suppress(RecursionError):
        if isinstance(document := request.get_json(), dict):
            return document
    raise BandidaError("the request must be a JSON object")


def _field(name: str, kind: type[T]) -> T:
    """A value of the request, or the empty one of its kind."""
    value = _body().get(name)
    if value is not None and not isinstance(value, kind):
        raise BandidaError(f'"{name}" in the request must be of the type {kind.__name__}')
    return kind() if value is None else value


def _sent_game() -> Game:
    return loads(_field("text", str))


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
