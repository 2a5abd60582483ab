"""Review a recorded game: rate its moves as the players saw them, and prove what can be proven in hindsight."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from solver.engines.budget import Budget
from solver.files.documents import one_of
from solver.files.game_file import GameLike, as_game
from solver.game.record import Game
from solver.players.autoplay import Skill
from solver.players.view import Hands
from solver.review import headline
from solver.review.headline import Headline
from solver.review.hindsight.findings import Hindsight
from solver.review.loading import load_analysis
from solver.review.ratings.lessons import Lesson, lessons_of
from solver.review.ratings.rated_moves import Ratings
from solver.review.rescue import RescueResult, is_final_table
from solver.review.time_shares import share

DEFAULT_SECONDS = 30.0
PLAYOUT_SKILLS = (Skill.ORDINARY, Skill.GOOD)

# Each stage's share of the time that is left when it starts. A stage ends sooner if it is done.
RATINGS_FIRST = 0.85
PROOFS_FIRST = 0.65  # when ratings are to follow
PROOFS_BEFORE_RESCUE = 0.15
RATINGS_BEFORE_RESCUE = 0.1
LAST_STAGE = 0.98
# Hindsight on a long game never runs out of work. Where it is a footnote, the review gets about the work that one
# core does within the limit, so with several it ends at this share of the limit.
SOONER_ON_SEVERAL_CORES = 0.55
LEAST_FOR_HINDSIGHT = 0.1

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
    rescue: RescueResult | None  # for a table without moves
    fair: bool
    seconds: float
    interrupted: bool

    @cached_property
    def headline(self) -> Headline:
        if self.rescue_leads and self.rescue:
            return headline.of_rescue(self.rescue)
        if self.ratings_lead and self.ratings:
            return headline.as_played(self.game, self.ratings)
        return headline.with_the_pile_in_view(self.game, self.hindsight)

    @property
    def ratings_lead(self) -> bool:
        return self.pile is Pile.HIDDEN and not self.rescue_leads

    @property
    def rescue_leads(self) -> bool:
        """A table that can still be won by the rules needs no rescue."""
        return bool(self.rescue) and self.pile is Pile.HIDDEN and self.hindsight.winnable_after is None

    @cached_property
    def lessons(self) -> tuple[Lesson, ...]:
        return lessons_of(self.hindsight.findings.positions, self.ratings) if self.ratings and self.ratings_lead else ()

    def to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = {"status": str(self.game.position.status), "headline": self.headline.to_json()}
        if self.ratings and self.pile is Pile.HIDDEN:
            document["review"] = self.ratings.to_json() | {"lessons": [lesson.text for lesson in self.lessons]}
        if self.rescue:
            document |= self.rescue.to_json()
        document |= self.hindsight.to_json()
        if self.ratings and self.fair:
            document["fair"] = self.ratings.fair_json(self.hindsight.key_moves)
        document |= {"pile_known": self.game.pile_known, "seconds": round(self.seconds, 3)}
        return document | {"interrupted": True} if self.interrupted else document

    def __repr__(self) -> str:
        return f"<Review: {self.headline.title}>"


def analyse(
    game: GameLike,
    *,
    hands: str = "hidden",
    pile: str | None = None,
    skill: str | None = None,
    fair: bool = False,
    time_limit: float | None = DEFAULT_SECONDS,
    jobs: int = 1,
    on_progress: OnProgress | None = None,
    budget: Budget | None = None,
) -> Review:
    """Review a game, as `bandida analyse` does.

    Args:
        game: A game with its moves, or a final table with the cards left; a `Game`, or a game file as a dict.
        hands: "hidden" if each player saw only their own hand, "open" if they saw all.
        pile: "shown" if the players saw its order, and then proofs lead the review; "hidden" if not, and then every
            move is rated. By default it is shown for a game with `max_cards`, such as a challenge.
        skill: "ordinary" or "good": the program that plays the positions out, and whose chances are given. By default
            it is the one that plays most like the players of this game.
        fair: Rate the moves even if the pile was shown, and add `fair` to the JSON. An unknown pile implies it.
        time_limit: In seconds, or None for no limit. Compiling does not count.
        jobs: How many threads to use.
        on_progress: Called with the name of the stage, the steps done and all its steps; maybe from another thread.
        budget: Replaces `time_limit`, and lets another thread stop the work.

    Returns:
        The review. Ctrl-C does not raise: it gives the review as far as it got, with `interrupted` set.

    Raises:
        BandidaError: For a broken game file, an illegal move, or an unknown value of `hands`, `pile` or `skill`.
    """
    game = as_game(game)
    seen = Hands(one_of(hands, "hands", list(Hands)))
    usual = Pile.SHOWN if game.max_cards else Pile.HIDDEN
    order = usual if pile is None else Pile(one_of(pile, "pile", list(Pile)))
    level = None if skill is None else Skill(one_of(skill, "skill", PLAYOUT_SKILLS))
    fair = fair or not game.pile_known
    rated = fair or order is Pile.HIDDEN
    budget = (budget or Budget(time_limit)).part()
    with budget.paused():
        load_analysis(ratings=rated, rescue=is_final_table(game))
    from solver.review.stages import Stages  # imports numba

    began, stages = time.perf_counter(), Stages(game, budget, max(1, jobs), on_progress)
    ratings = rescue = None
    if is_final_table(game):
        stages.prove(share(budget, PROOFS_BEFORE_RESCUE))
        ratings = stages.rate(seen, level, share(budget, RATINGS_BEFORE_RESCUE)) if rated else None
        rescue = stages.rescue(share(budget, LAST_STAGE))
        if not stages.findings.settled:
            stages.prove(share(budget, LAST_STAGE))
    elif order is Pile.SHOWN:
        stages.prove(share(budget, PROOFS_FIRST if rated else LAST_STAGE))
        ratings = stages.rate(seen, level, share(budget, LAST_STAGE)) if rated else None
    else:
        planned = share(budget, SOONER_ON_SEVERAL_CORES if jobs > 1 else LAST_STAGE)
        ratings = stages.rate(seen, level, share(budget, RATINGS_FIRST))
        stages.prove(max(planned, share(budget, LEAST_FOR_HINDSIGHT), key=lambda part: part.seconds_left))
    hindsight = Hindsight.of(stages.findings)
    return Review(game, order, hindsight, ratings, rescue, fair, time.perf_counter() - began, budget.stopped)
