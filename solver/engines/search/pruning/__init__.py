"""The pruning rules of the complete search: one file for each, with its claim, the argument, and an example.

switches.py lists the rules, and complete/move_steps.py and steps.py apply them. In the drawings `#` is a cell under a
card, `.` is an empty cell, and a letter is a cell that the text speaks of. These words are used throughout:

    win            one of at most `bound` cards, the length that the search is trying
    open cell      an empty cell that a tunnel runs into
    slot           two neighbouring empty cells
    direct win     a win in which no more cards are removed
    regular play   the moves up to the first exchange or pass

A search that does without a theme only loses moves, each judged by its own position. So every argument holds for it
too.

Read the kernel's open_cells.py first. Then timing.py, goals.py, stuck.py and in_time.py tell what an exchange can
change, and map_bound.py, map_timing.py and sketch.py what a map can. The other rules stand alone. These files
are tools, not rules:

    bounds.py              what is known of the wins from a position
    cell_bitset.py         sets of cells as one integer
    reachable_hands.py     the hands that stuck.py must consider
    first_guesses.py       the guesses of map_bound.py for a new table, and
    guessed_removals.py    the removals that they allow
"""
