"""Where facts become sentences. `language.py` says how to write one that can be translated."""
