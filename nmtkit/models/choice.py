"""Chooses the engine for a model."""

from nmtkit.models.device import on_gpu, require_torch
from nmtkit.models.file import Model
from nmtkit.models.onnx.engine import OnnxEngine
from nmtkit.models.stepping import NetworkEngine


def open_engine(model: Model, device: str | None) -> NetworkEngine:
    """ONNX Runtime on a CPU; torch on a GPU, and for a model without graphs."""
    gpu = on_gpu(device)
    if model.graphs and not gpu:
        return OnnxEngine(model)
    require_torch(
        f"{model.name} has no graphs, so it", ", or `nmtkit upgrade` it where torch is installed"
    )
    from nmtkit.models.torch_engine import TorchEngine

    return TorchEngine(model, device if gpu else "cpu")
