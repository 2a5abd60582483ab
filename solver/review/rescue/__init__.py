"""The rescue of a final table: the fewest cards to take back so that it can be closed. See docs/reviewing.md.

The numbers that steer the searches were chosen on the last tables of whole lost games, and
`python -m benchmarks.rescue` shows what a change does. None of them can make a rescue wrong, or `fewest` false.
"""
