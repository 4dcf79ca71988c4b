"""Fine-tunes a pretrained model, in the same loop as every other training."""
