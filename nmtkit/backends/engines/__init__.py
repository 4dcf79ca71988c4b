"""Outside translators as backends: a line filter, or an OpenAI-compatible chat server."""
