"""The tutorial: one idea a puzzle, each in a small endgame that cannot be won without it."""

from typing import NamedTuple

from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme
from puzzlegen.generator.request import Request
from puzzlegen.generator.series import Slot
from solver.game.position import Mode


class Lesson(NamedTuple):
    title: str
    text: str
    theme: Theme | None = None
    mode: Mode = Mode.CATCH
    players: int = 1
    par: int = 3


LESSONS = (
    Lesson(
        "Close the tunnels",
        "Turn a card until mouth meets mouth and wall meets wall. You win when no tunnel is open.",
    ),
    Lesson("Make a loop", "One card can close two tunnels by joining them. That saves a dead end.", Theme.LOOP),
    Lesson(
        "Take turns",
        "Each player places from their own hand, and then draws the top card. Look at who will hold what.",
        players=2,
    ),
    Lesson("The ladder", "To escape, the ladder must be on the table when the last tunnel closes.", mode=Mode.ESCAPE),
    Lesson(
        "Hold the ladder",
        "The ladder fits at once, but it is needed elsewhere. Keep it, and play other cards first.",
        Theme.HOLD_THE_LADDER,
        Mode.ESCAPE,
    ),
    Lesson("Dynamite", "After dynamite the same player places another card at once.", Theme.DYNAMITE, players=2),
    Lesson(
        "The backpack",
        "From your next turn on, a backpack lets you hold one card more, so you reach deeper into the pile.",
        Theme.BACKPACK,
    ),
    Lesson(
        "The shovel",
        "From your next turn on, a shovel stops your draws. The game is lost if a turn ends with the pile empty.",
        Theme.SHOVEL,
    ),
    Lesson(
        "Get stuck",
        "When no card in your hand fits, you exchange cards for new ones. Get stuck on purpose.",
        Theme.EXCHANGE,
    ),
    Lesson(
        "The map", "A map removes exactly three cards, and may be one of them. Clear what is in the way.", Theme.MAP
    ),
    Lesson(
        "The alarm",
        "An alarm is placed as soon as it is drawn, and then costs you cards. Have a good place ready for it.",
        Theme.ALARM,
    ),
    Lesson(
        "The lovers",
        "Both the ladder and Bandido's card must be placed. His card may show either side: 5 exits or 6.",
        mode=Mode.LOVERS,
        par=4,
    ),
)


def tutorial_slots() -> list[Slot]:
    return [
        Slot(
            f"tutorial-{number:02}",
            Request(
                kind=ChallengeKind.ENDGAME,
                mode=lesson.mode,
                theme=lesson.theme,
                players=lesson.players,
                par=lesson.par,
                difficulty=Difficulty.EASY,
                taught=(Theme.LOOP,) if number > 1 else (),
            ),
            ("tutorial", number),
            {"title": lesson.title, "lesson": lesson.text},
        )
        for number, lesson in enumerate(LESSONS, 1)
    ]
