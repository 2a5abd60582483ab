"""What can go wrong in a run whose input is good."""


class RunError(RuntimeError):
    """A worker, a cluster or a disk failed. The message is fit to show to a user."""


class WorkerLostError(RunError):
    """Each worker that was given one item died on it."""
