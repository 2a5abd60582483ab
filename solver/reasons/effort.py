"""How long the reasoner goes on. It counts placements, not seconds, so that it finds the same on every machine."""


class GaveUpError(Exception):
    """The argument would be too long for a player to follow."""


class Effort:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self.spent = 0

    def afresh(self) -> "Effort":
        """As much again, for a side question whose failure must not end the main one."""
        return Effort(self._limit)

    def renew(self) -> None:
        self.spent = 0

    def spend(self, placements: int = 1) -> None:
        self.spent += placements
        if self.spent > self._limit:
            raise GaveUpError
