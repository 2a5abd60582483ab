"""The idea of a puzzle in one sentence, and a hint that points at it without naming a card."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from solver.analysis.explanation.purposes import Win
from solver.analysis.explanation.traps import Trap, looks
from solver.analysis.explanation.words import card_name, counted, kind_name, number, player_name, region, sentence
from solver.core.restrictions import Without
from solver.game.cards import ALARMS, GOAL_KINDS, Kind
from solver.game.grid import Cell
from solver.game.moves import Exchange, Move, Remove


class Idea(NamedTuple):
    text: str
    hint: str


def find_idea(win: Win, traps: Sequence[Sequence[Trap]], needs: Without) -> Idea:
    """`traps` are those of each move, and `needs` the ways of playing that no win does without."""
    reader = _Reader(win, traps)
    themed: dict[Without, Callable[[], Iterator[Idea]]] = {
        Without.MAP: reader.clearing,
        Without.ALARM: reader.alarm,
        Without.DYNAMITE: reader.two_in_a_row,
        Without.SHOVEL: reader.shovel,
        Without.BACKPACK: reader.backpack,
        Without.HOLD_LADDER: reader.kept_ladder,
        Without.EXCHANGE: reader.stuck_hand,
    }
    plain = (reader.sacrifice, reader.kept_card, reader.goal_place, reader.tight_cell, reader.loop, reader.dead_ends)
    idea = next(idea for read in [*(themed[each] for each in themed if each in needs), *plain] for idea in read())
    return Idea(sentence(idea.text), idea.hint)


class _Reader:
    """Each method gives an idea of its kind, if the win has one."""

    def __init__(self, win: Win, traps: Sequence[Sequence[Trap]]) -> None:
        self.win, self.traps = win, traps

    def clearing(self) -> Iterator[Idea]:
        for index, move in enumerate(self.win.moves):
            if isinstance(move, Remove):
                gone = [
                    place for place in self.win.positions[index].removed_by(move) if place.card.kind is not Kind.MAP
                ]
                where = self._region([cell for place in gone or [self.win.places[index - 1]] for cell in place.cells])
                yield Idea(
                    f"play the map as {self.win.card(index - 1)} and clear away {counted(len(gone), 'card')} {where}, "
                    f"so that {self._finale()}",
                    f"This table cannot be closed as it lies. Look at what is in the way {where}.",
                )

    def alarm(self) -> Iterator[Idea]:
        for index in self._placing(*ALARMS):
            yield Idea(
                f"the alarm must be placed the moment it is drawn, as {self.win.card(index)}, "
                f"so have a place ready for it {self._where(index)}",
                "One card of the pile will not wait for its turn. Count when it comes, and have a place ready for it.",
            )

    def two_in_a_row(self) -> Iterator[Idea]:
        for index in self._placing(Kind.DYNAMITE):
            if index + 1 in self.win.places:
                yield Idea(
                    f"time the dynamite as {self.win.card(index)}, {self._where(index)}, so that "
                    f"{player_name(self.win.positions[index])} can follow it at once with {self._named(index + 1)}",
                    "The usual order of turns does not work here. Someone has to place two cards in a row.",
                )

    def shovel(self) -> Iterator[Idea]:
        for index in self._placing(Kind.SHOVEL):
            yield Idea(
                f"play the shovel as {self.win.card(index)}, {self._where(index)}, so that its player stops drawing "
                "and the pile lasts",
                "Count the draws: who gets which card, and does the pile last? Drawing less can help.",
            )

    def backpack(self) -> Iterator[Idea]:
        for index in self._placing(Kind.BACKPACK):
            yield Idea(
                f"play the backpack as {self.win.card(index)}, {self._where(index)}, so that the extra draw brings "
                "the later cards in time",
                "With the usual draws, a card that you need comes too late. Find a way to draw one more.",
            )

    def kept_ladder(self) -> Iterator[Idea]:
        for index in self._placing(Kind.LADDER):
            maker = next(
                (each for each in range(index) if each in self.win.places and self.win.prepares(each) == index), None
            )
            tunnel = f"the tunnel {self._where(index)}"
            if maker is not None:
                tunnel += f" that {self.win.card(maker)} opens"
            yield Idea(
                f"keep the ladder back although it fits: it goes down as {self.win.card(index)}, on {tunnel}",
                f"A card that fits early is needed later, {self._where(index)}. Do not hurry it.",
            )

    def stuck_hand(self) -> Iterator[Idea]:
        for index, move in enumerate(self.win.moves):
            later = [each for each in self.win.places if each > index]
            if isinstance(move, Exchange) and later:
                position = self.win.positions[index]
                dug = next(
                    (each for each in later if self.win.places[each].card.in_hand not in sum(position.hands, ())),
                    later[0],
                )
                when = f"after {counted(position.placed, 'card')}" if position.placed else "at the start"
                yield Idea(
                    f"leave {player_name(position)} with no card that fits {when}, "
                    f"so that an exchange digs up {self._named(dug)}",
                    "A card that you need lies too deep in the pile. Being stuck can be useful.",
                )

    def sacrifice(self) -> Iterator[Idea]:
        """The move that looks worst beside a trap, if it opens more tunnels than it closes."""
        win = self.win
        gaps = {
            index: looks(win.positions[index + 1]) - looks(win.positions[index].play(traps[0].move))
            for index, traps in enumerate(self.traps)
            if traps and index in win.places and win.opened(index) > win.joined(index)
            and win.places[index].card.kind not in GOAL_KINDS
        }  # fmt: skip
        if gaps and gaps[index := max(gaps, key=gaps.__getitem__)] > 0:
            yield Idea(
                f"branch out before closing: {win.card(index)} opens more tunnels {self._where(index)}, "
                f"so that {self._finale(index)}",
                f"Closing tunnels as fast as you can does not work. Try opening more of them {self._where(index)}.",
            )

    def kept_card(self) -> Iterator[Idea]:
        """A card of the win that a trap spends earlier and elsewhere."""
        for index, traps in enumerate(self.traps):
            for trap in traps[:1]:
                if (later := self._misspent(trap.move, index)) is not None:
                    card = self.win.places[later].card
                    name = (
                        "the dead end" if card_name(card) == "a dead end" else card_name(card).replace("a ", "the ", 1)
                    )
                    yield Idea(
                        f"do not spend {name} where it first fits: as {self.win.card(later)} it "
                        f"{self._deed(later)} {self._where(later)}",
                        f"The most tempting move spends a card that you need {self._where(later)}.",
                    )

    def goal_place(self) -> Iterator[Idea]:
        for index in self._placing(Kind.BANDIDO):
            yield Idea(
                f"build around Bandido's card: it goes {self._where(index)} as {self.win.card(index)}, "
                f"where it meets {counted(self.win.joined(index), 'tunnel')} and opens {number(self.win.opened(index))}".replace(
                    "opens no", "opens none"
                ),
                f"Plan first where the card with the most mouths will lie. Look {self._where(index)}.",
            )

    def tight_cell(self) -> Iterator[Idea]:
        for index in self.win.places:
            if cell := self.win.only_card_for(index):
                where = self._region([cell])
                yield Idea(
                    f"only one kind of card fits the gap {where}, so plan the rest around laying it as {self.win.card(index)}",
                    f"Start from the gap that the fewest cards fit. Look {where}.",
                )

    def loop(self) -> Iterator[Idea]:
        index = self._best_join()
        if self.win.joined(index) > 1:
            yield Idea(
                f"lead the tunnels together instead of capping each, so that {self._finale()}",
                f"There are too few cards to close each tunnel by itself. See which can meet {self._where(index)}.",
            )

    def dead_ends(self) -> Iterator[Idea]:
        first = min(self.win.places)
        yield Idea(
            f"close the tunnels one by one, starting {self._where(first)}, and open none that the next cards cannot cap",
            f"Count the dead ends that you will get, and start {self._where(first)}.",
        )

    def _misspent(self, move: Move, index: int) -> int | None:
        card = getattr(move, "card", None)
        if card is None or move in self.win.moves or card == getattr(self.win.moves[index], "card", None):
            return None
        return self.win.uses(card.in_hand, index)

    def _finale(self, after: int = -1) -> str:
        index = self._best_join(after)
        return f"{self.win.card(index)} {self._deed(index)} {self._where(index)}"

    def _best_join(self, after: int = -1) -> int:
        later = [index for index in self.win.places if index > after]
        return max(later, key=lambda index: (self.win.joined(index), index))

    def _deed(self, index: int) -> str:
        joined = self.win.joined(index)
        if joined > 1:
            return f"joins {number(joined)} tunnels"
        return "carries the tunnel on" if self.win.opened(index) else "closes the tunnel"

    def _named(self, index: int) -> str:
        kind = self.win.places[index].card.kind
        return kind_name(kind) if kind in GOAL_KINDS else f"the card that {self._deed(index)} {self._where(index)}"

    def _placing(self, *kinds: Kind) -> list[int]:
        return [index for index, place in self.win.places.items() if place.card.kind in kinds]

    def _where(self, index: int) -> str:
        return self._region(self.win.places[index].cells)

    def _region(self, cells: Sequence[Cell]) -> str:
        return region(self.win.positions[0].table, cells)
