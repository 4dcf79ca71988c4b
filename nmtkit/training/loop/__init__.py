"""The training loop, with its schedule, its checkpoints and its parallel workers."""
