"""Beam search over batches and live text, with its constraints and logit biases."""
