"""Can this game still be won, and what is a good next move?"""

from dataclasses import dataclass
from typing import Any

from solver.engines.budget import Budget
from solver.engines.result import Verdict
from solver.files.documents import one_of
from solver.files.game_file import GameLike, as_game
from solver.game.cards import Card
from solver.game.grid import Cell, cell_name
from solver.game.moves import Discard, Exchange, Move, Place, Remove
from solver.game.position import Status
from solver.game.record import Game
from solver.kernel import warm_up
from solver.players.view import Hands, view_of
from solver.review.hindsight.loss_reason import explain
from solver.review.hindsight.timeline import Findings, stated_solution
from solver.review.loading import load_analysis
from solver.review.ratings.chance import Chance
from solver.review.time_shares import share
from solver.words.english import counted

DEFAULT_SECONDS = 10.0
PLAYOUTS = 400  # for the chance that comes with advice
# Shares of the time that is left:
SEARCHING = 0.85
SEARCHING_UNKNOWN_PILE = 0.4  # it seldom settles anything, so the advice needs the time more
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
        match move := self.move:
            case None:
                return ()
            case Place():
                cells = " and ".join(map(cell_name, move.cells))
                return f"Play the card {self.card}.", f'Lay it on {cells}: "{move}".'
            case Remove():
                return f"Remove the card on {cell_name(move.cells[0])}.", f'The whole move is "{move}".'
            case Exchange():
                return f"Exchange {len(move.cards)} of your cards.", f'The whole move is "{move}".'
            case Discard():
                return (f"Discard {move.card}.",)
        return ("Pass.",)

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
    time_limit: float | None = DEFAULT_SECONDS,
    jobs: int = 1,
    budget: Budget | None = None,
) -> Hint:
    """Say whether a game can still be won, and give a next move, as `bandida hint` does.

    Args:
        game: The game so far; a `Game`, or a game file as a dict.
        fair: Give the advice of the `expert` player, and let nothing in the hint depend on the order of the pile.
        hands: What that advice may use: "open" for all hands, "hidden" for the mover's alone.
        time_limit: In seconds, or None for no limit. Compiling does not count.
        jobs: How many threads to use.
        budget: Replaces `time_limit`, and lets another thread stop the work.

    Returns:
        The first move of a win that the rules have replayed; or why there is none; or, where neither was found and
        with `fair`, advice and an estimate of its chance.

    Raises:
        BandidaError: For a broken game file, an illegal move, or an unknown value of `hands`.
    """
    game, seen = as_game(game), Hands(one_of(hands, "hands", list(Hands)))
    position = game.position
    if position.status is not Status.PLAYING:
        verdict = Verdict.SOLVABLE if position.status is Status.WON else Verdict.UNSOLVABLE
        return Hint(verdict, f"The game is already {position.status}: {position.ending}.")
    findings = Findings([position])
    if not fair and findings.offer(0, stated_solution(game)[len(game.moves) :]):
        return _winning(game, findings)
    budget, jobs = budget or Budget(time_limit), max(1, jobs)
    if fair:
        also = ", nor are the other hands" if seen is Hands.HIDDEN and len(game.hands) > 1 else ""
        return _advice(game, f"The order of the pile is not looked at{also}.", seen, jobs, budget)
    _search(game, findings, jobs, budget)
    if findings.wins:
        return _winning(game, findings)
    if proof := findings.proof:
        answer = f"No, this cannot be won any more{_whatever_the_order(game)}: {proof.reason}."
        return Hint(Verdict.UNSOLVABLE, answer, culprits=proof.culprits)
    if game.pile_known:
        return _advice(game, "No win was found in time, and no proof that there is none.", seen, jobs, budget)
    return _advice(game, "No win is certain while the rest of the pile is unknown.", seen, jobs, budget)


def _search(game: Game, findings: Findings, jobs: int, budget: Budget) -> None:
    with budget.paused():
        load_analysis(ratings=False)
    from solver.review.hindsight.repair import Repair
    from solver.review.hindsight.shortest_wins import FOR_A_HINT, shorten  # these import numba
    from solver.review.hindsight.turning_point import narrow

    narrow(findings, share(budget, SEARCHING if game.pile_known else SEARCHING_UNKNOWN_PILE), jobs)
    explain(findings, budget)
    if findings.wins:
        shorten(findings, 0, FOR_A_HINT, Repair(), budget)


def _whatever_the_order(game: Game) -> str:
    return "" if game.pile_known else ", whatever the order of the unknown cards"


def _winning(game: Game, findings: Findings) -> Hint:
    (win,) = findings.wins
    cards = counted(win.cards - game.position.placed, "more card")
    answer = f"Yes, this can still be won{_whatever_the_order(game)}, with {cards}."
    return Hint(Verdict.SOLVABLE, answer, win.moves[0], win.moves)


def _advice(game: Game, why: str, hands: Hands, jobs: int, budget: Budget) -> Hint:
    with budget.paused():
        warm_up("solver.players.playouts")
    from solver.players.expert import expert_move  # these import numba
    from solver.players.lookahead import Lookahead

    view = view_of(game, hands)
    move = expert_move(view, seed=0, jobs=jobs, budget=share(budget, ADVISING))
    (outcomes,) = Lookahead(view).play([move], PLAYOUTS, seed=1, budget=budget)  # not the shuffles that chose the move
    if not (chance := Chance.of(outcomes.tolist())):
        return Hint(Verdict.UNKNOWN, why, move)
    answer = f"{why} Over shuffles of the unseen cards, the chance of winning is an estimated {chance}."
    return Hint(Verdict.UNKNOWN, answer, move, chance=chance)
