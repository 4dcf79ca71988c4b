"""From raw text to sentences of ids, a word at a time."""
