"""The memory at work in the translator: where it comes from, and the stage before the backend."""
