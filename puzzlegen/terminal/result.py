"""What `solve` and `check` have found, as a person reads it: the answer first, then the moves and the table."""

from collections.abc import Sequence

from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.game import draw_game, list_moves, standing, wrapped
from solver.engines.check import Standing
from solver.engines.result import MoveResult, Result, Verdict
from solver.game.record import Game
from solver.review.rescue import is_final_table
from solver.words.english import counted

_THEME_WORDS = {
    "exchange": "an exchange",
    "alarm": "placing an alarm",
    "hold-the-ladder": "holding the ladder back",
}


def headline(result: Result) -> str:
    verdict = result.verdict.capitalize() + _doing_without(result)
    if result.verdict is not Verdict.SOLVABLE:
        return f"{verdict}: {result.reason.removesuffix('.')}."
    solvable = f"Solvable in {counted(result.cards or 0, 'card')}{_doing_without(result)}"
    return f"{solvable}, and no {'such ' * bool(result.without)}win is shorter." if result.shortest else f"{solvable}."


def bounds(result: Result) -> str:
    """What a search for the shortest win knows so far."""
    if result.cards is None:
        return f"no win yet, and none under {counted(result.at_least, 'card')}"
    return f"solvable; the shortest win has {cards_range(result)} cards"


def cards_range(result: Result) -> str:
    """The length of the shortest win of a solvable game, as in `7` or `5 to 7`."""
    return str(result.cards) if result.shortest else f"{result.at_least} to {result.cards}"


def draw_result(game: Game, result: Result, style: Style) -> str:
    summary = [headline(result)]
    if not result.settled and result.at_least > game.position.placed + 1:
        summary.append(f"Every {'such ' * bool(result.without)}win takes at least {result.at_least}.")
    if result.verdict is Verdict.UNKNOWN and game.pile_known and not result.interrupted:
        summary.append("A longer --time-limit may decide it.")
    effort = f"Engine: {result.engine}, {counted(result.positions, 'position')}, {result.seconds:.2f} s."
    lost = result.verdict is Verdict.UNSOLVABLE and not result.without
    parts = ["\n".join([wrapped(" ".join(summary), style), *_about_the_table(game, lost, style), effort])]
    if result.each_move:  # the table that these moves are made on is of more use than that of one win
        return "\n\n".join([*parts, _list_each_move(result.each_move), draw_game(game, style, marked=result.culprits)])
    end = game.play(*result.solution)
    if result.solution:
        parts.append(list_moves(end, after=len(game.moves)))
    return "\n\n".join([*parts, draw_game(end, style, marked=result.culprits)])


def draw_standing(game: Game, checked: Standing, style: Style) -> str:
    lines = [standing(checked.position)]
    if checked.hopeless:
        lines.append(wrapped(f"It can no longer be won: {checked.hopeless.text}.", style))
    lines += _about_the_table(game, bool(checked.hopeless or not checked.legal_moves), style)
    if checked.legal_moves:
        lines[-1] += " Legal moves:" if len(lines) == 1 else "\nLegal moves:"
    return "\n".join([*lines, *(f"  {move}" for move in checked.legal_moves)])


def _doing_without(result: Result) -> str:
    words = [_THEME_WORDS.get(theme, f"a {theme}") for theme in result.without]
    return f" without {' or '.join(words)}" if words else ""


def _about_the_table(game: Game, lost: bool, style: Style) -> list[str]:
    """A verdict on a file with a `table` says nothing of the deal that led to it."""
    if not game.table:
        return []
    words = f"This is a position: the count of cards leaves out the {len(game.table)} that its table starts with."
    if lost and is_final_table(game):
        words += " `bandida analyse` shows which of them to take back."
    return [wrapped(words, style)]


def _list_each_move(results: Sequence[MoveResult]) -> str:
    rows = [("rank", "verdict", "cards", "move")]
    for rank, each in enumerate(results, 1):
        rows.append((str(rank), each.verdict, cards_range(each) if each.cards else "", str(each.move)))
    rank_width, verdict_width, cards_width, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        f"{rank:>{rank_width}}  {verdict:{verdict_width}}  {cards:>{cards_width}}  {move}"
        for rank, verdict, cards, move in rows
    )
