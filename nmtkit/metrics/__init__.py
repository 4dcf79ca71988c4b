"""BLEU, latency and plots."""
