"""The registry of architectures, the model file, the networks, and the engines that step them."""
