"""Training: the `mask`, `train` and `tune` stages, which turn a corpus into a model."""
