"""What each pruning rule is worth: `python -m benchmarks.tuning`.

It prints the CPU time of the complete search with one rule off, as a multiple of the time with all on: the geometric
mean, and in brackets the largest. A search stops at its first win or after half a second, so large figures are too low.
"""

import time
from statistics import geometric_mean

from benchmarks.solve import case_games, deals
from solver.engines.portfolio import load_search
from solver.engines.search.complete import depth_first
from solver.engines.search.complete.searcher import CompleteSearch, Transpositions
from solver.engines.search.pruning.switches import ALL_RULES, RULES
from solver.game.position import Position
from solver.kernel.encoding import Encoded

CAP = 0.5  # seconds
CARDS = 7  # to go, in a deal


def seconds(position: Position, to_go: int, rules: int) -> float:
    search = CompleteSearch(Encoded(position), Transpositions(1 << 28), rules)
    search.begin(position.placed + to_go, salt=0)
    began = time.process_time()
    while search.run(20_000) == depth_first.PAUSED and time.process_time() - began < CAP:
        pass
    return time.process_time() - began


def main() -> None:
    load_search(whole=True)
    samples = {
        "12 catch deals": [(game.position, CARDS) for game in deals("catch", 12)],
        "12 escape deals": [(game.position, CARDS) for game in deals("escape", 12)],
        "8 lovers deals": [(game.position, CARDS) for game in deals("lovers", 8)],
        "16 midgames": [(game.position, game.position.cards_allowed) for game in case_games("midgames")[::6]],
    }
    print("| rule off |", " | ".join(samples), "|\n| --- |" + " ---: |" * len(samples))
    for rule, switch in RULES.items():
        cells = []
        for cases in samples.values():
            ratios = [seconds(*case, ALL_RULES - switch) / seconds(*case, ALL_RULES) for case in cases]
            cells.append(f"{geometric_mean(ratios):.1f} ({max(ratios):.1f})")
        print(f"| {rule} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
