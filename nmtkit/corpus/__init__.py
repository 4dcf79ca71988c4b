"""Parallel corpora: reading sentence pairs from users' files, cleaning them and splitting them."""
