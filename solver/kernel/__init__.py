"""The compiled rules, and how they are compiled and cached."""
