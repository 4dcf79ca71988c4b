"""Chooses the engine for a model."""

from nmtkit.errors import NmtkitError
from nmtkit.models.device import on_gpu, require_torch
from nmtkit.models.file import Model
from nmtkit.models.onnx.engine import OnnxEngine
from nmtkit.models.stepping import NetworkEngine
from nmtkit.report import log

PRECISIONS = ("int8", "float32")
_WORTH_A_GPU = 10_000_000  # weights; a smaller model translates faster on one core


def open_engine(model: Model, device: str | None, precision: str | None = None) -> NetworkEngine:
    """ONNX Runtime on a CPU, by default in int8; torch on a GPU, and for a model without graphs.

    Unless a device is named, only a large model goes to a GPU.
    """
    if precision not in (None, *PRECISIONS):
        raise NmtkitError(f"unknown precision {precision!r}; use {' or '.join(PRECISIONS)}")
    small = sum(array.size for array in model.weights.values()) < _WORTH_A_GPU
    gpu = on_gpu("cpu" if small and device in (None, "auto") else device)
    if model.graphs and not gpu:
        return OnnxEngine(model, int8=precision != "float32")
    require_torch(
        f"{model.name} has no graphs, so it", ", or `nmtkit upgrade` it where torch is installed"
    )
    if precision == "int8":
        cure = "use --device cpu" if gpu else f"run `nmtkit upgrade` on {model.name}"
        log.warning("computing in float32; for int8, %s", cure)
    from nmtkit.models.torch_engine import TorchEngine

    return TorchEngine(model, device if gpu else "cpu")
