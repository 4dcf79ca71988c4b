"""From the ids that a model writes to finished text."""
