"""The one reader and writer, spooling, and stored files."""
