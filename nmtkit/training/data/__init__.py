"""Training data: masked pairs, their store on disk, augmentation and batches."""
