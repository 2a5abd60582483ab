"""The compiled search. Importing any module here imports numba, so callers import it where they use it."""
