"""Programs that rebuild the shipped data. They are not installed. Run each as `python -m tools.NAME`."""
