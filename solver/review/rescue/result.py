"""A rescue, the check that the reference rules make of it, and what a search for one gives."""

from collections import Counter
from typing import Any, NamedTuple

from solver.game.moves import Place
from solver.game.position import Position
from solver.game.table import Table
from solver.game.tunnels import cut_off

FEW_TAKEN_BACK, FEW_LAID = 4, 6


class Rescue(NamedTuple):
    """Cards to take off a final table, and cards to lay then, after which the table is won."""

    take_back: tuple[Place, ...]  # none if the cards that are left close the table as it lies
    lay: tuple[Place, ...]  # in a legal order
    before: Table

    @property
    def small(self) -> bool:
        """Whether it shows how near the players came. A larger one is another game."""
        return len(self.take_back) <= FEW_TAKEN_BACK and len(self.lay) <= FEW_LAID

    @property
    def kept(self) -> Table:
        return self.before.without(self.take_back)

    @property
    def after(self) -> Table:
        return Table.of([*self.kept.cards, *self.lay])


def why_no_rescue(position: Position, rescue: Rescue) -> str | None:
    """What the reference rules have against a rescue, or None."""
    if Counter(rescue.take_back) - Counter(position.table.cards[1:]):
        return "it takes back a card that was not laid"
    if stranded := cut_off(position.table, rescue.take_back):
        return f"it cuts {stranded[0]} off from the start card"
    spare = Counter([*position.cards_left, *(place.card.in_hand for place in rescue.take_back)])
    if lacking := Counter(place.card.in_hand for place in rescue.lay) - spare:
        return f"it lays {next(iter(lacking))} more often than there is one"
    table = position.table.without(rescue.take_back)
    for place in rescue.lay:
        if reason := table.why_not(place):
            return f"{place}: {reason}"
        table = table.lay(place)
    if table.open_cells:
        return "tunnels are still open"
    return next((f"the {kind} card is missing" for kind in position.mode.goals if not table.holds(kind)), None)


class RescueResult(NamedTuple):
    rescue: Rescue | None
    at_least: int  # no rescue takes back fewer cards
    proven: bool  # that this one takes back the fewest, or that there is none

    def to_json(self) -> dict[str, Any] | None:
        if not self.rescue:
            return None
        take_back, lay = list(map(str, self.rescue.take_back)), list(map(str, self.rescue.lay))
        return {"take_back": take_back, "lay": lay, "fewest": self.proven, "at_least": self.at_least}
