"""What the recorder shows for a recording, and what it asks for next."""

import json
from dataclasses import replace

from puzzlegen.render import wording
from puzzlegen.render.layouts import deck_order
from puzzlegen.web.recording import Recording, Replay, Step
from puzzlegen.web.views import Json, card_views, names, position_view
from solver.analysis.effects import named_cards
from solver.game.cards import ALARMS, Kind
from solver.game.documents import one_of
from solver.game.moves import Place, Remove
from solver.game.position import HAND_LIMIT, Decision, Position, Status

OBJECTS = {kind: wording.NAMES[kind] for kind in Kind if kind is not Kind.BANDIDO}  # that card has its own shape


def recorder_view(recording: Recording, stop: int | None = None, kind: str = "") -> Json:
    """`stop` asks for the position before that step. `kind` shows each shape with that object, not the deck."""
    replay = Replay(recording, stop)
    step = len(replay.movers)
    position: Position = replay.position
    if (seat := recording.dealt_to) is not None:
        stage, prompt = "deal", f"What was dealt? Click card {len(recording.hands[seat]) + 1} of {HAND_LIMIT}."
        position = _waiting(replace(position, turn=seat))
    elif replay.drawing:
        stage, prompt = "draw", f"What was drawn{' next' if recording.steps[step].draws else ''}? Click it below."
        position = _waiting(_half_played(position, recording.steps[step]))
    elif replay.fault:
        stage, prompt = "mend", f"Move {step + 1} no longer works: {replay.fault}."
    else:
        stage, prompt = "move", ""
    deck = sorted(replay.deck.cards, key=deck_order)
    if kind:
        chosen = Kind(one_of(kind, "the object", OBJECTS))
        deck = list(dict.fromkeys(card._replace(kind=chosen) for card in deck if card.kind is not Kind.BANDIDO))
    recorded = [card for hand in recording.hands for card in hand] + recording.rest
    recorded += [card for each in recording.steps for card in (*named_cards(each.move), *each.draws)]
    return {
        "recording": recording.cards_to_json(),
        "stage": stage,
        "step": step,
        "prompt": prompt,
        "view": position_view(position, hide_pile=True),
        "deck": [{"name": str(card), "left": replay.unseen[card], "alarm": card.kind in ALARMS} for card in deck],
        "objects": list(OBJECTS.items()),
        "cards": card_views([*deck, *recorded]),
        "history": [_history(each, replay.movers[index : index + 1]) for index, each in enumerate(recording.steps)],
        "surprises": names(replay.deck.surprises),
        "unknown": replay.position.shuffled - len(recording.rest),
        "file": json.dumps(replay.game().to_json(), indent=2) + "\n" if replay.whole else None,
    }


def _waiting(position: Position) -> Position:
    """A position to look at, which offers no move."""
    return replace(position, decision=Decision.OVER, status=Status.PLAYING, ending="", alarm=None, discarders=())


def _half_played(position: Position, step: Step) -> Position:
    """A picture of the moment between a move and its last draw. The rules know no such position."""
    table, hands = position.table, list(map(list, position.hands))
    if isinstance(step.move, Place):
        table = table.lay(step.move)
    elif isinstance(step.move, Remove):
        table = table.without(position.removed_by(step.move))
    for card in () if position.alarm else named_cards(step.move):
        hands[position.mover].remove(card)
    hands[position.turn] += [card for card in step.draws if card.kind not in ALARMS]
    players = tuple(player._replace(hand=tuple(hand)) for player, hand in zip(position.players, hands, strict=True))
    return replace(position, table=table, players=players, placed=position.placed + isinstance(step.move, Place))


def _history(step: Step, mover: list[int]) -> Json:
    """`mover` is empty for a step that the replay did not reach."""
    return {
        "player": mover[0] if mover else None,
        "deed": wording.deed(step.move),
        "cards": names(named_cards(step.move)),
    }
