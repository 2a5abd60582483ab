"""The routes. The server keeps no game: each request names a game and brings the moves played so far."""

import mimetypes
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from puzzlegen.challenges import shipped
from puzzlegen.render import sheet, wording
from puzzlegen.render.text_game import card_numbers
from puzzlegen.web import questions
from puzzlegen.web.addresses import Puzzle, Shelf, from_text
from puzzlegen.web.advice import along
from puzzlegen.web.guards import guard
from puzzlegen.web.recorder_view import recorder_view
from puzzlegen.web.recording import Recording, recording_of
from puzzlegen.web.solver_process import BusyError, PreparingError, SolverError, SolverProcess
from puzzlegen.web.views import Json, card_views, move_view, news, position_view
from solver.core.budget import Budget
from solver.core.replay import length_of_win
from solver.game.deals import deck_from_json, load_deck
from solver.game.documents import MOST_BYTES, decode, parse_document
from solver.game.errors import BandidaError, IllegalMoveError
from solver.game.file import MOST_MOVES
from solver.game.moves import parse_move
from solver.game.position import Mode
from solver.game.record import Game

T = TypeVar("T")

HINT_SECONDS = 5.0
SOLVE_SECONDS = 10.0
ANALYSIS_SECONDS = 15.0
GENERATE_SECONDS = 300.0
REPORTS_KEPT = 8


class Report(NamedTuple):
    token: str
    page: str
    policy: str


def create_app(solver: SolverProcess, games: Sequence[Game] = ()) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and a browser then refuses the modules
    app = Flask(__name__)
    guard(app)
    routes = _Routes(solver, games)
    app.get("/")(lambda: app.send_static_file("index.html"))
    app.get("/sheets/<path:address>")(routes.sheet)
    app.get("/reports/<token>")(routes.report)
    for route in (routes.catalogue, routes.legend):
        app.get(f"/api/{route.__name__}")(route)
    for route in (routes.open, routes.view, routes.save, routes.hint, routes.solution, routes.analyse):
        app.post(f"/api/{route.__name__}")(route)
    for route in (routes.record, routes.text, routes.deck):
        app.post(f"/api/{route.__name__}")(route)
    app.register_error_handler(Exception, _refusal)
    return app


class _Routes:
    def __init__(self, solver: SolverProcess, games: Sequence[Game]) -> None:
        self._solver = solver
        self._shelf = Shelf(games, lambda day: self._ask(partial(questions.challenge_of_day, day), GENERATE_SECONDS))
        self._reports: deque[Report] = deque(maxlen=REPORTS_KEPT)

    def catalogue(self) -> Json:
        return self._shelf.catalogue()

    def legend(self) -> Json:
        """One card of each special kind, with what it does."""
        by_kind = {card.kind: card for card in load_deck().cards_for(Mode.LOVERS)}
        return {"cards": list(card_views(by_kind[kind] for kind in wording.EFFECTS).values())}

    def open(self) -> Json:
        puzzle = self._puzzle()
        if not puzzle.game.pile_known:
            return {"recording": recording_of(puzzle.game)}
        return puzzle.heading() | {"address": _field("address", str) or self._shelf.home()}

    def view(self) -> Json:
        """The position after the moves. With `next`, also how to show that move and the order of the cards."""
        puzzle, moves = self._puzzle(), _moves("moves")
        before = puzzle.dealt.play(*moves[:-1])
        if moves and (reason := before.position.why_not(parse_move(moves[-1]))):
            raise IllegalMoveError(reason)  # the player has just made it, and needs no number
        game = before.play(*moves[-1:])
        numbers = card_numbers(game) if _field("numbered", bool) or game.position.ending else None
        view = position_view(game.position, hide_pile=puzzle.hide_pile, numbers=numbers)
        if moves and game.pile_known:
            view["news"] = news(before.position, game.moves[-1], game.position)
        if text := _field("next", str):
            move = parse_move(text)
            view["next"] = move_view(game.position, move) | {"deed": wording.deed(move)}
        return view

    def save(self) -> Json:
        puzzle = self._puzzle()
        return {"file": puzzle.file_with(self._played(puzzle))}

    def hint(self) -> Json:
        """`line` is the win of the last hint. Hints that each followed another win might lead in circles."""
        puzzle = self._puzzle()
        game = self._played(puzzle)
        fair = puzzle.hide_pile and _field("fair", bool)
        for line in () if fair else (_known_win(puzzle), _moves("line")):
            if known := along(game, list(map(parse_move, line))):
                return known
        return self._ask(partial(questions.hint, game, fair), HINT_SECONDS)

    def solution(self) -> Json:
        puzzle = self._puzzle()
        if line := _known_win(puzzle):
            return {"line": line, "first": 0, "answer": "The solution, from the start."}
        return self._ask(partial(questions.solution, self._played(puzzle)), SOLVE_SECONDS)

    def analyse(self) -> Json:
        puzzle = self._puzzle()
        game = replace(self._played(puzzle), extra={"title": puzzle.name, "solution": _known_win(puzzle)})
        page, policy = self._ask(partial(questions.analysis, game, puzzle.hide_pile), ANALYSIS_SECONDS)
        self._reports.append(report := Report(secrets.token_hex(8), page, policy))
        return {"url": f"/reports/{report.token}"}

    def report(self, token: str) -> Response:
        for report in list(self._reports):
            if report.token == token:
                return _page(report.page, report.policy)
        abort(404, "this analysis is no longer kept; ask for it again")

    def sheet(self, address: str) -> Response:
        match address.split("/"):
            case ["pack", name]:
                title, challenges = shipped.pack(name).title, shipped.pack(name).challenges
            case _:
                puzzle = self._shelf.at(address)
                if not puzzle.challenge:
                    abort(404, "only a challenge has a sheet")
                title, challenges = puzzle.name, (puzzle.challenge,)
        return _page(sheet.sheet_page(challenges, f"Bandida: {title}"), sheet.POLICY)

    def record(self) -> Json:
        stop = _field("stop", int) if "stop" in _body() else None
        return recorder_view(Recording.from_json(_field("recording", dict)), stop, _field("kind", str))

    def text(self) -> Json:
        """A file's bytes as text. Browsers guess at encodings; this reads a file as every command does."""
        data = request.get_data()
        parse_document(data[: MOST_BYTES + 1])
        return {"text": decode(data)}

    def deck(self) -> Json:
        return {"deck": deck_from_json(parse_document(request.get_data()), "").counts()}

    def _puzzle(self) -> Puzzle:
        if text := _field("text", str):
            return from_text(text)
        return self._shelf.at(_field("address", str) or self._shelf.home())

    def _played(self, puzzle: Puzzle) -> Game:
        return puzzle.dealt.play(*_moves("moves"))

    def _ask(self, question: Callable[[Budget], T], seconds: float) -> T:
        return self._solver.ask(question, seconds, request.environ.get("waitress.client_disconnected", lambda: False))


def _known_win(puzzle: Puzzle) -> list[str]:
    """The challenge's own solution, if it is one."""
    claimed = puzzle.challenge and puzzle.challenge.solution
    return list(map(str, claimed)) if claimed and length_of_win(puzzle.dealt.opening, claimed) else []


def _body() -> Json:
    with suppress(RecursionError):
        if isinstance(body := request.get_json(), dict):
            return body
    raise BandidaError("the request must be a JSON object")


def _field(name: str, kind: type[T]) -> T:
    """A value of the request, or the empty one of its kind."""
    value = _body().get(name)
    if value is not None and not isinstance(value, kind):
        raise BandidaError(f'"{name}" in the request must be of the type {kind.__name__}')
    return kind() if value is None else value


def _moves(name: str) -> list[str]:
    moves: list[Any] = _field(name, list)
    if len(moves) > MOST_MOVES or not all(isinstance(move, str) for move in moves):
        raise BandidaError(f'"{name}" must list moves as text; the limit is {MOST_MOVES}')
    return moves


def _page(html: str, policy: str) -> Response:
    return Response(html, mimetype="text/html", headers={"Content-Security-Policy": policy})


def _refusal(error: Exception) -> tuple[Json, int]:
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
    return {"error": wording.sentence(message), "retry": isinstance(error, PreparingError)}, status
