"""The architectures as torch modules, one in each file, and the parts that they share."""
