"""Word alignment and ε insertion."""
