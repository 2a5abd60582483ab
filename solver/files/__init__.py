"""The game file and the deck file. See docs/format.md."""
