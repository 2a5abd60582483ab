"""What `solve` and `check` have found, as a person reads it: the answer first, then the moves and the table."""

import json
from collections.abc import Sequence
from dataclasses import replace

from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.game import draw_game, list_moves, wrapped
from solver.engines.check import Standing
from solver.engines.result import MoveResult, Result, Shuffle, Verdict
from solver.game.history import up_to_the_shuffle
from solver.game.position import Status
from solver.game.record import Game
from solver.words.english import counted
from solver.words.verdicts import (
    HOW_TO_GO_ON,
    cards_range,
    headline,
    sampled_shuffles,
    set_up,
    shuffled_before,
    standing,
)


def draw_result(game: Game, result: Result, style: Style) -> str:
    position, summary = game.position, [headline(result)]
    if not result.settled and result.at_least > position.placed + 1:
        summary.append(f"Every {'such ' * bool(result.without)}win takes at least {result.at_least}.")
    if result.shuffle:
        summary.append(sampled_shuffles(result.shuffle))
    elif result.verdict is Verdict.UNKNOWN and position.all_known and not result.interrupted:
        summary.append("A longer --time-limit may decide it.")
    if position.reshuffled and position.status is Status.PLAYING:
        summary.append(shuffled_before(position))
    effort = f"Engine: {result.engine}, {counted(result.positions, 'position')}, {result.seconds:.2f} s."
    lost = result.verdict is Verdict.UNSOLVABLE and not result.without
    parts = ["\n".join([wrapped(" ".join(summary), style), *_about_the_game(game, lost, style), effort])]
    if result.each_move:  # the table that these moves are made on is of more use than that of one win
        parts += [_list_each_move(result.each_move), draw_game(game, style, marked=result.culprits)]
    elif not result.shuffle:
        end = game.play(*result.solution)
        parts += [list_moves(end, after=len(game.moves))] if result.solution else []
        parts.append(draw_game(end, style, marked=result.culprits))
    return "\n\n".join([*parts, *(_to_the_shuffle(game, result.shuffle, style) if result.shuffle else ())])


def draw_standing(game: Game, checked: Standing, style: Style) -> str:
    lines = [standing(checked.position)]
    if checked.hopeless:
        lines.append(wrapped(f"It can no longer be won: {checked.hopeless.text}.", style))
    lines += _about_the_game(game, bool(checked.hopeless) or checked.position.status is Status.LOST, style)
    if checked.legal_moves:
        lines.append("Legal moves:")
    return "\n".join([*lines, *(f"  {move}" for move in checked.legal_moves)])


def _about_the_game(game: Game, lost: bool, style: Style) -> list[str]:
    """A verdict on a file with a `table` says nothing of the deal that led to it."""
    lines = [set_up(game.position)]
    if game.table:
        words = f"This is a position: the count of cards leaves out the {len(game.table)} that its table starts with."
        lines.append(
            f"{words} `bandida analyse` shows which of them to take back." if lost and not game.moves else words
        )
    return [wrapped(line, style) for line in lines]


def _to_the_shuffle(game: Game, shuffle: Shuffle, style: Style) -> list[str]:
    """The opening, its table, and the file to go on with: a key a line, with the pile last, where cards are added."""
    opened = replace(game, moves=game.moves + shuffle.opening)
    document = up_to_the_shuffle(game, shuffle.opening).to_json()
    document["pile"] = document.pop("pile")
    file = ",\n ".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in document.items())
    moves = list_moves(opened, after=len(game.moves))
    return [moves, draw_game(opened, style), wrapped(HOW_TO_GO_ON, style), f"{{{file}}}"]


def _list_each_move(results: Sequence[MoveResult]) -> str:
    rows = [("rank", "verdict", "cards", "move")]
    for rank, each in enumerate(results, 1):
        rows.append((str(rank), each.verdict, cards_range(each) if each.cards else "", str(each.move)))
    rank_width, verdict_width, cards_width, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        f"{rank:>{rank_width}}  {verdict:{verdict_width}}  {cards:>{cards_width}}  {move}"
        for rank, verdict, cards, move in rows
    )
