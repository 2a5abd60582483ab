"""What the recorder shows for a record, and what it asks for next. static/recorder/record.js describes the keys."""

import json

from puzzlegen.server.recorder.record import Record, names
from puzzlegen.server.recorder.replay import Replay, replay
from puzzlegen.website.page import Json, with_marked_cells
from solver.game.cards import ALARMS, Card
from solver.game.decks import built_in_decks
from solver.game.limits import MOST_CARDS, MOST_OF
from solver.game.moves import Discard, Exchange, Move, Place, Remove
from solver.game.position import Decision, Position, Status
from solver.game.unseen import RememberedPosition
from solver.reasons.losses import simple_reason


def view_of(record: Record, stop: int | None = None) -> Json:
    """`stop` asks for the position before that step."""
    run = replay(record, stop)
    position, left = run.position, run.box.unseen.copy()
    if isinstance(position, RememberedPosition) and run.drawn is not None and position.alarm:
        left.update(position.under)  # alarm5 may have shuffled them in
    return {
        "stage": _stage(run),
        "fault": run.fault,
        "played": [step._asdict() | {"draws": names(step.draws)} for step in run.played],
        "drawn": names(run.drawn or ()),
        "pile": names(run.pile),
        "unknown": run.unknown,
        "position": position and _position(run, position),
        "deck": run.box.counts(),
        "left": {str(card): left[card] for card in run.box.cards},
        "surprises": names(run.box.surprises),
        "decks": {name: deck.counts() for name, deck in built_in_decks().items()},
        "limits": {"cards": MOST_CARDS, "of": MOST_OF},
        "hopeless": _hopeless(position) if position and run.complete and not record.final_table else None,
        "file": json.dumps(run.game().to_json(), indent=2) + "\n" if run.complete else None,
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
    elif not run.record.final_table:
        view |= _choice(position)
    return view | {
        "table": list(map(str, table.cards[1:])),
        "hands": list(map(names, hands)),
        "pile": len(position.pile),
    }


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


def _hopeless(position: Position) -> Json | None:
    reason = simple_reason(position) if position.status is Status.PLAYING else None
    return {"text": with_marked_cells(reason.text), "cells": reason.culprits} if reason else None
