"""Reading and writing: lines of text, atomic output, token ids on disk, and stored model files."""
