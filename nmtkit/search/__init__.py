"""Finding and scoring translations."""
