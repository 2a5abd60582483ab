"""The engines behind `solve`, and which of them gets the time."""
