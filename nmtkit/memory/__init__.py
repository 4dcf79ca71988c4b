"""The translation memory: its index, exact and fuzzy matches, and fuzzy-match repair."""
