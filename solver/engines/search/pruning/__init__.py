"""The pruning rules of the complete search, one to a file."""
