"""The backend for pretrained models."""
