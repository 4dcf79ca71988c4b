"""The architectures, the model file, and the runtimes that run a model for the search."""
