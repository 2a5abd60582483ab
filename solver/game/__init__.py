"""The reference rules, in plain Python. They are the judge of every engine."""
