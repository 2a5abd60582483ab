"""All that a static site knows about a challenge's answer, sealed so that nobody reads it by accident."""

import base64
import json
from itertools import cycle

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.explain import explain
from puzzlegen.challenges.hints import as_json, next_hint
from puzzlegen.challenges.traps import looks
from puzzlegen.website.page import Json
from puzzlegen.website.winning_moves import LIMITS, Node, label, winning_moves
from solver.game.grid import cell_name
from solver.game.moves import Place
from solver.reasons.losing_moves import LosingMoves
from solver.reasons.reasoner import EFFORT
from solver.words.deductions import tell_loss
from solver.words.language import Sentence
from solver.words.squares import Squares

# A year's site is built in minutes, so the reasoner's effort is counted, and goes first to the solution's positions.
HINT_EFFORT = 15_000  # for all hints; once it is spent, they only point at a move
MOST_DEDUCED = 80  # hints, which keeps the file small
WHAT_IF_EFFORT = 3_000  # for the causes of all losing moves; once it is spent, only those seen at a glance are given


def answers_json(challenge: Challenge, key: str) -> Json:
    """`key` is the puzzle's, and is published with it: this keeps no secret from someone who sets out to cheat."""
    text = json.dumps(answers(challenge), separators=(",", ":"))
    return {"sealed": base64.b64encode(masked(text.encode(), key)).decode()}


def masked(data: bytes, key: str) -> bytes:
    """Masking twice gives the data back."""
    return bytes(byte ^ mask for byte, mask in zip(data, cycle(key.encode()), strict=False))


def answers(challenge: Challenge) -> Json:
    """The explanation, and the graph of winning moves with a hint for each node and causes for its losing moves."""
    explanation, opening = explain(challenge), challenge.game.opening
    nodes = winning_moves(opening, [step.move for step in explanation.steps], LIMITS[challenge.kind])
    writer = _GraphWriter(nodes, Squares.of(opening.table))
    graph = list(map(writer.node, nodes))
    texts = [sentence.to_json() for sentence in writer.texts]
    return {"explanation": explanation.to_json(parts=True), "graph": graph, "texts": texts}


class _GraphWriter:
    def __init__(self, nodes: list[Node], squares: Squares) -> None:
        self._numbers = {node: number for number, node in enumerate(nodes)}
        self._squares = squares
        self._for_hints, self._for_causes = HINT_EFFORT, WHAT_IF_EFFORT
        self.texts: dict[Sentence, int] = {}  # many moves lose for one cause, so each sentence is stored once

    def node(self, node: Node) -> Json:
        position = node.position
        wins = {label(position, move): self._numbers[after] for move, after in node.wins.items()}
        undecided = [label(position, move) for move in node.undecided]
        optional = {"unexamined": not node.examined, "undecided": undecided, "causes": self._causes(node)}
        document: Json = {"wins": wins} | {key: value for key, value in optional.items() if value}
        return document | ({} if node.step is None else {"step": node.step}) | (self._hint(node) if node.best else {})

    def _hint(self, node: Node) -> Json:
        """It may end in another card than the best move's, if that wins as soon. Laying cards cannot go in a circle."""
        win = node.line()
        moves = [move for move, after in node.wins.items() if isinstance(move, Place) and after.length == node.length]
        effort = min(EFFORT // 2, self._for_hints) if self._numbers[node] < MOST_DEDUCED else 0
        hint = next_hint(node.position, win, self._squares, [win[0], *moves], effort)
        self._for_hints = max(0, self._for_hints - hint.spent)
        told = {"look": self._text(hint.look), "why": self._text(hint.why)}
        told |= {"cells": as_json(hint.cells, parts=True), "pencilled": as_json(hint.pencilled, parts=True)}
        return {"best": label(node.position, hint.move), "hint": told}

    def _causes(self, node: Node) -> Json:
        causes, losing = {}, LosingMoves(node.position, node.line())
        for move, after in sorted(node.losses.items(), key=lambda loss: looks(loss[1])):
            if loss := losing.why(move, after, what_ifs=losing.spent < self._for_causes):
                text = self._text(tell_loss(loss, self._squares.name))
                causes[label(node.position, move)] = [text, list(map(cell_name, loss.cells))]
        self._for_causes -= losing.spent
        return causes

    def _text(self, sentence: Sentence) -> int:
        return self.texts.setdefault(sentence, len(self.texts))
