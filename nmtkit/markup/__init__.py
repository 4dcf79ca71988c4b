"""Inline markup and placeholders in a string: parsers for known syntaxes, patterns for the rest."""
