"""Sentences for a player who sees the table and the cards, but no coordinates and no notation."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from solver.game.cards import Card, Kind
from solver.game.grid import Cell
from solver.game.position import Position
from solver.game.table import Table
from solver.words.english import listed_cells

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_REGIONS = (
    ("at the top left", "at the top", "at the top right"),
    ("on the left", "in the middle", "on the right"),
    ("at the bottom left", "at the bottom", "at the bottom right"),
)


@dataclass(frozen=True)
class Remark:
    """Words about some cells of the table, which they call "the marked cell" or "the marked cells"."""

    text: str
    cells: tuple[Cell, ...] = ()

    @property
    def spelt_out(self) -> str:
        """The text for a reader who has coordinates instead of marks."""
        return re.sub(r"the marked (cells?)", rf"\1 {listed_cells(self.cells)}", self.text) if self.cells else self.text


def marked(cells: Collection[Cell]) -> str:
    return "the marked cell" if len(cells) == 1 else "the marked cells"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def so_many(count: int, noun: str) -> str:
    """Such as `two cards`."""
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def ordinal(count: int) -> str:
    if count <= len(_ORDINALS):
        return _ORDINALS[count - 1]
    return f"{count}{'th' if count % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def kind_name(kind: Kind) -> str:
    return {Kind.BANDIDO: "Bandido's card", Kind.ALARM1: "the alarm", Kind.ALARM5: "the alarm"}.get(kind, f"the {kind}")


def card_name(card: Card) -> str:
    if card.kind is not Kind.PLAIN:
        return kind_name(card.kind)
    return "a dead end" if card.mouths == 1 else f"a card with {so_many(card.mouths, 'mouth')}"


def player_name(position: Position) -> str:
    """Of the player who decides. Follow it with `can` or `must`, which also suit the `you` of a lone player."""
    return f"player {position.mover + 1}" if len(position.players) > 1 else "you"


def region(table: Table, cells: Collection[Cell]) -> str:
    """Where the cells lie in a picture of this table, such as `at the top left`."""

    def third(axis: int) -> int:
        shown = [cell[axis] for cell in (*table.mouths, *table.open_cells)]
        middle = sum(cell[axis] for cell in cells) / len(cells)
        return min(2, max(0, int(3 * (middle - min(shown) + 0.5) / (max(shown) - min(shown) + 1))))

    return _REGIONS[third(1)][third(0)]
