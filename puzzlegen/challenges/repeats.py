"""When two puzzles are the same one: also if one is the other moved, turned or seen in a mirror."""

import datetime
import hashlib
from collections.abc import Iterable

from puzzlegen.challenges.challenge import Challenge
from solver.game.cards import Card
from solver.game.grid import DIRECTIONS, NORTH, SOUTH, Cell, Mouths, opposite, turned
from solver.game.record import Game
from solver.game.table import Table


def fingerprint(game: Game) -> str:
    """Equal for repeats.

    An endgame is known by its table alone: other cards for the same table would still feel like a repeat.
    """
    if game.table:
        table = game.opening.table
        form = min(repr(_table_form(table, quarters, mirror)) for quarters in DIRECTIONS for mirror in (False, True))
    else:
        form = min(repr(_deal_form(game, mirror)) for mirror in (False, True))
    return hashlib.sha256(form.encode()).hexdigest()[:16]


class Register:
    """The puzzles and dates of a series so far, each with the name of the challenge that has it."""

    def __init__(self) -> None:
        self.puzzles: dict[str, str] = {}
        self.dates: dict[datetime.date, str] = {}

    def enter(self, challenge: Challenge, name: str) -> list[str]:
        """Add a challenge, and say what it repeats."""
        problems = []
        if (puzzle := fingerprint(challenge.game)) in self.puzzles:
            problems.append(f"series: it is the same puzzle as {self.puzzles[puzzle]}")
        if challenge.date in self.dates:
            problems.append(f"series: {challenge.date} is also the date of {self.dates[challenge.date]}")
        self.puzzles.setdefault(puzzle, name)
        if challenge.date:
            self.dates.setdefault(challenge.date, name)
        return problems


def _table_form(table: Table, quarters: int, mirror: bool) -> list[list[tuple[int, int, Mouths]]]:
    def seen(cell: Cell) -> Cell:
        x, y = cell[0], -cell[1] if mirror else cell[1]
        for _ in range(quarters):
            x, y = -y, x
        return x, y

    cells = {cell: seen(cell) for cell in table.mouths}
    left, top = map(min, zip(*cells.values(), strict=True))
    return sorted(
        sorted(
            (cells[cell][0] - left, cells[cell][1] - top, turned(_mirrored(mouths) if mirror else mouths, quarters))
            for cell, mouths in place.halves
        )
        for place in table.cards
    )


def _deal_form(game: Game, mirror: bool) -> object:
    """The start card is its own mirror image, so a deal has just one other form: that with every card mirrored."""

    def names(cards: Iterable[Card]) -> list[str]:
        if mirror:
            cards = (Card(_mirrored(card.first), _mirrored(card.second), card.kind).upright() for card in cards)
        return list(map(str, cards))

    return game.start, [sorted(names(hand)) for hand in game.hands], names(game.pile)


def _mirrored(mouths: Mouths) -> Mouths:
    """North and south change places."""
    return sum(1 << (opposite(side) if side in (NORTH, SOUTH) else side) for side in DIRECTIONS if mouths >> side & 1)
