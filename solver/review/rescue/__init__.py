"""The rescue of a final table: the fewest cards to take back so that it can be closed. See docs/reviewing.md."""

from solver.review.rescue.find import find_rescue
from solver.review.rescue.result import Rescue, RescueResult

__all__ = ["Rescue", "RescueResult", "find_rescue"]
