"""An ONNX model under construction.

The few messages of onnx.proto that it needs are written out here, since importing the onnx
package takes longer than everything else that one sentence needs.

A program loaded into ONNX Runtime.
"""

import os
import struct
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nmtkit.errors import NmtkitError
from nmtkit.models import device
from nmtkit.models.graph import ELEMENT_CODES, Attribute, Input

Value = str | NDArray[Any]  # the name of a value, or a constant

_IR_VERSION, _OPSET = 9, 20
_CONTRIB = "com.microsoft"  # the runtime's own operators
_FLOAT, _INT, _GRAPH, _INTS = 1, 2, 5, 7  # AttributeProto.type


def _varint(number: int) -> bytes:
    number &= (1 << 64) - 1
    digits = bytearray()
    while number > 127:
        digits.append(number & 127 | 128)
        number >>= 7
    digits.append(number)
    return bytes(digits)


def _message(*fields: tuple[int, int | float | str | bytes]) -> bytes:
    """A protocol buffer of these (field number, value) pairs."""
    parts = []
    for number, value in fields:
        if isinstance(value, int):
            parts += [_varint(number << 3), _varint(value)]
        elif isinstance(value, float):
            parts += [_varint(number << 3 | 5), struct.pack("<f", value)]
        else:
            data = value.encode() if isinstance(value, str) else value
            parts += [_varint(number << 3 | 2), _varint(len(data)), data]
    return b"".join(parts)


def _attribute(name: str, value: "Attribute | Program") -> bytes:
    if isinstance(value, tuple):
        return _message((1, name), (20, _INTS), *((8, number) for number in value))
    if isinstance(value, Program):
        return _message((1, name), (20, _GRAPH), (6, value.graph()))
    field, kind = (2, _FLOAT) if isinstance(value, float) else (3, _INT)
    return _message((1, name), (20, kind), (field, value))


class Program:
    """Each method adds to the fields of a GraphProto."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self._fields: list[tuple[int, str | bytes]] = [(2, "nmtkit")]
        self._results: set[str] = set()
        self.inputs: list[str] = []
        self.outputs: list[str] = []
        self.lent: dict[str, NDArray[Any]] = {}

    def fresh(self) -> str:
        """A name that nothing has yet."""
        return f"{self._prefix}/{len(self._fields)}"

    def inner(self) -> "Program":
        """A new program, for a branch or the body of a loop."""
        return Program(self.fresh())

    def input(self, given: Input) -> str:
        self.inputs.append(self._declare(given))
        return given.name

    def lend(self, array: NDArray[np.float32]) -> str:
        """A constant that is passed in at each run, so that the runtime makes no copy of it."""
        name = self._declare(Input(self.fresh(), "float32", array.shape))
        self.lent[name] = array
        return name

    def _declare(self, given: Input) -> str:
        sizes = ((1, b"" if size is None else _message((1, size))) for size in given.shape)
        tensor = _message((1, ELEMENT_CODES[given.element]), (2, _message(*sizes)))
        self._fields.append((11, _message((1, given.name), (2, _message((1, tensor))))))
        return given.name

    def output(self, value: str) -> None:
        # Only a node's result can be given out, and only once.
        new = value in self._results and value not in self.outputs
        self.outputs.append(value if new else self.node("Identity", value))
        self._fields.append((12, _message((1, self.outputs[-1]))))

    def constant(self, array: NDArray[Any]) -> str:
        name = self.fresh()
        sizes, code = ((1, size) for size in array.shape), ELEMENT_CODES[array.dtype.name]
        self._fields.append((5, _message(*sizes, (2, code), (8, name), (9, array.tobytes()))))
        return name

    def node(self, operator: str, *inputs: Value, **attributes: "Attribute | Program") -> str:
        return self.several(1, operator, *inputs, **attributes)[0]

    def several(
        self,
        count: int,
        operator: str,
        /,
        *inputs: Value,
        **attributes: "Attribute | Program",
    ) -> Sequence[str]:
        """Add a node with that many outputs. `operator` may begin with a domain and a colon."""
        names = [self.constant(v) if isinstance(v, np.ndarray) else v for v in inputs]
        outputs = [f"{self.fresh()}.{i}" for i in range(count)]
        domain, _, operator = operator.rpartition(":")
        node = _message(
            *((1, name) for name in names),
            *((2, name) for name in outputs),
            (4, operator),
            *((5, _attribute(*pair)) for pair in attributes.items()),
            (7, domain),
        )
        self._fields.append((1, node))
        self._results.update(outputs)
        return outputs

    def graph(self) -> bytes:
        return _message(*self._fields)

    def serialised(self) -> bytes:
        sets = _message((2, _OPSET)), _message((1, _CONTRIB), (2, 1))
        return _message((1, _IR_VERSION), *((8, one) for one in sets), (7, self.graph()))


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
