"""The transposition table: positions that the search has been to. Forgetting one costs time and nothing else."""

from solver.kernel.bits import add, mix, rotate
from solver.kernel.compiler import Numbers, inlined


@inlined
def _slot(seen: Numbers, table_key: int, state_key: int) -> tuple[int, int]:
    """The place and the mark come from different mixes, so a larger table makes a false match no likelier."""
    return mix(add(table_key, state_key)) & len(seen) - 1, table_key ^ rotate(state_key, 29)


@inlined
def was_seen(seen: Numbers, table_key: int, state_key: int) -> bool:
    index, mark = _slot(seen, table_key, state_key)
    return bool(seen[index] == mark)


@inlined
def see(seen: Numbers, table_key: int, state_key: int) -> bool:
    """Remember the position, and say whether it was there already."""
    index, mark = _slot(seen, table_key, state_key)
    before, seen[index] = seen[index], mark
    return bool(before == mark)
