"""Can this game still be won, and what is a good next move?"""

from dataclasses import dataclass
from typing import Any

from solver.engines.budget import Budget
from solver.engines.portfolio import load_search
from solver.engines.result import Verdict
from solver.engines.solve import solve
from solver.files.documents import one_of
from solver.files.game_file import GameLike, as_game
from solver.game.cards import Card
from solver.game.errors import BandidaError
from solver.game.grid import Cell, cell_name
from solver.game.moves import Discard, Move, Place
from solver.game.position import Status
from solver.game.record import Game
from solver.kernel import warm_up
from solver.players.intervals import Chance
from solver.players.view import Hands, view_of
from solver.review.hindsight.findings import Doubt, Findings, doubt_about
from solver.review.hindsight.proofs import FOR_A_HINT, explain, shorten
from solver.review.hindsight.turning_point import narrow
from solver.words.review import hints as words

DEFAULT_SECONDS = 10.0
PLAYOUTS = 400  # for the chance that comes with advice
# Shares of the time that is left:
SEARCHING = 0.85
SEARCHING_UNKNOWN_ORDER = 0.4  # it seldom settles anything, so the advice needs the time more
ADVISING = 0.6


@dataclass(frozen=True, repr=False)
class Hint:
    """What `hint` gives. `to_json()` has all of it, as `bandida hint --json` prints it."""

    verdict: Verdict
    answer: str  # whether the game can still be won; it gives no move away
    move: Move | None = None
    solution: tuple[Move, ...] = ()  # a win that starts with the move
    culprits: tuple[Cell, ...] = ()
    chance: Chance | None = None  # with the move, for players who do not see the pile

    @property
    def proven(self) -> bool:
        """Whether the move is known to keep a win. Otherwise it is the expert player's advice."""
        return bool(self.solution)

    @property
    def card(self) -> Card | None:
        return self.move.card.in_hand if isinstance(self.move, Place | Discard) else None

    @property
    def steps(self) -> tuple[str, ...]:
        """Each gives more away than the one before."""
        return words.steps(self.move)

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": str(self.verdict),
            "answer": self.answer,
            "steps": list(self.steps),
            "card": self.card and str(self.card),
            "move": self.move and str(self.move),
            "proven": self.proven,
            "solution": list(map(str, self.solution)),
            "culprits": list(map(cell_name, self.culprits)),
            "chance": self.chance and self.chance.to_json(),
        }

    def __repr__(self) -> str:
        return f"<Hint: {self.verdict}{f', {self.move}' if self.move else ''}>"


def hint(
    game: GameLike,
    *,
    fair: bool = False,
    hands: str = "open",
    marked: bool = False,
    time_limit: float | None = DEFAULT_SECONDS,
    jobs: int = 1,
    budget: Budget | None = None,
) -> Hint:
    """Say whether a game can still be won, and give a next move, as `bandida hint` does.

    Args:
        game: The game so far; a `Game`, or a game file as a dict.
        fair: Give the advice of the `expert` player, and let nothing in the hint depend on the order of the pile. A
            file with `face_down` implies it.
        hands: What that advice may use: "open" for all hands, "hidden" for the mover's alone.
        marked: Let the answer speak of "the marked square", for a picture that marks the `culprits`.
        time_limit: In seconds, or None for no limit. Compiling does not count.
        jobs: How many threads to use.
        budget: Replaces `time_limit`, and lets another thread stop the work.

    Returns:
        The first move of a win that the rules have replayed; or why there is none; or, where neither was found and
        with `fair`, advice and an estimate of its chance.

    Raises:
        BandidaError: For a broken game file, an illegal move, a table with no hands, or an unknown value of `hands`.
    """
    game, seen = as_game(game), Hands(one_of(hands, "hands", list(Hands)))
    position = game.position
    if position.status is not Status.PLAYING:
        verdict = Verdict.SOLVABLE if position.status is Status.WON else Verdict.UNSOLVABLE
        return Hint(verdict, words.already_over(position))
    if not (any(game.hands) or game.pile):
        raise BandidaError('a hint needs the cards in the "hands"; a table alone can be reviewed with `analyse`')
    budget, jobs, findings = budget or Budget(time_limit), max(1, jobs), Findings([position])
    if fair or game.extra.get("face_down"):
        alone = seen is Hands.HIDDEN and len(game.hands) > 1
        return _advice(game, words.PILE_AND_HANDS_UNSEEN if alone else words.PILE_UNSEEN, seen, jobs, budget)
    doubt = doubt_about(position)
    if not findings.offer_stated(game):
        if doubt is Doubt.SHUFFLE and not position.order_made_up:
            findings.note(0, found := solve(position, jobs=jobs, budget=budget.share(SEARCHING_UNKNOWN_ORDER)))
            if found.shuffle and found.shuffle.won:
                return Hint(Verdict.UNKNOWN, words.hangs_on_the_shuffle(found.shuffle), found.shuffle.opening[0])
        with budget.paused():
            load_search(whole=True)
        narrow(findings, budget.share(SEARCHING_UNKNOWN_ORDER if doubt else SEARCHING), jobs)
        explain(findings, budget)
        if findings.wins:
            shorten(findings, 0, FOR_A_HINT, budget)
    if findings.wins:
        (win,) = findings.wins
        return Hint(Verdict.SOLVABLE, words.winnable(position, win.cards), win.moves[0], win.moves)
    if proof := findings.proof:
        return Hint(Verdict.UNSOLVABLE, words.lost(position, proof, marked), culprits=proof.culprits)
    return _advice(game, words.UNDECIDED[doubt], seen, jobs, budget)


def _advice(game: Game, why: str, hands: Hands, jobs: int, budget: Budget) -> Hint:
    with budget.paused():
        warm_up("solver.players.lookahead")
    from solver.players.expert import expert_move  # these import numba
    from solver.players.lookahead import Lookahead

    view = view_of(game, hands)
    move = expert_move(view, seed=0, jobs=jobs, budget=budget.share(ADVISING))
    (outcomes,) = Lookahead(view).play([move], PLAYOUTS, seed=1, budget=budget)  # not the shuffles that chose the move
    if not len(outcomes):
        return Hint(Verdict.UNKNOWN, why, move)
    chance = Chance(round(outcomes.sum()), len(outcomes))
    return Hint(Verdict.UNKNOWN, words.estimated(why, chance), move, chance=chance)
