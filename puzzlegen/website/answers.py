"""All that a static site knows about a challenge's answer, sealed so that nobody reads it by accident."""

import base64
import json
import operator
from itertools import cycle

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.explain import explain
from puzzlegen.challenges.hints import Hint, ToldLoss, as_json, next_hint
from puzzlegen.challenges.traps import looks
from puzzlegen.website.page import Json, edition
from puzzlegen.website.winning_moves import LIMITS, Node, label, winning_moves
from solver.game.moves import Place
from solver.reasons.losing_moves import LosingMoves
from solver.reasons.reasoner import EFFORT
from solver.words.deductions import tell_loss
from solver.words.squares import Squares

# A year's site is built in minutes, so the reasoner's effort is counted, and goes first to the solution's positions.
HINT_EFFORT = 15_000  # for all hints; once it is spent, they only point at a move
MOST_DEDUCED = 80  # hints, which keeps the file small
WHAT_IF_EFFORT = 3_000  # for the causes of all losing moves; once it is spent, only those seen at a glance are given
MASK = 3  # it turns only rare characters into those that JSON must escape


def answers_json(challenge: Challenge, key: str) -> Json:
    """`key` is the puzzle's. This keeps no secret from someone who sets out to cheat."""
    text = json.dumps(answers(challenge), ensure_ascii=False, separators=(",", ":"))
    return {"key": key, "edition": edition(), "masked": masked(text)}


def masked(text: str) -> str:
    """Masking twice gives the text back. It gets no longer, and a host can still compress it."""
    return "".join(chr(ord(character) ^ MASK) for character in text)


def unsealed(file: Json, key: str) -> Json:
    """The answers in a file that a site holds, which release 1.1 may have written."""
    if "masked" in file:
        return dict(json.loads(masked(file["masked"])))
    return dict(json.loads(bytes(map(operator.xor, base64.b64decode(file["sealed"]), cycle(key.encode())))))


def answers(challenge: Challenge) -> Json:
    """The explanation, and the graph of winning moves with a hint for each node and causes for its losing moves."""
    explanation, opening = explain(challenge), challenge.game.opening
    nodes = winning_moves(opening, [step.move for step in explanation.steps], LIMITS[challenge.kind])
    writer = _GraphWriter(nodes, Squares.of(opening.table))
    graph = list(map(writer.node, nodes))
    return {"explanation": explanation.to_json(parts=True), "graph": graph, "told": list(map(json.loads, writer.told))}


class _GraphWriter:
    def __init__(self, nodes: list[Node], squares: Squares) -> None:
        self._numbers = {node: number for number, node in enumerate(nodes)}
        self._squares = squares
        self._for_hints, self._for_causes = HINT_EFFORT, WHAT_IF_EFFORT
        self.told: dict[str, int] = {}  # many positions share a hint or a cause, so the JSON of each is stored once

    def node(self, node: Node) -> Json:
        """See static/game/built_adviser.js. The first view of the page loads this, so it is kept short."""
        position, moves = node.position, list(node.wins)
        document: Json = {}
        if node.examined:
            undecided = [label(position, move) for move in node.undecided]
            document = {"undecided": undecided, "causes": self._causes(node)}
        if node.best:
            hint = self._hint(node)
            moves.insert(0, hint.move)
            told = {name: as_json(vars(hint)[name], parts=True) for name in ("look", "why", "cells", "pencilled")}
            document["hint"] = self._number(told)
        return document | {"wins": {label(position, move): self._numbers[node.wins[move]] for move in moves}}

    def _hint(self, node: Node) -> Hint:
        """It may end in another card than the best move's, if that wins as soon. Laying cards cannot go in a circle."""
        win = node.line()
        moves = [move for move, after in node.wins.items() if isinstance(move, Place) and after.length == node.length]
        effort = min(EFFORT // 2, self._for_hints) if self._numbers[node] < MOST_DEDUCED else 0
        hint = next_hint(node.position, win, self._squares, [win[0], *moves], effort)
        self._for_hints = max(0, self._for_hints - hint.spent)
        return hint

    def _causes(self, node: Node) -> Json:
        causes, losing = {}, LosingMoves(node.position, node.line())
        for move, after in sorted(node.losses.items(), key=lambda loss: looks(loss[1])):
            if loss := losing.why(move, after, what_ifs=losing.spent < self._for_causes):
                told = ToldLoss(tell_loss(loss, self._squares.name), loss.cells)
                causes[label(node.position, move)] = self._number(as_json(told, parts=True))
        self._for_causes -= losing.spent
        return causes

    def _number(self, told: Json) -> int:
        return self.told.setdefault(json.dumps(told), len(self.told))
