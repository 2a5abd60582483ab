"""Seeded positions that are small enough for the brute force, each built around one special rule.

A win is planted first: a table, and a few cards that close it. Those cards are then dealt among others that mostly
fit nowhere, which forces exchanges and keeps the game small. Often the deal spoils the win, and that gives
unsolvable positions that are near misses.

`python -m tests.small_positions COUNT` prints positions with their answers, one JSON object a line.
"""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import count

from solver.game import tunnels
from solver.game.cards import ALARMS, BANDIDO, BANDIDO_FACES, GOAL_KINDS, Card, Kind
from solver.game.house_rules import HouseRules
from solver.game.moves import Exchange, Place, Remove
from solver.game.position import Decision, Mode, Status
from solver.game.record import Game
from solver.game.splitmix import SplitMix64
from solver.game.table import Table
from tests.brute_force import Answer, TooManyPositionsError, brute_force

COUNT = int(os.environ.get("BANDIDA_SMALL_POSITIONS", "210"))  # how many a property test takes
MOST_POSITIONS = 250

SHAPES = sorted({Card(a, b).upright() for a in range(16) if not a & 2 for b in range(8)} - {Card(0, 0)})
NO_TUNNEL = Card(0, 0)
EXTRAS = [kind for kind in Kind if kind not in GOAL_KINDS]


class Dice(SplitMix64):
    def chance(self, percent):
        return self.below(100) < percent

    def shuffled(self, items):
        items = list(items)
        self.shuffle(items)
        return items


# Whether a position needs a rule: its shortest win is another, or gone, once the rule is taken away.


def forbidding(is_forbidden):
    def shortest_without(game):
        return _shortest(game.position, allowed=lambda position, move: not is_forbidden(position, move))

    return shortest_without


def changing(change):
    return lambda game: _shortest(change(game).position)


def _shortest(position, allowed=None):
    return brute_force(position, allowed=allowed, most_positions=4 * MOST_POSITIONS).shortest


def made_plain(kind):
    def plain(cards):
        return tuple(card._replace(kind=Kind.PLAIN) if card.kind is kind else card for card in cards)

    return changing(lambda game: replace(game, hands=tuple(map(plain, game.hands)), pile=plain(game.pile)))


def without_house_rule(name):
    return changing(lambda game: replace(game, rules=replace(game.rules, **{name: False})))


def _with_one_exchange(game):
    """Try each line up to its first exchange, and from there only the lines that have no other."""
    lengths = []

    def until_exchange(position, move):
        if isinstance(move, Exchange):
            lengths.append(_shortest(position.play(move), lambda _, later: not isinstance(later, Exchange)))
        return not isinstance(move, Exchange)

    lengths.append(_shortest(game.position, until_exchange))
    return min((length for length in lengths if length is not None), default=None)


def _without_placing_a_buried_card(game):
    """Each card of the win in turn may not be buried. Unless one of them must be, the win stays."""
    cards = {move.card.in_hand for move in brute_force(game.position).solution if isinstance(move, Place)}
    return _shortest(game.position, lambda _, move: not (isinstance(move, Exchange) and cards & set(move.cards)))


def _removes_a_goal(position, move):
    return isinstance(move, Remove) and any(place.card.kind in GOAL_KINDS for place in position.removed_by(move))


def _is_second_map(position, move):
    return isinstance(move, Remove) and all(card.kind is not Kind.MAP for card in position.cards_left)


def _fills_a_freed_dead_cell(game):
    dead = [cell for cell in game.position.table.open_cells if _is_dead(game.position, cell)]
    return _shortest(game.position, lambda _, move: not (dead and isinstance(move, Remove)))


def _is_dead(position, cell):
    return not any(cell in place.cells for card in position.cards_left for place in position.table.placements(card))


def _shows(face):
    return forbidding(lambda _, move: isinstance(move, Place) and move.card == face)


@dataclass(frozen=True)
class Recipe:
    shortest_without: Callable
    planted: tuple = ()  # kinds among the cards of the planted win
    in_pile: tuple = ()  # kinds among the other cards of the pile
    lengths: tuple = (2, 3, 3, 4)  # of the planted win
    players: tuple = (1, 1, 1, 2, 2, 3, 4)
    hands: tuple = (0, 1, 2, 2, 3, 3, 3, 4)
    spare: tuple = (1, 2, 3, 4)  # other cards in the pile
    held: int = 50  # the chance, in percent, that a card of the win starts in a hand
    house_rule: str = ""
    modes: tuple = (Mode.CATCH, Mode.CATCH, Mode.ESCAPE)
    faces: tuple = BANDIDO_FACES
    goal_on_table: int = 25


NO_EXCHANGE = forbidding(lambda _, move: isinstance(move, Exchange))
FEW = (1, 1, 2)
RECIPES = {
    "exchange": Recipe(NO_EXCHANGE, held=30),
    "exchange-twice": Recipe(_with_one_exchange, held=10, hands=(1, 2, 3), spare=(3, 4, 5, 6)),
    "come-round": Recipe(_without_placing_a_buried_card, lengths=(2, 3), held=0, hands=(0,), players=FEW),
    "map": Recipe(made_plain(Kind.MAP), (Kind.MAP,), held=70),
    "map-dead-cell": Recipe(_fills_a_freed_dead_cell, (Kind.MAP,), lengths=(2, 3), held=70),
    "map-goal": Recipe(forbidding(_removes_a_goal), (Kind.MAP, Kind.LADDER), modes=(Mode.ESCAPE,), goal_on_table=100),
    "two-maps": Recipe(forbidding(_is_second_map), (Kind.MAP, Kind.MAP), lengths=(3, 4), held=70),
    "dynamite": Recipe(made_plain(Kind.DYNAMITE), (Kind.DYNAMITE,), held=85, spare=(0, 1, 1, 2)),
    "backpack": Recipe(made_plain(Kind.BACKPACK), (Kind.BACKPACK,), lengths=(3, 4), players=FEW, spare=(1, 2, 3)),
    "shovel": Recipe(made_plain(Kind.SHOVEL), (Kind.SHOVEL,), lengths=(3, 4), players=FEW, held=75, spare=(1, 2)),
    "alarm1-placed": Recipe(made_plain(Kind.ALARM1), (Kind.ALARM1,)),
    "alarm1-set-aside": Recipe(made_plain(Kind.ALARM1), in_pile=(Kind.ALARM1,)),
    "alarm5-placed": Recipe(made_plain(Kind.ALARM5), (Kind.ALARM5,), spare=(2, 5, 6, 7)),
    "alarm5-set-aside": Recipe(made_plain(Kind.ALARM5), in_pile=(Kind.ALARM5,), spare=(2, 5, 6, 7)),
    "reshuffle": Recipe(
        changing(lambda game: replace(game, reshuffle_seed=game.reshuffle_seed + 1)),
        in_pile=(Kind.ALARM5,),
        lengths=(2, 2, 3),
        hands=(1, 2, 3),
        spare=(6, 7, 8),
        held=30,
        modes=(Mode.ESCAPE,),
        goal_on_table=0,
    ),
    "bandido-6": Recipe(_shows(BANDIDO_FACES[0]), modes=(Mode.LOVERS,), faces=BANDIDO_FACES[:1], lengths=(3, 4, 5)),
    "bandido-5": Recipe(_shows(BANDIDO_FACES[1]), modes=(Mode.LOVERS,), faces=BANDIDO_FACES[1:], lengths=(3, 4, 5)),
    "play-out-hands": Recipe(without_house_rule("play_out_hands"), house_rule="play_out_hands", spare=(0, 1)),
    "objects-at-once": Recipe(
        without_house_rule("objects_at_once"), house_rule="objects_at_once", players=FEW, spare=(0, 1, 2), held=70
    ),
    "max-cards": Recipe(changing(lambda game: replace(game, max_cards=None))),
    "large-hand": Recipe(NO_EXCHANGE, hands=(4, 5, 6), players=FEW, spare=(1, 2)),
}
RULES = tuple(RECIPES)
ROLLED_RULES = ("play_out_hands", "objects_at_once")  # rolling for one more would change every position
# Few positions turn out to need these rules, so that a short run would have none. These seeds give some that do.
RARE_SEEDS = {"backpack": (932, 1919), "reshuffle": (1484, 1673), "two-maps": (258,), "map-dead-cell": (277,)}


@dataclass(frozen=True)
class SmallPosition:
    seed: int
    rule: str  # that it was built around
    game: Game  # its moves may stop in the middle of a turn
    answer: Answer  # for `game.position`

    @property
    def needs_its_rule(self):
        """Whether taking the rule away changes the answer for the opening."""
        opening = self.game.after(0)
        with suppress(TooManyPositionsError):
            return RECIPES[self.rule].shortest_without(opening) != _shortest(opening.position)
        return False

    def to_json(self):
        return {
            "id": f"small-{self.seed}",
            "rule": self.rule,
            "needs_rule": self.needs_its_rule,
            "game": self.game.to_json(),
            "shortest": self.answer.shortest,
            "final_tables": len(self.answer.final_tables),
        }


@cache
def small_position(seed):
    """The same position for a seed everywhere. Seeds go through the rules in turn."""
    rule = RULES[seed % len(RULES)]
    dice = Dice(seed)
    wants_a_win = dice.chance(50)
    for attempt in count():
        game = _game(dice, rule, whole_hand=seed % 5 == 0)
        if game is None or game.position.status is not Status.PLAYING:
            continue
        with suppress(TooManyPositionsError):
            answer = brute_force(game.position, most_positions=MOST_POSITIONS)
            if answer.shortest is None and (wants_a_win or answer.positions < 3) and attempt < 30:
                continue
            if moves := _way_into_a_turn(dice, game, answer):
                game = game.play(*moves)
                answer = brute_force(game.position)
            return SmallPosition(seed, rule, game, answer)


def small_positions(how_many=COUNT):
    return map(small_position, range(how_many))


def _way_into_a_turn(dice, game, answer):
    """Now and then, the moves up to a decision in the middle of a turn: those of the win, or random ones."""
    position, line, stops = game.position, [], []
    if dice.chance(45):
        script = iter(answer.solution if dice.chance(70) else ())
        while position.status is Status.PLAYING and len(line) < 6:
            if position.decision is not Decision.TURN:
                stops.append(tuple(line))
            line.append(next(script, None) or dice.choice(position.legal_moves()))
            position = position.play(line[-1])
    return dice.choice(stops) if stops else ()


def _game(dice, rule, whole_hand):
    recipe = RECIPES[rule]
    if rule == "objects-at-once":
        recipe = replace(recipe, planted=(dice.choice((Kind.BACKPACK, Kind.SHOVEL)),))
    mode, start = dice.choice(recipe.modes), dice.choice((5, 6))
    if not (planted := _plant(dice, recipe, mode, start)):
        return None
    table, win, tables = planted
    if rule == "come-round":
        # The last card of the win is the first player's only card, and does not fit yet.
        if table.fits(win[-1]):
            return None
        hands, pile = _deal(dice, recipe, win[:-1], tables)
        hands = ((win[-1],), *hands[1:])
    else:
        hands, pile = _deal(dice, recipe, win, tables)
    house_rules = {name: name == recipe.house_rule or dice.chance(20) for name in ROLLED_RULES}
    house_rules["exchange_whole_hand"] = whole_hand
    limited = rule == "max-cards" or dice.chance(25)
    max_cards = max(1, len(win) - 1 + dice.below(3)) if limited else None
    return Game(hands, pile, mode, start, dice.below(1 << 31), max_cards, HouseRules(**house_rules), table.cards[1:])


# Planting a win


@cache
def _closed_table(number, start, face):
    """One of a stock of closed tables, since growing one costs more than all the rest. It may show Bandido's card."""
    dice = Dice(number)
    while True:
        table = Table.with_start(start)
        wandering = 1 + dice.below(4)
        while table and table.open_cells and len(table.cards) < 13:
            if face and len(table.cards) == wandering:
                place = _best_placement(dice, table, [BANDIDO], lambda place: place.card == face)
            else:
                shapes = dice.shuffled(SHAPES)[: 3 if len(table.cards) <= wandering else 14]
                place = _best_placement(dice, table, shapes)
            table = place and table.lay(place)
        if table and not table.open_cells and (not face or table.holds(Kind.BANDIDO)):
            return table


def _best_placement(dice, table, cards, wanted=lambda place: True):
    places = [place for card in cards for place in table.placements(card) if wanted(place)]
    return min(dice.shuffled(places)[:25], key=lambda place: table.lay(place).open_tunnels, default=None)


def _plant(dice, recipe, mode, start):
    """A table, the cards of a win in playing order, and the tables on its way. It is built from the end."""
    table = _closed_table(dice.below(20), start, dice.choice(recipe.faces) if mode is Mode.LOVERS else None)
    length = dice.choice(recipe.lengths)
    kinds = [*recipe.planted, *([dice.choice(EXTRAS)] if dice.chance(30) else [])]
    ladder_on_table = mode is Mode.LOVERS or dice.chance(recipe.goal_on_table)
    if mode is not Mode.CATCH and not ladder_on_table:
        kinds.insert(0, Kind.LADDER)
    # The last card has no effect, so it is plain where the win is long enough.
    kinds = [*dice.shuffled([*kinds, *[Kind.PLAIN] * length][: max(length - 1, len(kinds))]), Kind.PLAIN]
    win, tables = [], []
    for kind in reversed(kinds):
        if kind is Kind.MAP and win:
            table = _before_removal(dice, table)
        loose = table and [place for place in table.cards[1:] if _is_loose(table, place)]
        if not loose:
            return None
        place = min(dice.shuffled(loose), key=lambda place: _distance_to_bandido(table, place))
        win.insert(0, BANDIDO if place.card.kind is Kind.BANDIDO else place.card._replace(kind=kind))
        table = table.without([place])
        tables.append(table)
    if mode is not Mode.CATCH and ladder_on_table:
        if not (plain := [place for place in table.cards[1:] if place.card.kind is Kind.PLAIN]):
            return None
        chosen = plain[-1] if dice.chance(60) else dice.choice(plain)
        ladder = replace(chosen, card=chosen.card._replace(kind=Kind.LADDER))
        table = Table.of(ladder if place == chosen else place for place in table.cards)
    return table, win, tables


def _is_loose(table, place):
    """Whether the other cards stay joined without it. Most cards are plainly so, and that spares the graph."""
    number = table.cards.index(place)
    return sum(number in joint for joint in tunnels.joints(table)) == 1 or not tunnels.cut_off(table, [place])


def _distance_to_bandido(table, place):
    cells = [cell for other in table.cards if other.card.kind is Kind.BANDIDO for cell in other.cells]
    return min((abs(x - a) + abs(y - b) for x, y in cells for a, b in place.cells), default=0)


def _before_removal(dice, table):
    for _ in range(tunnels.MAP_REMOVES):
        place = table and _best_placement(dice, table, dice.shuffled(SHAPES)[:4])
        table = place and table.lay(place)
    return table


# Dealing it


def _deal(dice, recipe, win, tables):
    stuck = next((card for card in dice.shuffled(SHAPES) if not any(table.fits(card) for table in tables)), NO_TUNNEL)

    def other():
        if dice.chance(88):
            return stuck
        return dice.choice([*win, dice.choice(SHAPES)]).upright()._replace(kind=Kind.PLAIN).upright()

    sizes = [dice.choice(recipe.hands) for _ in range(dice.choice(recipe.players))]
    hands, pile, turn = [[] for _ in sizes], [], 0
    for card in win:
        seat = turn % len(sizes)
        in_hand = card.kind not in ALARMS and len(hands[seat]) < sizes[seat] and dice.chance(recipe.held)
        (hands[seat] if in_hand else pile).append(card)
        turn += card.kind not in (*ALARMS, Kind.DYNAMITE)
    for hand, size in zip(hands, sizes, strict=True):
        hand += [other() for _ in range(size - len(hand))]
    for _ in range(dice.choice(recipe.spare)):
        pile.insert(dice.below(len(pile) + 1) if dice.chance(60) else len(pile), other())
    for kind in [*recipe.in_pile, *([dice.choice(EXTRAS)] if dice.chance(15) else [])]:
        pile.insert(dice.below(min(3, len(pile)) + 1), other()._replace(kind=kind).upright())
    return tuple(map(tuple, hands)), tuple(pile)


if __name__ == "__main__":
    for small in small_positions(int(sys.argv[1])):
        print(json.dumps(small.to_json()), flush=True)
