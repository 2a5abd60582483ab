"""A game as a person sees it: text, pictures and printable sheets."""
