"""Lines, pairs, tokens and subwords."""
