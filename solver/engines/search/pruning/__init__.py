"""The pruning rules of the complete search: one file for each, with its claim, the argument, and an example.

switches.py lists the rules, and complete/move_steps.py and steps.py apply them. In the drawings `#` is a cell under a
card, `.` is an empty cell, and a letter is a cell that the text speaks of. These words are used throughout:

    win            one of at most `bound` cards, the length that the search is trying
    open cell      an empty cell that a tunnel runs into
    slot           two neighbouring empty cells
    direct win     a win in which no more cards are removed
    regular play   the moves up to the first exchange or pass
"""
