"""Models that others have trained: their file, their tokenizer, and what runs them."""
