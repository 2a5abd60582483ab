"""Why a table cannot be closed: one model of obstacles, and the deductions built on it."""
