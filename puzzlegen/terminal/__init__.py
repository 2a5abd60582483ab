"""Games, results, reviews and challenges as text for a terminal."""
