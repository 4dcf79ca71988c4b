"""Carries the changes of a source into its translation, around what people have written there."""
