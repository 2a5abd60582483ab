"""`bandida play`: the page with a solver behind it, the recorder, and what they store."""
