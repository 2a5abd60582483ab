"""What each pruning rule and each weight is worth: `python -m benchmarks.tuning`.

It counts positions, so the figures are the same on every machine.
"""

import math
import statistics

from benchmarks.fitting import work_until_a_win
from benchmarks.solve import case_games, deals
from solver.game.position import Position
from solver.search import exhaustive
from solver.search.encoding import Encoded
from solver.search.passes import ANY_WIN
from solver.search.pruning import ALL_RULES, RULES
from solver.search.runs import BeamSearch, CompleteSearch, Transpositions

CAP = 5_000_000
BOUND = 7


def positions_to_search(position: Position, bound: int, pruning: int) -> int:
    """Until the first win within the bound, or the proof that there is none."""
    search = CompleteSearch(Encoded(position), Transpositions(1 << 27), pruning)
    search.begin(bound, salt=1)
    while search.run(20_000) == exhaustive.PAUSED and search.positions < CAP:
        continue
    return search.positions


def rules() -> None:
    challenges = [game.after(min(2, len(game.moves))).position for game in case_games("lost-challenges")[:12]]
    suites = {
        f"16 catch deals, {BOUND} cards": [(deal.opening, BOUND) for deal in deals("catch", 16)],
        f"8 escape deals, {BOUND - 1} cards": [(deal.opening, BOUND - 1) for deal in deals("escape", 8)],
        "12 challenges": [(p, p.placed + p.cards_allowed) for p in challenges],
        "191 small positions": [(p := game.position, p.placed + p.cards_allowed) for game in case_games("verdicts")],
    }
    print("| rule off |", " | ".join(suites), "|\n| --- |" + " ---: |" * len(suites))
    usual = [sum(positions_to_search(*case, ALL_RULES) for case in suite) for suite in suites.values()]
    print("| none: positions |", " | ".join(f"{total:,}" for total in usual), "|")
    for name, rule in RULES.items():
        counts = [[positions_to_search(*case, ALL_RULES - rule) for case in suite] for suite in suites.values()]
        cells = (f"{'over ' * (max(c) >= CAP)}{sum(c) / total:.1f}" for c, total in zip(counts, usual, strict=True))
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


def weights() -> None:
    searches = [BeamSearch(Encoded(deal.opening)) for mode in ("catch", "escape", "lovers") for deal in deals(mode, 64)]

    def work(changes: dict[str, int]) -> float:
        return math.exp(statistics.mean(work_until_a_win(search, ANY_WIN | changes, 0) for search in searches))

    usual = work({})
    print("\n| weight set to 0 | work until a win |\n| --- | ---: |")
    for name in (name for name, weight in ANY_WIN.items() if weight):
        print(f"| {name} | {work({name: 0}) / usual:.2f} |", flush=True)


if __name__ == "__main__":
    rules()
    weights()
