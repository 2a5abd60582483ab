"""What each pruning rule and each weight is worth: `python -m benchmarks.tuning`.

It counts positions, so the figures are the same on every machine.
"""

from collections.abc import Iterable
from statistics import geometric_mean

from benchmarks.solve import case_games, deals
from solver.engines.search.beam.passes import ANY_WIN
from solver.engines.search.beam.searcher import BeamSearch
from solver.engines.search.complete import depth_first
from solver.engines.search.complete.searcher import CompleteSearch, Transpositions
from solver.engines.search.pruning.switches import ALL_RULES, RULES
from solver.game.position import Position
from solver.kernel.interface import Encoded
from tools.fit_beam import positions_until_a_win

CAP = 1_000_000
BOUND = 7
WEIGHT_GROUPS = (  # those that measure much the same thing go together
    ("tunnel",),
    ("cell", "cover", "beside"),
    ("diagonal",),
    ("wall", "tight_cell", "dead_cell"),
    ("choice",),
    ("mouth_held", "card_held", "dead_end_held"),
    ("mouth_piled",),
    ("map_left", "map_held", "map_played"),
    ("placed",),
    ("ladder", "bandido"),
    ("goal_depth", "goal_buried", "last_tunnel"),
    ("noise",),
)


def positions_to_search(position: Position, bound: int, rules: int) -> int:
    """Until the first win within the bound, or the proof that there is none."""
    search = CompleteSearch(Encoded(position), Transpositions(1 << 27), rules)
    search.begin(bound, salt=1)
    while search.run(20_000) == depth_first.PAUSED and search.positions < CAP:
        continue
    return max(1, search.positions)


def rules() -> None:
    def whole(positions: Iterable[Position]) -> list[tuple[Position, int]]:
        return [(position, position.placed + position.cards_allowed) for position in positions]

    suites = {
        f"16 catch deals, {BOUND} cards": [(deal.opening, BOUND) for deal in deals("catch", 16)],
        f"8 lovers deals, {BOUND} cards": [(deal.opening, BOUND) for deal in deals("lovers", 8)],
        "16 midgames": whole(game.position for game in case_games("midgames")[::6]),
    }
    print("| rule off |", " | ".join(suites), "|\n| --- |" + " ---: |" * len(suites))
    usual = [[positions_to_search(*case, ALL_RULES) for case in suite] for suite in suites.values()]
    print("| none: positions |", " | ".join(f"{geometric_mean(counts):,.0f}" for counts in usual), "|")
    for name, rule in RULES.items():
        cells = []
        for suite, counts in zip(suites.values(), usual, strict=True):
            ratios = [positions_to_search(*case, ALL_RULES - rule) / n for case, n in zip(suite, counts, strict=True)]
            cells.append(f"{geometric_mean(ratios):.1f} ({max(ratios):,.1f})")
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


def weights() -> None:
    searches = [BeamSearch(Encoded(deal.opening)) for deal in deals("lovers", 200)]

    def work(zeroed: Iterable[str]) -> float:
        changed = ANY_WIN | dict.fromkeys(zeroed, 0)
        return geometric_mean(positions_until_a_win(search, changed, 0) for search in searches)

    usual = work(())
    print(f"\n| weights set to 0 | positions |\n| --- | ---: |\n| none: positions | {usual:,.0f} |")
    for names in WEIGHT_GROUPS:
        print(f"| {', '.join(names)} | {work(names) / usual:.2f} |", flush=True)


if __name__ == "__main__":
    rules()
    weights()
