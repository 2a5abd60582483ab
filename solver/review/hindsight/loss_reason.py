"""Give a proven loss the plainest reason that can be found, and the cells to blame."""

from dataclasses import replace

from solver.engines.budget import Budget
from solver.engines.result import Result, Verdict
from solver.engines.solve import solve
from solver.game.grid import cell_name
from solver.game.position import Position, Status
from solver.game.unseen import RememberedPosition
from solver.reasons.explanation import Cause, cause_of_loss
from solver.reasons.losses import reason_for_loss
from solver.reasons.supply import Supply, supply
from solver.review.hindsight.timeline import MEMORY, Findings

_EFFORT = 1_000_000  # positions for finding a plainer reason
_SPARE_CARDS = 2  # beyond the limit, within which a win is looked for
_LIMIT_EFFORT = 200_000  # positions for that
_CASES = 9  # that the order-free proof may split into


def explain(findings: Findings, budget: Budget) -> None:
    if not (proof := findings.proof):
        return
    position = findings.positions[findings.lost]
    if position.status is Status.LOST:
        findings.proof = replace(proof, culprits=tuple(sorted(position.table.open_cells)))
    elif reason := reason_for_loss(position):
        findings.proof = replace(proof, reason=reason.text, culprits=reason.culprits)
    elif cause := _cause_of_the_losing_move(findings):
        findings.proof = replace(proof, reason=cause.spelt_out, culprits=cause.cells)
    elif not proof.culprits and not budget.over:
        plainer = _by_the_limit(position, proof, budget.part(positions=_LIMIT_EFFORT))
        findings.proof = plainer or _by_the_cards(position, proof, budget.part(positions=_EFFORT)) or proof


def _cause_of_the_losing_move(findings: Findings) -> Cause | None:
    if not (findings.settled and findings.wins):
        return None
    last = findings.winnable
    return cause_of_loss(findings.positions[last], findings.moves[last], findings.wins[last].moves)


def _by_the_cards(position: Position, proof: Result, budget: Budget) -> Result | None:
    """That every line was tried says little. Mostly the cards fail in any order, or those that come in time do."""
    from solver.engines.order_free import OrderFreeProof  # imports ortools

    allowed = supply(position).placements
    in_time = len(position.cards_left) - len(position.pile) + allowed
    early = None
    if allowed < len(position.pile) and not isinstance(position, RememberedPosition):
        early = OrderFreeProof(position, cards=Supply(position.cards_left[:in_time], allowed)).go_on(budget, _CASES)
        if not early:  # then more cards will not fail either
            return None
    if not budget.over and (plainer := OrderFreeProof(position).go_on(budget, _CASES)):
        return plainer
    if not early or not early.culprits:
        return None
    reason = (
        f"the hands and the next {allowed} of the pile cannot do it in any order, "
        f"and no exchange helps; the trouble is at {' and '.join(map(cell_name, early.culprits))}"
    )
    return replace(proof, reason=reason, culprits=early.culprits)


def _by_the_limit(position: Position, proof: Result, budget: Budget) -> Result | None:
    """Where no tunnel is to blame on its own, the move has wasted a card. Say how many more a win would take."""
    if position.max_cards is None or isinstance(position, RememberedPosition):
        return None
    left = position.max_cards - position.placed
    roomier = replace(position, max_cards=position.max_cards + _SPARE_CARDS)
    found = solve(roomier, shortest=True, engine="search", budget=budget, memory=MEMORY)
    if found.interrupted and not budget.stopped:  # the solver has caught Ctrl-C, which is meant for us too
        raise KeyboardInterrupt
    if found.cards:
        needed = (
            f"the quickest win{'' if found.shortest else ' found'} takes {found.cards - position.placed} more cards"
        )
    elif found.verdict is Verdict.UNSOLVABLE:
        needed = f"even {left + _SPARE_CARDS} more cards would not win"
    else:
        return None
    return replace(proof, reason=f"with the cards in this order {needed}, and the limit leaves only {left}")
