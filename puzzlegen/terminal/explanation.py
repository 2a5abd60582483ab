"""An explanation on the terminal: the deductions on the table, and then the order of play."""

import textwrap

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.explain import Explanation
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.table import draw_table
from solver.game.history import card_numbers, played
from solver.words import answers
from solver.words.language import Sentence, joined
from solver.words.rules import tell_move
from solver.words.squares import Squares


def draw_explanation(challenge: Challenge, explanation: Explanation, style: Style) -> str:
    """Each of its two tables numbers the cards as the list under it does."""
    won = challenge.game.after(0).play(*(step.move for step in explanation.steps))
    squares, deductions = Squares.of(won.opening.table), explanation.deduction.steps
    idea, finding, order = (style.spell(heading) for heading in answers.headings())
    table, deduced = explanation.deduction.laid_on(won.opening.table)

    parts = [idea, paragraph(explanation.idea, style, "    "), finding]
    parts.append(draw_table(table, style, numbers=deduced, squares=squares))
    for number, step in enumerate(deductions, 1):
        parts.append(f"{number:2}. {step.name}\n{paragraph(step.why, style, '    ')}")
    if not explanation.deduction.complete:
        parts.append(paragraph(answers.tell_unfinished(), style, "    "))

    parts += [order, draw_table(won.position.table, style, numbers=card_numbers(won), squares=squares)]
    for (position, _, after), move in zip(played(won), explanation.steps, strict=True):
        label = f"{after.placed:2}. " if after.placed > position.placed else "    "
        lines = [paragraph(joined([tell_move(position, move.move, squares), move.why]), style, label)]
        for trap in move.traps:
            told = joined([answers.tell_trap(), tell_move(position, trap.move, squares), trap.why])
            lines.append(paragraph(told, style, "    - "))
        parts.append("\n".join(lines))
    return "\n\n".join(parts)


def paragraph(sentence: Sentence, style: Style, first: str = "") -> str:
    indent = " " * len(first)
    return textwrap.fill(
        style.spell(sentence), style.width, initial_indent=first, subsequent_indent=indent, break_on_hyphens=False
    )
