"""Why a win works and other moves do not, in things that a player can see. See docs/challenges.md."""

from solver.reasons.explanation.causes import Cause, cause_of_loss
from solver.reasons.explanation.steps import Explanation, Step, explain_win

__all__ = ["Cause", "Explanation", "Step", "cause_of_loss", "explain_win"]
