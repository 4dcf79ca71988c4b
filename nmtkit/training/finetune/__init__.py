"""Fine-tuning of pretrained Marian and T5 models."""
