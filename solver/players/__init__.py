"""Programs that play without seeing the pile. See docs/players.md.

A player gets a view (view.py, knowledge.py) and asks lookahead.py. `good` is choice.py: it values the moves of
shortlist.py by the network (features.py, patterns.py, network.py, vectors.py), unless short_wins.py sees a win.
`expert` adds playouts.py. `ordinary` has a package and features of its own; `random` and `greedy` are simple.py.
"""
