"""Making challenges: candidates, their curation and their grades. See docs/challenges.md."""
