"""The sentences of a review and of a hint, in English, from the facts that solver/review/ finds."""
