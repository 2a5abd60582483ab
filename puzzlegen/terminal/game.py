"""A game in words and characters: how it stands, and its moves by player."""

import textwrap
from collections.abc import Collection
from itertools import pairwise

from puzzlegen.challenges.visible_pile import ordinary_reach
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.table import draw_cards, draw_table
from solver.game.grid import Cell
from solver.game.moves import Place
from solver.game.position import Decision, Position, Status
from solver.game.record import Game
from solver.words.english import counted

DECISIONS = {
    Decision.TURN: "to move",
    Decision.DYNAMITE: "to place another card after the dynamite",
    Decision.AFTER_EXCHANGE: "to place a card or pass after the exchange",
    Decision.MAP: "to remove cards for the map",
    Decision.ALARM: "to place the alarm",
    Decision.DISCARD: "to discard a card",
}


def card_numbers(game: Game) -> dict[Place, int]:
    """Each placed card's number in playing order."""
    steps = zip(game.moves, pairwise(game.positions()), strict=True)
    return {move: after.placed for move, (_, after) in steps if isinstance(move, Place)}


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
        parts.append(_list_pile(position, style))
    return "\n\n".join(parts)


def _list_pile(position: Position, style: Style) -> str:
    names, reach = list(map(str, position.pile)), ordinary_reach(position)
    near = " ".join(names[:reach]) if names else "empty"
    lines = [f"Pile ({counted(len(names), 'card')}, top first): {near}"]
    if rest := names[reach:]:
        lines.append(f"Beyond ordinary reach ({len(rest)}): {' '.join(rest)}")
    return "\n".join(wrapped(line, style) for line in lines)


def standing(position: Position) -> str:
    """One line, such as `Playing (catch): 2 cards placed, 4 open tunnels. Player 1 to move.`"""
    placed = counted(position.placed, "card") + " placed"
    if position.max_cards:
        placed += f" of at most {position.max_cards}"
    head = f"{position.status.capitalize()} ({position.mode}): {placed}"
    if position.status is not Status.PLAYING:
        return f"{head}; {position.ending}."
    tunnels = counted(position.table.open_tunnels, "open tunnel")
    return f"{head}, {tunnels}. Player {position.mover + 1} {DECISIONS[position.decision]}."


def list_moves(game: Game, after: int = 0) -> str:
    """The moves that follow the first `after`, with who makes each and the number of the card that it places."""
    lines = ["move  player  card"]
    for number, (move, (before, then)) in enumerate(zip(game.moves, pairwise(game.positions()), strict=True), 1):
        if number > after:
            lines.append(
                f"{number:4}  {before.mover + 1:6}  {then.placed if isinstance(move, Place) else '':4}  {move}"
            )
    return "\n".join(lines)


def wrapped(text: str, style: Style) -> str:
    return textwrap.fill(text, style.width, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)
