"""BLEU and chrF, the latency of simultaneous translation, and plots."""
