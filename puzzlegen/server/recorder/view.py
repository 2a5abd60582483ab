"""What the recorder shows for a record, and what it asks for next. static/recorder/record.js describes the keys."""

from collections import Counter

from puzzlegen.server.questions import visible_obstacle
from puzzlegen.server.recorder.files import file_of
from puzzlegen.server.recorder.record import Record, names
from puzzlegen.server.recorder.replay import Replay, replay
from puzzlegen.website.page import Json
from puzzlegen.website.puzzle import FACE_DOWN
from solver.game.cards import ALARMS, Card
from solver.game.decks import built_in_decks
from solver.game.limits import MOST_CARDS, MOST_OF
from solver.game.moves import Discard, Exchange, Move, Place, Remove
from solver.game.position import Decision, Position
from solver.game.unseen import RememberedPosition
from solver.reasons.obstacles import hopeless
from solver.words.obstacles import describe


def view_of(document: Json, stop: int | None = None) -> Json:
    """For a record's JSON. `stop` asks for the position before that step."""
    record = Record.from_json(document)
    run = replay(record, stop)
    position, box, left = run.position, run.box, run.box.unseen + run.box.of_other_modes
    if isinstance(position, RememberedPosition) and run.drawn is not None and position.alarm:
        left.update(position.under)  # alarm5 may have shuffled them in
    exact = run.complete and len(run.moves) == len(record.steps)
    missing = Counter(record.deck.cards_for(record.setup.mode)) - box.cards
    return {
        "stage": _stage(run),
        "fault": run.fault,
        "played": [step._asdict() | {"draws": names(step.draws)} for step in run.played],
        "drawn": names(run.drawn or ()),
        "pile": names(run.pile),
        "unknown": run.unknown,
        "faceDown": bool(record.setup.extra.get(FACE_DOWN)),
        "position": position and _position(run, position),
        "deck": box.counts(),
        "left": {str(card): left[card] for card in box.cards + box.of_other_modes},
        "surprises": names(box.surprises),
        "missing": [] if box.unseen else names(missing),
        "decks": {name: deck.counts() for name, deck in built_in_decks().items()},
        "limits": {"cards": MOST_CARDS, "of": MOST_OF},
        "hopeless": _hopeless(run) if exact and not record.final_table else None,
        "file": file_of(run, document) if position and record.dealt_to is None else None,
        "fileMoves": len(run.moves),
        "exact": exact,
    }


def _stage(run: Replay) -> str:
    if not run.position:
        return "set-up"
    if run.record.dealt_to is not None:
        return "deal"
    if run.fault:
        return "mend" if len(run.played) < len(run.record.steps) else "set-up"
    return "move" if run.drawn is None else "draw"


def _position(run: Replay, position: Position) -> Json:
    table, hands = position.table, list(map(list, position.hands))
    view: Json = {"mover": position.mover, "decision": None, "alarm": None, "places": []}
    if (seat := run.record.dealt_to) is not None:
        view["mover"] = seat
    elif run.drawn is not None:
        # The moment between a move and its last draw, for which the rules have no position.
        move = run.record.steps[len(run.played)].move
        if isinstance(move, Place):
            table = table.lay(move)
        elif isinstance(move, Remove):
            table = table.without(position.removed_by(move))
        for card in () if position.alarm else _from_hand(move):
            hands[position.mover].remove(card)
        hands[position.turn] += [card for card in run.drawn if card.kind not in ALARMS]
        view["mover"] = position.turn
    elif not run.record.final_table or not table.open_cells:
        view |= _choice(position)
    return view | {"table": list(map(str, table.cards[1:])), "hands": list(map(names, hands))}


def _from_hand(move: Move) -> tuple[Card, ...]:
    if isinstance(move, Place | Discard):
        return (move.card.in_hand,)
    return move.cards if isinstance(move, Exchange) else ()


def _choice(position: Position) -> Json:
    """What the mover must decide. A map's choices are too many to list, so the page judges those."""
    listed = position.decision not in (Decision.MAP, Decision.DISCARD)
    moves = position.legal_moves() if listed else []
    return {
        "decision": "exchange" if moves and isinstance(moves[0], Exchange) else position.decision,
        "alarm": position.alarm and str(position.alarm),
        "places": [str(move) for move in moves if isinstance(move, Place)],
        "status": position.status,
        "ending": position.ending,
    }


def _hopeless(run: Replay) -> Json | None:
    if not run.position or run.position.ending:
        return None
    obstacle = visible_obstacle(run.game()) if run.record.setup.extra.get(FACE_DOWN) else hopeless(run.position)
    return {"text": describe(obstacle, marked=True), "cells": obstacle.cells} if obstacle else None
