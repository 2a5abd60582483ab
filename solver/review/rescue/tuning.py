"""The numbers that steer the search for a rescue. None of them can make a rescue wrong, or `fewest` false.

They were chosen on the final tables of whole lost games; `python -m benchmarks.rescue` shows what a change does.
"""

# Sharing the time. A slice of either search takes a few milliseconds.
SWEEP_SLICE = 5_000  # positions
WALK_SLICE = 500  # steps
HEAD_START = 20  # slices of the complete search before the first walk: enough for most tables that are nearly closed
WITHIN_PROOF = 3  # while the best rescue is more than so many cards above the proven least, ...
WALKS_TO_A_SWEEP = 8  # ... the walk gets so many slices for each one of the complete search
TIDY_POSITIONS = 300_000  # spent on laying fewer cards, once the fewest to take back is proven

# The walk. Costs and temperatures are in cards taken back.
WALK_SLICES = 600  # then it starts afresh from the final table
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.55, 0.3
FIRST_TUNNEL_COST = 1.5
TUNNEL_COST_STEP = 1.03  # it rises by this factor after a slice that saw no closed table, and else falls by it
DEAREST_TUNNEL = 20.0
GOAL_TUNNELS = 6  # a missing goal card costs as much as so many open tunnels
LAID_COST = 0.02  # of two rescues, the one that lays fewer cards is easier to follow

# One step of the walk: lifting
FROM_OPEN_CELL = 0.3  # the chance that a trail starts at an open cell, ...
FROM_LAID_CARD = 0.6  # ... and if not, at a card that is not kept
LONGER_TRAIL = 0.75  # the chance of each further cell
ANOTHER_TRAIL = 0.5
MOST_LIFTED = 12  # a step that lifts more is dropped at once

# One step of the walk: covering. A card's gain is in tunnels closed.
GAIN_NOISE = 4.0
HOME_GAIN = 6.0  # at most so much is added for a card of the final table
