"""The architectures, their vocabulary and the model file."""
