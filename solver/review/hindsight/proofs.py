"""All the searches of hindsight: where the game was lost, the plainest reason, and the shortest win before that."""

from dataclasses import replace
from math import gcd
from typing import NamedTuple

from solver.engines.budget import Budget
from solver.engines.quick_win import quick_win
from solver.engines.result import Verdict
from solver.game.grid import cell_name
from solver.game.moves import Place
from solver.game.position import Position, Status
from solver.reasons.losing_moves import LosingMoves, Loss
from solver.reasons.obstacles import obstacle_but_for_maps
from solver.review.hindsight.findings import Findings, searched
from solver.review.hindsight.summary import marks
from solver.review.hindsight.turning_point import narrow
from solver.words.deductions import tell_loss
from solver.words.obstacles import describe
from solver.words.review.hindsight import NO_LINE_WINS, over_the_limit

NARROWING, EXPLAINING, ALTERNATIVES = 0.88, 0.5, 0.5  # shares of the time that is left
_SPARE_CARDS = 2  # beyond the limit, within which a win is looked for
_LIMIT_EFFORT = 200_000  # positions for that
_PUZZLE_MOVES = 16  # the longest win against which a move is argued step by step


class Look(NamedTuple):
    """The effort for a shorter win."""

    positions: int  # for the solver
    width: int  # of the beam


FIRST_LOOK, SECOND_LOOK = Look(3000, 8), Look(40_000, 40)  # at each position
LONG_LOOK = Look(1_000_000, 600)  # at one after which the win seems to grow longer
FOR_A_HINT = Look(500_000, 200)  # the first win that is found may wander


def prove(findings: Findings, budget: Budget, jobs: int, alternatives: bool) -> None:
    """With `alternatives`, each card that could have been laid in place of the losing move gets a verdict too."""
    narrow(findings, budget.share(NARROWING), jobs)
    explain(findings, budget.share(EXPLAINING))
    if alternatives and 0 <= findings.winnable < len(findings.moves):
        _judge_alternatives(findings, budget.share(ALTERNATIVES))
    _shorten_wins(findings, budget)


def _judge_alternatives(findings: Findings, budget: Budget) -> None:
    position = findings.positions[findings.winnable]
    places = [move for move in position.legal_moves() if isinstance(move, Place)]
    for done, place in enumerate(places):
        if not budget.over and (after := position.surely(place)):
            findings.alternatives[place] = searched(after, budget.share(1 / (len(places) - done))).verdict


def explain(findings: Findings, budget: Budget) -> None:
    """Give a proven loss the plainest reason that can be found, and the cells to blame."""
    if not (proof := findings.proof):
        return
    position = findings.positions[findings.lost]
    if position.status is Status.LOST:
        findings.proof = replace(proof, culprits=tuple(sorted(position.table.open_cells)))
    elif obstacle := obstacle_but_for_maps(position):
        if obstacle.cells != proof.culprits:
            findings.proof = replace(proof, reason=describe(obstacle), culprits=obstacle.cells)
    elif loss := _loss_of_the_key_move(findings):
        findings.proof = replace(proof, reason=tell_loss(loss, cell_name).removesuffix("."), culprits=loss.cells)
    elif not proof.culprits:
        reason = _by_the_limit(position, budget.part(positions=_LIMIT_EFFORT))
        findings.proof = replace(proof, reason=reason or NO_LINE_WINS)


def _loss_of_the_key_move(findings: Findings) -> Loss | None:
    """The argument that `explain` would give for a puzzle, if it is short enough to be followed."""
    if not (findings.settled and findings.wins) or len(win := findings.wins[-1].moves) > _PUZZLE_MOVES:
        return None
    before, after = findings.positions[findings.winnable : findings.lost + 1]
    loss = LosingMoves(before, win).why(findings.moves[findings.winnable], after) if before.order_known else None
    return loss if loss and loss.can_be_seen else None


def _by_the_limit(position: Position, budget: Budget) -> str | None:
    """Where no tunnel is to blame on its own, the move has wasted a card. Say how many more a win would take."""
    if position.max_cards is None:
        return None
    roomier = searched(replace(position, max_cards=position.max_cards + _SPARE_CARDS), budget, shortest=True)
    if roomier.verdict is Verdict.UNKNOWN:
        return None
    left = position.max_cards - position.placed
    return over_the_limit(left, _SPARE_CARDS, roomier, position.placed)


def _shorten_wins(findings: Findings, budget: Budget) -> None:
    """A move is marked only after a longer look at the position that it left, as far as the budget goes."""
    backwards = range(findings.winnable, -1, -1)  # a win serves every earlier position too
    # Every 16th first, then every 8th and so on, so that a short budget still covers the whole game.
    for number in sorted(backwards, key=lambda number: -gcd(number, 16)):
        shorten(findings, number, FIRST_LOOK, budget)
    for number in backwards:
        shorten(findings, number, SECOND_LOOK, budget)
    looked: set[int] = set()
    while due := [mark.move for mark in marks(findings) if mark.move not in looked and mark.move <= findings.winnable]:
        looked.add(due[0])
        shorten(findings, due[0], LONG_LOOK, budget)


def shorten(findings: Findings, number: int, look: Look, budget: Budget) -> None:
    def may_be_shorter() -> bool:
        return not budget.over and findings.at_least[number] < findings.wins[number].cards

    if may_be_shorter():
        findings.search(number, budget.part(positions=look.positions), shortest=True)
    if may_be_shorter():
        hurried = replace(findings.positions[number], max_cards=findings.wins[number].cards - 1)
        if found := quick_win(hurried, look.width, budget):
            findings.offer(number, found)
