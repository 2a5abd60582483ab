"""Data that ships with the program: the calendar, the packs and the JSON Schema."""
