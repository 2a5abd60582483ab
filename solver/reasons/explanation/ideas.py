"""The idea of a puzzle in one sentence, and a hint that points at it without naming a card."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from solver.game.cards import ALARMS, GOAL_KINDS, Kind
from solver.game.grid import Cell
from solver.game.moves import Exchange, Move, Place, Remove
from solver.game.restrictions import Without
from solver.reasons.explanation.traps import Trap, looks
from solver.reasons.explanation.win import Win
from solver.reasons.explanation.words import card_name, kind_name, number, player_name, region, sentence, so_many


class Idea(NamedTuple):
    text: str
    hint: str


def find_idea(win: Win, traps: Sequence[Sequence[Trap]], needs: Without) -> Idea:
    """`traps` are those of each move, and `needs` the ways of playing that no win does without."""
    reader = _Reader(win, traps)
    tricks: dict[Without, Callable[[], Iterator[Idea]]] = {
        Without.MAP: reader.clearing,
        Without.ALARM: reader.alarm,
        Without.DYNAMITE: reader.dynamite,
        Without.SHOVEL: reader.shovel,
        Without.BACKPACK: reader.backpack,
        Without.EXCHANGE: reader.stuck_hand,
        Without.HOLD_LADDER: reader.kept_ladder,
    }
    plain = (reader.branching, reader.kept_card, reader.bandido, reader.tight_cell, reader.loop, reader.dead_ends)
    idea = next(idea for read in [*(tricks[each] for each in tricks if each in needs), *plain] for idea in read())
    return Idea(sentence(idea.text), idea.hint)


class _Reader:
    """Each public method gives the ideas of one kind that the win has, the best first."""

    def __init__(self, win: Win, traps: Sequence[Sequence[Trap]]) -> None:
        self.win, self.traps = win, traps

    def clearing(self) -> Iterator[Idea]:
        for index, move in enumerate(self.win.moves):
            if isinstance(move, Remove) and (gone := self.win.cleared(index)):
                where = self._region([cell for place in gone for cell in place.cells])
                yield Idea(
                    f"play the map as {self.win.card(index - 1)} and clear away {so_many(len(gone), 'card')} {where}, "
                    f"so that {self._finale(index)}",
                    f"This table cannot be closed as it lies. Look at what is in the way {where}.",
                )

    def alarm(self) -> Iterator[Idea]:
        for index in self._placing(*ALARMS):
            yield Idea(
                f"the alarm comes as {self.win.card(index)} and must be placed at once, so have its place ready: "
                f"it {self._deed(index)}",
                "One card of the pile will not wait for its turn. Count when it comes, and have a place ready for it.",
            )

    def dynamite(self) -> Iterator[Idea]:
        for index in self._placing(Kind.DYNAMITE):
            position = self.win.positions[index]
            if len(position.players) > 1 and index + 1 in self.win.places:
                gain = f"{player_name(position)} can follow it at once with {self._named(index + 1)}"
            else:
                gain = f"two cards go down before the next draw, and {self._gain(Kind.DYNAMITE)}"
            yield Idea(
                f"time the dynamite as {self.win.card(index)}, {self._where(index)}, so that {gain}",
                "One card a turn does not work here. Look for the moment to place two in a row.",
            )

    def shovel(self) -> Iterator[Idea]:
        for index in self._placing(Kind.SHOVEL):
            yield Idea(
                f"play the shovel as {self.win.card(index)}, {self._where(index)}: it stops the draws of that hand, "
                f"so that {self._gain(Kind.SHOVEL)}",
                "Count the draws: who gets which card, and does the pile last? Drawing less can help.",
            )

    def backpack(self) -> Iterator[Idea]:
        for index in self._placing(Kind.BACKPACK):
            yield Idea(
                f"play the backpack as {self.win.card(index)}, {self._where(index)}: it adds a draw, "
                f"so that {self._gain(Kind.BACKPACK)}",
                "With the usual draws, a card that you need comes too late. Find a way to draw one more.",
            )

    def stuck_hand(self) -> Iterator[Idea]:
        for index, move in enumerate(self.win.moves):
            if not isinstance(move, Exchange):
                continue
            position = self.win.positions[index]
            held = {card for hand in position.hands for card in hand}
            later = [each for each in self.win.places if each > index]
            dug = max(later, key=lambda each: self._prize(each, held))
            who = f"leave {player_name(position)}" if len(position.players) > 1 else "leave yourself"
            when = f"after {so_many(position.placed, 'card')}" if position.placed else "at the start"
            yield Idea(
                f"{who} with no card that fits {when}, so that an exchange brings {self._named(dug)} in time",
                "A card that you need lies too deep in the pile. Being stuck can be useful.",
            )

    def kept_ladder(self) -> Iterator[Idea]:
        for index in self._placing(Kind.LADDER):
            makers = [each for each in self.win.places if index in self.win.followers(each)]
            opened = "".join(f" that {self.win.card(each)} opens" for each in makers[:1])
            yield Idea(
                f"keep the ladder back although it fits: as {self.win.card(index)} it closes the tunnel "
                f"{self._where(index)}{opened}",
                f"A card that fits early is needed later, {self._where(index)}. Do not hurry it.",
            )

    def branching(self) -> Iterator[Idea]:
        """A move that opens more tunnels than it closes, where a trap looks better."""
        win = self.win
        costs = {
            index: looks(win.positions[index + 1]) - looks(win.positions[index].play(self.traps[index][0].move))
            for index, place in win.places.items()
            if self.traps[index] and win.opened(index) > win.joined(index) and place.card.kind not in GOAL_KINDS
        }
        if costs and costs[index := max(costs, key=costs.__getitem__)] > 0:
            yield Idea(
                f"branch out before closing: {win.card(index)} opens more tunnels {self._where(index)}, "
                f"so that {self._finale(index)}",
                f"Closing tunnels as fast as you can does not work. Try opening more of them {self._where(index)}.",
            )

    def kept_card(self) -> Iterator[Idea]:
        """A card of the win that the most tempting trap spends earlier and elsewhere."""
        for index, traps in enumerate(self.traps):
            if traps and (later := self._misspent(traps[0].move, index)) is not None:
                yield Idea(
                    f"resist spending {card_name(self.win.places[later].card)} early: "
                    f"as {self.win.card(later)} it {self._deed(later)}",
                    f"A tempting move spends a card that you will need {self._where(later)}.",
                )

    def bandido(self) -> Iterator[Idea]:
        for index in self._placing(Kind.BANDIDO):
            yield Idea(
                f"build around Bandido's card: as {self.win.card(index)} it {self._deed(index)}",
                f"Plan first where the most mouths will lie. Look {self._where(index)}.",
            )

    def tight_cell(self) -> Iterator[Idea]:
        for index in self.win.places:
            if cell := self.win.only_card_for(index):
                where = self._region([cell])
                yield Idea(
                    f"only one kind of card fits the gap {where} that {self.win.card(index)} fills, "
                    "so plan the rest around it",
                    f"Start from the gap that the fewest cards fit. Look {where}.",
                )

    def loop(self) -> Iterator[Idea]:
        if self.win.joined(index := self._best_join()) > 1:
            yield Idea(
                f"lead the tunnels together instead of capping each, so that {self._finale()}",
                f"Tunnels can close each other. See which ones can meet {self._where(index)}.",
            )

    def dead_ends(self) -> Iterator[Idea]:
        where = self._where(min(self.win.places))
        yield Idea(
            f"close the tunnels one by one, starting {where}, and open none that the next cards cannot cap",
            f"Count the tunnels and the cards that can end one, and start {where}.",
        )

    def _misspent(self, trap: Move, index: int) -> int | None:
        right = self.win.places.get(index)
        if isinstance(trap, Place) and right and trap.card != right.card and trap not in self.win.moves:
            return self.win.uses(trap.card.in_hand, index)
        return None

    def _prize(self, index: int, held: Collection[object]) -> tuple[bool, bool]:
        """A card that no hand holds yet is worth digging for, above all a goal card."""
        card = self.win.places[index].card.in_hand
        return card not in held, card.kind in GOAL_KINDS

    def _gain(self, kind: Kind) -> str:
        """What goes wrong first if the objects of this kind do nothing, turned into what they achieve."""
        index, position = self.win.fails_without(kind)
        if position.ending and not position.pile:
            return "the pile lasts to the end"
        if index in self.win.places:
            return f"{player_name(self.win.positions[index])} can play {self._named(index)} in time"
        return "the later draws come right"

    def _finale(self, after: int = -1) -> str:
        index = self._best_join(after)
        return f"{self.win.card(index)} {self._deed(index)}"

    def _best_join(self, after: int = -1) -> int:
        later = [index for index in self.win.places if index > after]
        return max(later, key=lambda index: (self.win.joined(index), index))

    def _deed(self, index: int) -> str:
        joined, opened = self.win.joined(index), self.win.opened(index)
        verb = "closes" if not opened else "extends" if opened == 1 else "branches"
        deed = f"joins {number(joined)} tunnels" if joined > 1 else f"{verb} the tunnel"
        return f"{deed} {self._where(index)}"

    def _named(self, index: int) -> str:
        kind = self.win.places[index].card.kind
        return kind_name(kind) if kind in GOAL_KINDS else f"the card that {self._deed(index)}"

    def _placing(self, *kinds: Kind) -> list[int]:
        return [index for index, place in self.win.places.items() if place.card.kind in kinds]

    def _where(self, index: int) -> str:
        return self._region(self.win.places[index].cells)

    def _region(self, cells: Sequence[Cell]) -> str:
        return region(self.win.positions[0].table, cells)
