"""Seeded random games with the reference rules' answers at every step, for testing another copy of the rules.

`python -m tests.rule_vectors > puzzles/vectors/rules.jsonl` writes the ones that ship. See docs/site.md.
"""

import json
from dataclasses import replace

from solver.files.deck_file import load_deck
from solver.game.cards import ALARMS, GOAL_KINDS, Kind, parse_card
from solver.game.grid import DIRECTIONS, neighbour
from solver.game.house_rules import HOUSE_RULES, HouseRules
from solver.game.moves import Discard, Exchange, Pass, Place, Remove, parse_move
from solver.game.position import HAND_LIMIT, Mode
from solver.game.record import Game
from solver.game.splitmix import SplitMix64

MOST_MOVES = 60  # exchanges alone could go on for ever
SPECIAL_KINDS = [kind for kind in Kind if kind is not Kind.PLAIN and kind not in GOAL_KINDS]
SHAPES = [card for card in load_deck().cards if card.kind is Kind.PLAIN]
DEAD_ENDS = [card for card in SHAPES if card.mouths == 1]


def vector(seed):
    dice = SplitMix64(seed)
    game = _random_game(dice)
    position, steps = game.position, []
    while True:
        legal = position.legal_moves()
        illegal = {str(move) for move in _near_misses(dice, position, legal) if position.why_not(move)}
        step = _state(position) | {"legal": sorted(map(str, legal)), "illegal": sorted(illegal)}
        steps.append(step)
        if not legal or len(steps) > MOST_MOVES:
            break
        # The best of a few, so that some games are won and many get stuck, as they do with few tunnels open.
        tried = [(position.play(move), move) for move in (dice.choice(legal) for _ in range(3))]
        position, move = min(tried, key=lambda each: each[0].table.open_tunnels)
        step["move"] = str(move)
    file = game.to_json() | {"reshuffle_seed": str(game.reshuffle_seed)}
    return {"id": f"rules-{seed:03}", "game": file, "steps": steps}


def shipped():
    """Random games seldom exchange, so those that do are picked from many more."""
    vectors = list(map(vector, range(160)))
    exchanging = [each for each in vectors[40:] if any("exchange" in step.get("move", "") for step in each["steps"])]
    return vectors[:40] + exchanging + closed_tables()


def closed_tables():
    """Games that have ended before their first move: won, and lost for want of the ladder."""
    table = tuple(map(parse_move, ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S", "W-x 2,0 E"]))
    hand = parse_card("W-x:ladder"), parse_card("N-S")
    games = {Mode.CATCH: hand[1:], Mode.ESCAPE: hand}
    games = {mode: Game((cards,), (hand[1],), mode, table=table) for mode, cards in games.items()}
    return [
        {
            "id": f"closed-{mode}",
            "game": game.to_json(),
            "steps": [_state(game.position) | {"legal": [], "illegal": []}],
        }
        for mode, game in games.items()
    ]


def _random_game(dice):
    """A short pile that is thick with special cards."""
    mode, players = dice.choice(list(Mode)), 1 + dice.below(4)
    kinds = [kind for kind in SPECIAL_KINDS for _ in range(dice.below(3))]
    kinds += [Kind.PLAIN] * (HAND_LIMIT * players + dice.below(6))
    cards = [dice.choice(dice.choice([SHAPES, DEAD_ENDS]))._replace(kind=kind) for kind in kinds]
    cards += [card for card in load_deck().cards_for(mode) if card.kind in GOAL_KINDS]
    dice.shuffle(cards)
    hands = [[] for _ in range(players)]
    for hand in hands:
        for _ in range(HAND_LIMIT):
            hand.append(cards.pop(next(at for at, card in enumerate(cards) if card.kind not in ALARMS)))
    game = Game(tuple(map(tuple, hands)), tuple(cards), mode, 5 + dice.below(2), dice.next())
    rules = HouseRules.of(name for name in HOUSE_RULES if not dice.below(3))
    return replace(game, rules=rules, max_cards=None if dice.below(4) else 3 + dice.below(10))


def _near_misses(dice, position, legal):
    """Moves of every kind that look plausible. Most are illegal."""
    card = dice.choice([*position.playable, dice.choice(SHAPES)])
    beside = dice.choice(sorted(position.table.touched))
    cells = sorted(position.table.mouths)
    moves = [Pass(), Discard(card), Exchange((card,)), Exchange((card, card))]
    moves += [Place.of(card, beside, dice.choice(DIRECTIONS)), Remove(tuple(dice.choice(cells) for _ in range(3)))]
    if legal and isinstance(place := dice.choice(legal), Place):
        moves.append(Place.of(place.card, neighbour(place.cell, dice.choice(DIRECTIONS)), place.direction))
    return [dice.choice(moves) for _ in range(3)]


def _state(position):
    return {
        "status": str(position.status),
        "decision": str(position.decision),
        "mover": position.mover,
        "placed": position.placed,
        "open_tunnels": position.table.open_tunnels,
        "hands": [list(map(str, hand)) for hand in position.hands],
        "pile": list(map(str, position.pile)),
    }


def as_lines(vectors):
    return "".join(json.dumps(each, separators=(",", ":")) + "\n" for each in vectors)


if __name__ == "__main__":
    print(as_lines(shipped()), end="")
