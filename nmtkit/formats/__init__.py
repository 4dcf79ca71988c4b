"""Users' files as units of text. Each format is one module, and one entry in `registry`."""
