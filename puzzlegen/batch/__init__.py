"""Long runs: streams of games, workers, Dask, and files that survive a kill."""

LOGGED_PACKAGES = ("solver", "puzzlegen")  # whose log records a command shows, also from its workers
