"""Word alignment, and the insertion of ε for eager models."""
