"""One file for each command, which defines `command`.

`--help` imports them all, so each imports what is slow (numba, ortools, a web framework) inside its function.
"""
