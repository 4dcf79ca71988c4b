"""Runs a model's stored graphs with ONNX Runtime on a CPU. Nothing here needs torch."""
