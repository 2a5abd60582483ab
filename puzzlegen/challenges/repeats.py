"""When two puzzles are the same one: also if one is the other moved, turned or seen in a mirror."""

import hashlib
from collections.abc import Iterable, Iterator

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


def repeats(series: Iterable[tuple[str, Challenge]]) -> Iterator[tuple[str, list[str]]]:
    """For each named challenge, how it repeats the puzzle or the date of one before it."""
    first: dict[str, str] = {}
    for name, challenge in series:
        problems = {fingerprint(challenge.game): "it is the same puzzle as"}
        if challenge.date:
            problems[str(challenge.date)] = f"{challenge.date} is also the date of"
        yield name, [f"series: {problem} {first[key]}" for key, problem in problems.items() if key in first]
        for key in problems:
            first.setdefault(key, name)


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
