"""Tokens, subwords and languages."""
