"""File formats. Each reads a user's file into units of text, and `registry` lists them all."""
