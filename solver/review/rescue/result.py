"""A rescue, the check that the reference rules make of it, and what a search for one gives."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from solver.engines.result import EngineError
from solver.game.grid import Cell, cell_name
from solver.game.moves import Place
from solver.game.position import Position
from solver.game.table import Table
from solver.game.tunnels import cut_off

FEW_TAKEN_BACK, FEW_LAID = 4, 6


@dataclass(frozen=True)
class Rescue:
    """Cards to take off a final table, and cards to lay then, after which the table is won."""

    take_back: tuple[Place, ...]  # none if the cards that are left close the table as it lies
    lay: tuple[Place, ...]  # in a legal order
    before: Table = field(compare=False)
    fewest: bool = False  # true only if it is proven that fewer cannot be taken back

    @staticmethod
    def checked(position: Position, take_back: tuple[Place, ...], lay: tuple[Place, ...]) -> "Rescue":
        """A search has called this a rescue, so anything else is our fault."""
        rescue = Rescue(take_back, lay, position.table)
        if fault := why_no_rescue(position, rescue):
            raise EngineError(f"a rescue that was found does not hold: {fault}")
        return rescue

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

    def to_json(self) -> dict[str, Any]:
        return {"take_back": list(map(str, self.take_back)), "lay": list(map(str, self.lay)), "fewest": self.fewest}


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


@dataclass(frozen=True, kw_only=True)
class RescueResult:
    rescue: Rescue | None
    impossible: bool = False  # it is proven that there is no rescue; otherwise None means that none was found in time
    at_least: int = 0  # no rescue takes back fewer cards
    holes: tuple[Cell, ...] = ()  # the open cells that no card of the deck fits
    seconds: float = 0.0
    interrupted: bool = False  # by Ctrl-C or a stop request; the rescue is the best so far

    def to_json(self) -> dict[str, Any]:
        """`rescue` and `holes`, as `bandida analyse --json` gives them."""
        rescue = self.rescue.to_json() | {"at_least": self.at_least} if self.rescue else None
        return {"rescue": rescue, "holes": list(map(cell_name, self.holes))}
