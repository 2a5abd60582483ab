"""A game in words and characters: how it stands, and its moves by player."""

import textwrap
from collections.abc import Collection

from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.table import draw_cards, draw_table
from solver.game.grid import Cell
from solver.game.history import card_numbers, played
from solver.game.moves import Place
from solver.game.position import Status
from solver.game.record import Game
from solver.reasons.in_time import ordinary_reach
from solver.words.english import counted
from solver.words.verdicts import consequences, new_pile, standing

_MOVE_WIDTH = 26  # holds any placement near the start card


def draw_game(game: Game, style: Style, *, marked: Collection[Cell] = ()) -> str:
    """The table after the game's moves, with each card's number."""
    return draw_table(game.position.table, style, numbers=card_numbers(game), marked=marked)


def draw_position(game: Game, style: Style, *, marked: Collection[Cell] = ()) -> str:
    """All that a player needs: how the game stands, the table, the hands and the pile."""
    position = game.position
    parts = [standing(position), draw_game(game, style, marked=marked)]
    if position.status is Status.PLAYING:
        if position.alarm:
            parts.append(f"Just drawn:\n{draw_cards([position.alarm], style)}")
        for seat, hand in enumerate(position.hands, 1):
            parts.append(
                f"Player {seat} holds:\n{draw_cards(hand, style)}" if hand else f"Player {seat} holds nothing."
            )
        parts.append(_list_pile(game, style))
    return "\n\n".join(parts)


def _list_pile(game: Game, style: Style) -> str:
    names, near = list(map(str, game.position.pile)), ordinary_reach(game.position)
    if game.extra.get("face_down"):
        return f"Pile ({counted(len(names), 'card')}): face down"
    lines = [f"Pile ({counted(len(names), 'card')}, top first): {' '.join(names[:near]) if names else 'empty'}"]
    if rest := names[near:]:
        lines.append(f"Beyond ordinary reach ({len(rest)}): {' '.join(rest)}")
    return "\n".join(wrapped(line, style) for line in lines)


def list_moves(game: Game, after: int = 0) -> str:
    """The moves that follow the first `after`: who makes each, the number of its card, and what it brings about."""
    lines = ["move  player  card"]
    for number, (before, move, then) in list(enumerate(played(game), 1))[after:]:
        columns = f"{number:4}  {before.mover + 1:6}  {then.placed if isinstance(move, Place) else '':4}  "
        row, clauses = f"{columns}{move!s:{_MOVE_WIDTH}} ", consequences(before, move, then)
        note = (";\n" + " " * (len(row) + 1)).join(clauses)
        lines.append(f"{row}({note})" if note else row.rstrip())
        if order := new_pile(then):
            lines.append(textwrap.indent(textwrap.fill(f"({order})", break_on_hyphens=False), " " * len(columns)))
    return "\n".join(lines)


def wrapped(text: str, style: Style) -> str:
    return textwrap.fill(text, style.width, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)
