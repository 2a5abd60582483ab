"""The CP-SAT engine: a second prover, which shares nothing with the search. See docs/cpsat.md.

Importing this package imports ortools, which is slow: import it where it is used.
"""

from solver.engines.cpsat.driver import decide

__all__ = ["decide"]
