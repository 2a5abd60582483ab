"""Give a proven loss the plainest reason that can be found, and the cells to blame."""

from dataclasses import replace

from solver.analysis.explanation import Cause, cause_of_loss
from solver.analysis.timeline import Findings
from solver.core.budget import Budget
from solver.core.reasons import reason_for_loss
from solver.core.result import Result
from solver.core.supply import Supply, supply
from solver.game.grid import cell_name
from solver.game.position import Position, Status
from solver.game.unseen import RememberedPosition

_EFFORT = 1_000_000  # positions for finding a plainer reason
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
        findings.proof = _by_the_cards(position, proof, budget.part(positions=_EFFORT))


def _cause_of_the_losing_move(findings: Findings) -> Cause | None:
    if not (findings.settled and findings.wins):
        return None
    last = findings.winnable
    return cause_of_loss(findings.positions[last], findings.moves[last], findings.wins[last].moves)


def _by_the_cards(position: Position, proof: Result, budget: Budget) -> Result:
    """That every line was tried says little. Mostly the cards fail in any order, or those that come in time do."""
    from solver.engines.order_free import OrderFreeProof  # imports ortools

    allowed = supply(position).placements
    in_time = len(position.cards_left) - len(position.pile) + allowed
    early = None
    if allowed < len(position.pile) and not isinstance(position, RememberedPosition):
        early = OrderFreeProof(position, cards=Supply(position.cards_left[:in_time], allowed)).go_on(budget, _CASES)
        if not early:  # then more cards will not fail either
            return proof
    if not budget.over and (plainer := OrderFreeProof(position).go_on(budget, _CASES)):
        return plainer
    if not early or not early.culprits:
        return proof
    reason = (
        f"the hands and the next {allowed} of the pile cannot do it in any order, "
        f"and no exchange helps; the trouble is at {' and '.join(map(cell_name, early.culprits))}"
    )
    return replace(proof, reason=reason, culprits=early.culprits)
