"""Review a recorded game: how it was lost, each move as its player saw it, and what can be proven in hindsight."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, partial
from typing import Any

from solver.engines.budget import Budget
from solver.engines.portfolio import load_search
from solver.files.documents import one_of
from solver.files.game_file import GameLike, as_game
from solver.game.grid import cell_name
from solver.game.record import Game
from solver.kernel import warm_up
from solver.players.autoplay import Skill
from solver.players.view import Hands
from solver.review import lessons
from solver.review.ending import Ending, ending_of
from solver.review.final_table import BadGap, is_final_table, unfillable, with_leftovers, worst_gaps
from solver.review.hindsight.proofs import prove
from solver.review.hindsight.summary import Hindsight
from solver.review.lessons import Lesson
from solver.review.ratings.rated_moves import Ratings, rounded
from solver.review.rescue.result import RescueResult
from solver.words.review.ending import gap_text, how_it_ended
from solver.words.review.headline import Headline, headline_of
from solver.words.review.hindsight import effect
from solver.words.review.lessons import distinct, lesson_text
from solver.words.review.ratings import fall_text

PLAYOUT_SKILLS = (Skill.ORDINARY, Skill.GOOD)
STILL_OPEN = 0.25  # an unfinished game with this chance left needs no explaining

# The ratings come to an end by themselves, but a search may not. Unless the user sets a limit, it gets these seconds.
PROOF_SECONDS, HINDSIGHT_SECONDS, RESCUE_SECONDS = 30.0, 3.0, 10.0
# With a limit, each stage gets its share of the time that is left when it starts.
PROOFS_BEFORE_RATINGS, PROOFS_BEFORE_RESCUE, HINDSIGHT_SHARE, LAST_STAGE = 0.65, 0.15, 0.15, 0.98

OnProgress = Callable[[str, int, int], None]


class Pile(StrEnum):
    """Whether the players saw the order of the pile."""

    SHOWN = "shown"
    HIDDEN = "hidden"


@dataclass(frozen=True, repr=False)
class Review:
    """What `analyse` gives. `to_json()` has all of it, as `bandida analyse --json` prints it."""

    game: Game
    pile: Pile
    hindsight: Hindsight
    ratings: Ratings | None  # None if the pile was shown, unless `fair`
    rescue: RescueResult | None  # for a final table
    seconds: float
    interrupted: bool

    @cached_property
    def ending(self) -> Ending | None:
        return ending_of(self.game)

    @cached_property
    def gaps(self) -> tuple[BadGap, ...]:
        return worst_gaps(self.game) if self.rescue else ()

    @cached_property
    def headline(self) -> Headline:
        return headline_of(self)

    @cached_property
    def lessons(self) -> tuple[Lesson, ...]:
        return distinct(self._lessons())

    @property
    def table_leads(self) -> bool:
        """A table that can still be won by the rules is no final one, and needs no rescue."""
        return bool(self.rescue) and self.pile is Pile.HIDDEN and self.hindsight.winnable_after is None

    @property
    def rescue_leads(self) -> bool:
        return self.table_leads and bool(self.rescue and self.rescue.rescue and self.rescue.rescue.small)

    @property
    def ratings_lead(self) -> bool:
        return self.pile is Pile.HIDDEN and not self.table_leads

    @property
    def still_open(self) -> bool:
        now = self.ratings.now if self.ratings else None
        return not self.ending and now is not None and now >= STILL_OPEN

    def _lessons(self) -> Iterator[Lesson]:
        game, ending, key = self.game, self.ending, self.hindsight.key_move
        if self.pile is Pile.SHOWN and key and key.fault and self.headline.move:
            yield Lesson(key.fault, key.number)
        from_ending = list(lessons.from_ending(ending)) if ending else []
        yield from from_ending[:1]
        if self.table_leads:
            yield from lessons.from_gaps(self.gaps)
        elif self.ratings and self.ratings_lead:
            yield from lessons.from_moves(game, self.ratings, ending)
            if game.moves and self.ratings.now is not None and not (ending or self.still_open):
                yield from lessons.from_last_table(game)
        yield from from_ending[1:]

    def to_json(self) -> dict[str, Any]:
        game, ending, ratings, key = self.game, self.ending, self.ratings, self.hindsight.key_move
        taught = [lesson_text(game, lesson) for lesson in self.lessons]
        document: dict[str, Any] = {"status": str(game.position.status), "headline": self.headline.to_json()}
        document["ending"] = ending and ending.to_json() | {"text": how_it_ended(ending)}
        document["lessons"] = taught
        if ratings:
            falls = [
                fall._asdict()
                | {"before": rounded(fall.before), "after": rounded(fall.after), "text": fall_text(game, ratings, fall)}
                for fall in ratings.falls
            ]
            document["review"] = ratings.to_json() | {"falls": falls, "lessons": taught}
        if self.rescue:
            document["gaps"] = [{"cell": cell_name(g.cell), "fits": g.fits, "text": gap_text(g)} for g in self.gaps]
            document |= {"rescue": self.rescue.to_json(), "holes": list(map(cell_name, unfillable(game)))}
        document["turning_point"] = key and {
            "number": key.number,
            "player": key.player,
            "move": str(key.move),
            "effect": effect(key, "").strip(),
            "better": str(key.better),
            "proven": key.proven,
        }
        document |= self.hindsight.to_json() | {"pile_known": game.pile_known, "seconds": round(self.seconds, 3)}
        return document | {"interrupted": True} if self.interrupted else document

    def __repr__(self) -> str:
        return f"<Review: {self.headline.title}>"


def analyse(
    game: GameLike,
    *,
    hands: str | None = None,
    pile: str | None = None,
    skill: str | None = None,
    fair: bool = False,
    hindsight: bool = True,
    time_limit: float | None = None,
    jobs: int = 1,
    on_progress: OnProgress | None = None,
    budget: Budget | None = None,
) -> Review:
    """Review a game, as `bandida analyse` does.

    Args:
        game: A game with its moves, or a final table; a `Game`, or a game file as a dict.
        hands: "hidden" if each player saw only their own hand, "open" if they saw all. By default they are hidden,
            unless the file is a free game of the page, which has `face_down` and shows all hands.
        pile: "shown" if the players saw its order, and then proofs lead the review; "hidden" if not, and then every
            move is rated. By default it is shown for a game with `max_cards`, such as a challenge.
        skill: The program whose chances are given: "ordinary" (the default) or "good".
        fair: Rate the moves even if the pile was shown. An unknown pile implies it.
        hindsight: False saves the seconds of the proofs, where they do not lead the review.
        time_limit: In seconds. By default the ratings always finish, and the searches get some seconds each. Compiling
            does not count.
        jobs: How many threads to use.
        on_progress: Called with the name of the stage, the steps done and all its steps; maybe from another thread.
        budget: Replaces `time_limit`, and lets another thread stop the work.

    Returns:
        The review. Ctrl-C does not raise: it gives the review as far as it got, with `interrupted` set.

    Raises:
        BandidaError: For a broken game file, an illegal move, or an unknown value of `hands`, `pile` or `skill`.
    """
    game = with_leftovers(as_game(game))
    seen = Hands(one_of(hands or ("open" if game.extra.get("face_down") else "hidden"), "hands", list(Hands)))
    order = Pile(one_of(pile or ("shown" if game.max_cards else "hidden"), "pile", list(Pile)))
    level = Skill(one_of(skill or "ordinary", "skill", PLAYOUT_SKILLS))
    rated, final = fair or order is Pile.HIDDEN or not game.pile_known, is_final_table(game)
    proven = any(game.hands) and (hindsight or final or order is Pile.SHOWN)
    modules = ["solver.players.lookahead"] * rated + ["solver.review.rescue.search"] * final
    whole, jobs = (budget or Budget(time_limit)).part(), max(1, jobs)
    limited = time_limit is not None or math.isfinite(min(whole.seconds_left, whole.positions_left))
    with whole.paused():
        if proven:
            load_search(whole=True, beside=modules)
        else:
            warm_up(*modules)
    report = on_progress or (lambda stage, done, steps: None)
    findings, ratings, rescue = Hindsight(game.positions(), game.moves), None, None

    def search(stage: str, work: Callable[[Budget], object], seconds: float, share: float) -> None:
        try:
            report(stage, 0, 1)
            work(whole.share(share) if limited else whole.part(seconds))
        except KeyboardInterrupt:
            whole.stop.set()  # so the later stages end at once

    def look_back(seconds: float, share: float, alternatives: bool = False) -> None:
        findings.offer_stated(game)
        work = partial(prove, findings, jobs=jobs, alternatives=alternatives)
        search("looking back with every card in view", work, seconds, share)

    if proven and final:
        look_back(HINDSIGHT_SECONDS, PROOFS_BEFORE_RESCUE)
    elif proven and order is Pile.SHOWN:
        look_back(PROOF_SECONDS, PROOFS_BEFORE_RATINGS if rated else LAST_STAGE, alternatives=True)
    if rated:
        from solver.review.ratings.rater import rate_moves  # imports numba

        ratings = rate_moves(game, seen, level, whole, jobs, partial(report, "rating the moves"))
    if final:
        from solver.review.rescue.search import RescueSearch  # imports numba

        rescuing = RescueSearch(game.position)
        search("looking for a rescue", partial(rescuing.run, jobs=jobs), RESCUE_SECONDS, LAST_STAGE)
        rescue = rescuing.result
    elif proven and order is Pile.HIDDEN:
        look_back(HINDSIGHT_SECONDS, HINDSIGHT_SHARE)
    return Review(game, order, findings, ratings, rescue, whole.seconds_spent, whole.stopped)
