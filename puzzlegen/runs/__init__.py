"""Long runs: streams of games, work on many cores or machines, progress, and files that survive a kill."""
