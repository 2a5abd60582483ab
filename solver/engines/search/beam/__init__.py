"""The beam search, which finds wins and proves nothing."""
