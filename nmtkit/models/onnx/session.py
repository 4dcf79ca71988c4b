"""A program loaded into ONNX Runtime."""

import os
from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from nmtkit.errors import NmtkitError
from nmtkit.models import device
from nmtkit.models.onnx.program import Program

_FATAL = 4  # the runtime would print each error as well as raise it


class OnnxSession:
    """Gives the program's outputs for its inputs, both in order."""

    def __init__(self, build: Callable[[], Program], model: str, few_sizes: bool) -> None:
        # Otherwise the runtime reports to its makers over the network, under a stored identifier.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        self._model = model
        options = onnxruntime.SessionOptions()
        options.log_severity_level = _FATAL
        options.intra_op_num_threads = device.threads or 1
        options.enable_mem_pattern = few_sizes  # it keeps a plan for each size of input
        if device.threads:
            options.add_session_config_entry("session.set_denormal_as_zero", "1")
        try:
            program = build()
            self._inputs, self._outputs = program.inputs, program.outputs
            self._lent = program.lent
            self._session = onnxruntime.InferenceSession(
                program.serialised(), options, ["CPUExecutionProvider"], enable_fallback=False
            )
        except Exception as error:
            raise self._failure(error) from None

    def __call__(self, *arrays: NDArray[Any]) -> list[NDArray[Any]]:
        try:
            inputs = dict(zip(self._inputs, arrays, strict=True), **self._lent)
            outputs: list[NDArray[Any]] = self._session.run(self._outputs, inputs)
        except Exception as error:  # the runtime's errors have no base class of their own
            raise self._failure(error) from None
        return outputs

    def _failure(self, error: Exception) -> Exception:
        if isinstance(error, MemoryError) or "alloc" in str(error):
            return MemoryError(error)
        return NmtkitError(
            f"{self._model} is damaged (a graph does not run: {str(error).strip()[-200:]}); "
            "`nmtkit upgrade` derives its graphs again"
        )
