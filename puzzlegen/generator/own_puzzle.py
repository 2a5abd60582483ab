"""Making a challenge of any game that can be won."""

import datetime
import logging
from dataclasses import replace

from puzzlegen.challenges.challenge import Challenge, ChallengeKind, ChallengeLike, Difficulty, as_challenge
from puzzlegen.challenges.grades import grade
from puzzlegen.challenges.ids import REPLACEMENT, name_of, named
from puzzlegen.challenges.proofs import Prover, UndecidedError, possible_themes
from puzzlegen.challenges.verify import TIME_LIMIT, deck_problem, seed_problem
from puzzlegen.generator.daily import as_date
from solver.engines.budget import Budget
from solver.engines.portfolio import load_search
from solver.engines.result import Verdict
from solver.files.deck_file import load_deck
from solver.files.game_file import as_game
from solver.game.errors import BandidaError
from solver.game.record import Game

UNFINISHED_RATING = 2500  # far into expert: it is a guess, since there is no work to count

log = logging.getLogger(__name__)


class NoChallengeError(BandidaError):
    """The game cannot be won, or its par was not proven in time. The verdict says which."""

    def __init__(self, message: str, verdict: Verdict = Verdict.UNKNOWN) -> None:
        super().__init__(message)
        self.verdict = verdict


def challenge(
    game: ChallengeLike,
    *,
    date: datetime.date | str | None = None,
    title: str | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Challenge:
    """Make a challenge of a game: its id, par, solution, themes, uniqueness and grade are worked out.

    A warning is logged if it has several answers, if the reasoner cannot finish it, or if the box lacks a card.

    Args:
        game: A `Game` or its file as a dict, taken before its first move; or a `Challenge`, whose claims are dropped.
        date: A date, or one written YYYY-MM-DD. By default the file's own, if it has one.
        title: By default the file's own.
        time_limit: In seconds, for all the proofs together, or None for no limit.

    Returns:
        A challenge that passes `verify`.

    Raises:
        BandidaError: The game's pile is not known, it cannot be won, or its par was not proven in time.
    """
    given = as_game(game.to_json() if isinstance(game, Challenge) else game)
    if given.moves:
        log.warning("The challenge begins where the game began: its moves are left out.")
    draft = _draft(given.after(0))
    draft = replace(draft, date=draft.date if date is None else as_date(date), title=title or draft.title)
    load_search(whole=True)
    prover = Prover(Budget(time_limit))
    found = _with_box(_with_themes(_graded(_with_par(draft, prover)), prover))
    return named(found, found.kind if draft.id.startswith("daily-") else name_of(draft.id))


def _draft(game: Game) -> Challenge:
    """What the file says of its id, date, title, deck and seed is read as a challenge's. The claims are yet to come."""
    kind = ChallengeKind.ENDGAME if game.table else ChallengeKind.DEAL
    blank = {"kind": kind, "par": 0, "difficulty": Difficulty.EASY, "rating": 0, "unique": False}
    dropped = dict.fromkeys(("themes", "solution", "generator"))
    own = {key: value for key, value in game.extra.items() if key not in (REPLACEMENT, "face_down", "page")}
    return as_challenge(replace(game, extra=own | {"id": own.get("id") or kind} | blank | dropped))


def _with_par(draft: Challenge, prover: Prover) -> Challenge:
    """An endgame's limit is its par. A deal keeps the limit that it has."""
    game = draft.game
    best = prover.search(game.opening, shortest=True)
    if best.verdict is Verdict.UNSOLVABLE:
        raise NoChallengeError(f"the game cannot be won: {best.reason}", best.verdict)
    if best.cards is None:
        raise NoChallengeError(f"no win was found: {best.reason}")
    if not best.shortest:
        raise NoChallengeError(
            f"the par is not proven: it lies between {best.at_least} and {best.cards}; give a longer --time-limit"
        )
    if not best.cards:
        raise BandidaError("the table is already closed, so there is nothing to solve")
    limit = best.cards if game.table else game.max_cards or best.cards
    if game.max_cards not in (None, limit):
        log.warning("The shortest win takes %s cards, so that is now the limit, and not %s.", limit, game.max_cards)
    return replace(draft, game=replace(game, max_cards=limit), par=best.cards, solution=best.solution)


def _graded(draft: Challenge) -> Challenge:
    if graded := grade(replace(draft.game, max_cards=draft.par).opening):
        return replace(draft, difficulty=graded.difficulty, rating=graded.rating, solution=graded.reasoning.moves)
    log.warning("The reasoner cannot finish it, so it is graded expert and may take trial and error.")
    return replace(draft, difficulty=Difficulty.EXPERT, rating=UNFINISHED_RATING)


def _with_themes(draft: Challenge, prover: Prover) -> Challenge:
    """What is not proven in time is not claimed."""
    try:
        for theme in possible_themes(draft.solution or ()):
            if prover.needs(draft.game, theme):
                draft = replace(draft, themes=(*draft.themes, theme))
        if prover.has_one_answer(draft.game):
            return replace(draft, unique=True)
        log.warning("It has several answers: wins within the limit end in different tables.")
    except UndecidedError:
        log.warning("It may have several answers or more themes: that was not decided within the time limit.")
    return draft


def _with_box(draft: Challenge) -> Challenge:
    """It names a deck and a seed only where they are true."""
    boxed = replace(draft, deck=draft.deck or load_deck())
    if problem := deck_problem(boxed):
        log.warning("It cannot be laid out with one box: %s.", problem)
        return replace(draft, deck=None, seed=None)
    return replace(boxed, seed=None) if draft.seed is not None and seed_problem(boxed) else boxed
