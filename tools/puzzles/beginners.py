"""The tutorial and the starter pack. Each of their puzzles is made for its place."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from puzzlegen.challenges.challenge import Challenge, ChallengeKind, Difficulty, Theme
from puzzlegen.challenges.grades import Grade
from puzzlegen.generator.attempts import find_challenge
from puzzlegen.generator.casual_player import casual_chance
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import Request
from solver.game.position import Mode
from solver.reasons.ideas import Idea
from solver.reasons.reasoner import Technique

# A small puzzle that needs only these is solved by trying, before they are taught.
AT_A_GLANCE = {Technique.IN_TIME, Technique.ONLY_FIT, Technique.TIGHTEST_CELL, Technique.COUNTING, Technique.TURNS}
GENTLE_RATING = 500
GENTLE_CHANCE = 0.25  # how often the casual player must win a puzzle of the starter pack
# Five puzzles for each, so that one thing is new at a time: the mode, the players and the par.
STARTER_STAGES = ((Mode.CATCH, 1, 3), (Mode.CATCH, 2, 4), (Mode.ESCAPE, 1, 4), (Mode.ESCAPE, 2, 4), (Mode.CATCH, 2, 5))
PUZZLES_A_STAGE = 5


class Lesson(NamedTuple):
    title: str
    text: str
    technique: Technique | None = None  # None in a lesson on the rules
    theme: Theme | None = None
    mode: Mode = Mode.CATCH
    players: int = 1
    par: int = 3
    kind: ChallengeKind = ChallengeKind.ENDGAME
    idea: Idea | None = None


LESSONS = (
    Lesson(
        "Close the tunnels",
        "Turn a card until tunnel meets tunnel and wall meets wall. You win when no tunnel is open.",
    ),
    Lesson("Make a loop", "One card can close two tunnels by joining them. That saves a dead end.", theme=Theme.LOOP),
    Lesson(
        "Take turns",
        "Each player places from their own hand, and then draws the top card. Look at who will hold what.",
        players=2,
    ),
    Lesson(
        "The ladder",
        "To escape, the ladder must be on the table when the last tunnel closes. You may keep it until you need it.",
        theme=Theme.HOLD_THE_LADDER,
        mode=Mode.ESCAPE,
    ),
    Lesson(
        "The lovers",
        "Both the ladder and Bandido's card must be placed. His card may show either side: 5 exits or 6.",
        mode=Mode.LOVERS,
        par=4,
    ),
    Lesson("Dynamite", "After dynamite the same player places another card at once.", theme=Theme.DYNAMITE, players=2),
    Lesson(
        "The backpack",
        "From your next turn on, a backpack lets you hold one card more, so you reach deeper into the pile.",
        theme=Theme.BACKPACK,
    ),
    Lesson(
        "The shovel",
        "From your next turn on, a shovel stops your draws. The game is lost if a turn ends with the pile empty.",
        theme=Theme.SHOVEL,
    ),
    Lesson(
        "The alarm",
        "An alarm is placed as soon as it is drawn, and then costs you cards. Have a good place ready for it.",
        theme=Theme.ALARM,
    ),
    Lesson(
        "Which cards come in time",
        "You draw after each card that you place. Count how far down the pile you get, and plan with those cards.",
        Technique.IN_TIME,
        idea=Idea.LAST_CARD,
    ),
    Lesson(
        "The only card that fits",
        "Find the final table first, and the order later. Look for a square on which just one card fits.",
        Technique.ONLY_FIT,
        par=4,
    ),
    Lesson(
        "The tightest square",
        "Start where the fewest cards fit. Rule out each card that would leave a gap that nothing can fill.",
        Technique.TIGHTEST_CELL,
        par=4,
    ),
    Lesson(
        "Count the cards",
        "Tunnels that lie far apart each need a card. Rule out a card that leaves more of them than you can close.",
        Technique.COUNTING,
        par=4,
    ),
    Lesson(
        "Count the turns",
        "Each player has only so many turns. When those are spoken for, the rest of that hand is out of play.",
        Technique.TURNS,
        players=3,
        par=4,
    ),
    Lesson(
        "What if?",
        "When two cards seem to fit, lay one in your head. If no card can follow it, the other one is right.",
        Technique.WHAT_IF,
        par=4,
    ),
    Lesson(
        "A free choice",
        "A whole deal may have several answers. Where two cards both work, take either one and go on.",
        Technique.FREE_CHOICE,
        par=4,
        kind=ChallengeKind.DEAL,
    ),
    Lesson(
        "Get stuck",
        "When none of your cards fits, you exchange them for new ones. To reach a deep card, get stuck on purpose.",
        Technique.EXCHANGE,
        Theme.EXCHANGE,
    ),
    Lesson(
        "The map",
        "A map removes exactly three cards, and may be one of them. Use it to clear the cards that are in the way.",
        Technique.MAP,
        Theme.MAP,
    ),
    Lesson(
        "Waste a move",
        "The shortest way may not suit the turns. Then spend a card more, so that the right card comes in time.",
        Technique.WASTED_MOVE,
        players=2,
        par=4,
    ),
    Lesson(
        "Follow the chain",
        "A card in your head may force the next one, and that the next. Follow them until something cannot be closed.",
        Technique.LONG_WHAT_IF,
        par=4,
    ),
    Lesson(
        "Two cases",
        "A card in your head may leave two ways to go on. It is wrong only if both of them fail.",
        Technique.NESTED_WHAT_IF,
        par=5,
    ),
    Lesson(
        "Cases within cases",
        "In the hardest puzzles a case splits again. Take a pencil, and cross the cases out one by one.",
        Technique.DEEP_WHAT_IF,
        par=6,
    ),
)


def lesson(number: int) -> Challenge:
    """A small puzzle, numbered from 0, that needs what its lesson teaches and nothing that a later one does."""
    taught = LESSONS[number]
    known = {Technique.ONLY_FIT, *(each.technique for each in LESSONS[: number + 1])}
    if taught.technique in (None, Technique.IN_TIME):
        known |= AT_A_GLANCE

    def teaches(graded: Grade) -> bool:
        early = (step.technique for step in graded.reasoning.steps[:-2])  # the last two cards need no technique
        shown = taught.technique in (None, *early) and (not taught.idea or taught.idea is graded.idea)
        return shown and graded.techniques <= known

    request = Request(
        kind=taught.kind, mode=taught.mode, theme=taught.theme, players=taught.players, par=taught.par, small=True
    )
    themes = {taught.theme, Theme.LOOP if number else None}
    made = next(each for each in _made(request, teaches, "tutorial", number) if themes >= set(each.themes))
    return replace(made, title=taught.title, lesson=taught.text)


def starter(number: int) -> Challenge:
    """An easy puzzle, numbered from 0, that a careless player soon wins."""

    def is_gentle(graded: Grade) -> bool:
        easy = graded.difficulty is Difficulty.EASY and graded.rating < GENTLE_RATING
        return easy and casual_chance(graded.opening, graded.reasoning.moves) >= GENTLE_CHANCE

    mode, players, par = STARTER_STAGES[number // PUZZLES_A_STAGE]
    request = Request(kind=ChallengeKind.ENDGAME, mode=mode, players=players, par=par, small=True)
    return next(_made(request, is_gentle, "starter", number))


def _made(request: Request, wanted: Callable[[Grade], bool], *seed: str | int) -> Iterator[Challenge]:
    return (find_challenge(replace(request, wanted=wanted), Dice.of(*seed, retry)) for retry in count())
