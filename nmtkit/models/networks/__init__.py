"""The architectures as torch modules, and the layers that they share."""
