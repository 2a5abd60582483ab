"""What the review still uses of the old explanation."""

from solver.reasons.explanation.causes import Cause, cause_of_loss

__all__ = ["Cause", "cause_of_loss"]
