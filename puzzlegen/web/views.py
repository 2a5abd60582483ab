"""A position as the page draws it, with every choice that the rules allow in it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import networkx as nx

from puzzlegen.render import wording
from puzzlegen.render.drawing import CELL, card_scene, table_scene
from puzzlegen.render.svg import to_svg
from puzzlegen.render.text_game import counted
from solver.analysis.effects import named_cards
from solver.game import tunnels
from solver.game.cards import ALARMS, Card, Kind
from solver.game.grid import EAST, LETTERS, Direction, cell_name
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove
from solver.game.position import HAND_LIMIT, Decision, Player, Position
from solver.game.table import Table
from solver.game.unseen import UnknownCard

Json: TypeAlias = dict[str, Any]


def position_view(position: Position, *, hide_pile: bool = False, numbers: Mapping[Place, int] | None = None) -> Json:
    """The card placed last is outlined. A hidden pile leaves nothing in the view but its size."""
    pile = () if hide_pile else position.pile
    held = [*(card for hand in position.hands for card in hand), *position.playable]
    choices = _choices(position)
    return {
        "table": _table(position, numbers),
        "status": position.status,
        "ending": position.ending and wording.sentence(position.ending),
        "decision": position.decision,
        "mover": position.mover,
        "placed": position.placed,
        "max_cards": position.max_cards,
        "open_tunnels": position.table.open_tunnels,
        "players": [{"hand": names(player.hand), "notes": _notes(player)} for player in position.players],
        "alarm": position.alarm and str(position.alarm),
        "pile": None if hide_pile else names(pile),
        "pile_size": len(position.pile),
        "cards": card_views([*held, *pile]),
        "choices": choices,
        "prompt": _prompt(position, choices),
    }


def _table(position: Position, numbers: Mapping[Place, int] | None) -> Json:
    last = position.table.cards[1:][-1:] if position.placed else ()
    scene = table_scene(position.table, highlighted=last, numbers=numbers)._replace(background=None)
    return {"svg": to_svg(scene), "frame": [scene.left, scene.top, scene.width, scene.height], "cell": CELL}


def card_views(cards: Iterable[Card]) -> Json:
    known = (card for card in cards if not isinstance(card, UnknownCard))
    return {str(card): {"svg": card_svg(card), "about": wording.about(card.kind)} for card in known}


def names(cards: Iterable[Card]) -> list[str]:
    return list(map(str, cards))


@lru_cache(maxsize=4096)
def card_svg(card: Card, direction: Direction = EAST) -> str:
    return to_svg(card_scene(card, direction))


def news(before: Position, move: Move, after: Position) -> str:
    """What a move did that the table does not show: cards that an alarm took out of the pile."""
    played = [move.card.in_hand] if isinstance(move, Place | Discard) else []
    gone = list((Counter(before.cards_left) - Counter([*after.cards_left, *played])).elements())
    if not gone:
        return ""
    if before.alarm and before.alarm.kind is Kind.ALARM5:
        return f"The alarm took {counted(len(gone), 'card')} out of the pile."
    alarms = " and ".join(wording.NAMES[card.kind] for card in gone if card.kind in ALARMS)
    rest = sum(card.kind not in ALARMS for card in gone)
    took = f", with {counted(rest, 'card')} of the pile" if rest else ""
    return f"An alarm was drawn that fits nowhere, but it still sounds. Set aside: {alarms}{took}."


def move_view(position: Position, move: Move) -> Json:
    """A move as the page's controls would enter it: the cards to pick, in the hand or on the table."""
    if isinstance(move, Remove):
        picks = [cell_name(place.cell) for place in position.removed_by(move)]
    else:
        picks = names(named_cards(move))
    return {"move": str(move), "kind": type(move).__name__.lower(), "picks": picks}


def _choices(position: Position) -> Json:
    def allowed(move: Move) -> bool:
        return position.why_not(move) is None

    table = position.table
    fitting = {card: table.placements(card) for card in dict.fromkeys(position.playable)}
    fitting = {card: places for card, places in fitting.items() if places and allowed(places[0])}
    return {
        "place": {str(card): [_placement(table, place) for place in places] for card, places in fitting.items()},
        "poses": {_pose(p): card_svg(p.card, p.direction) for places in fitting.values() for p in places},
        "exchange": allowed(Exchange(position.playable[:1])),
        "discard": position.decision is Decision.DISCARD,
        "pass": allowed(Pass()),
        "remove": _removal(table) if position.decision is Decision.MAP else None,
    }


def _placement(table: Table, place: Place) -> Json:
    return {
        "move": str(place),
        "cells": place.cells,
        "spots": [cell for cell in place.cells if cell in table.open_cells],
        "pose": _pose(place),
        "exits": place.card.mouths,  # tells the two sides of Bandido's card apart
    }


def _pose(place: Place) -> str:
    return f"{place.card} {LETTERS[place.direction]}"


def _removal(table: Table) -> Json:
    """The cards worth offering to a map. Whether the chosen ones may go together is judged when they are sent."""
    # Listing every legal choice takes seconds on a large table. A card is in some choice if it cuts off, with
    # itself, no more cards than the map removes; and the cards that it cuts off are those that it dominates.
    dominator = nx.immediate_dominators(nx.DiGraph(tunnels.tunnel_graph(table)), 0)
    takes: Counter[int] = Counter()
    for number in dominator:
        while number:
            takes[number] += 1
            number = dominator[number]
    loose = [table.cards[number] for number, count in sorted(takes.items()) if count <= tunnels.MAP_REMOVES]
    return {
        "count": min(tunnels.MAP_REMOVES, len(table.cards) - 1),
        "cards": [{"name": cell_name(place.cell), "cells": place.cells} for place in loose],
    }


def _prompt(position: Position, choices: Json) -> str:
    match position.decision:
        case Decision.OVER:
            return ""
        case Decision.MAP:
            count = counted(choices["remove"]["count"], "card")
            return f"Map! Pick {count} on the table to remove. The rest must stay joined to the start card."
        case Decision.DYNAMITE:
            return "Dynamite! Place another card at once."
        case Decision.ALARM:
            return "Alarm! It must be placed now."
        case Decision.DISCARD:
            return "Alarm! Pick a card to discard."
        case Decision.AFTER_EXCHANGE:
            return "Place one of your cards now, or pass."
    if choices["exchange"]:
        return "No card fits. Pick one or more to put under the pile, in order, and draw as many."
    return "Pick a card from the hand below." if choices["place"] else "Nothing can be played, so pass."


def _notes(player: Player) -> list[str]:
    notes = [f"hand limit {player.limit}"] if player.limit != HAND_LIMIT else []
    if player.shovelling:
        notes.append("shovel: no draw until the hand is empty")
    return notes + [f"{kind} from the next turn" for kind in player.waiting]
