"""Building an ONNX model node by node, and loading it into ONNX Runtime.

The few messages of onnx.proto that this needs are encoded here, since importing the onnx package
takes longer than everything else that one sentence needs.
"""

import os
import struct
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nmtkit.errors import NmtkitError
from nmtkit.models import device
from nmtkit.models.graph import ELEMENT_CODES, Attribute, GraphInput

Value = str | NDArray[Any]  # the name of a value, or a constant

_IR_VERSION, _OPSET = 9, 20
_CONTRIB = "com.microsoft"  # the runtime's own operators
_FLOAT, _INT, _GRAPH, _INTS = 1, 2, 5, 7  # AttributeProto.type

_FATAL = 4  # a log level; otherwise the runtime would print each error as well as raise it


def _encode_varint(number: int) -> bytes:
    """Encode an integer as a protobuf varint. A negative one takes 64 bits."""
    number &= (1 << 64) - 1
    digits = bytearray()
    while number > 127:
        digits.append(number & 127 | 128)
        number >>= 7
    digits.append(number)
    return bytes(digits)


def _encode_message(*fields: tuple[int, int | float | str | bytes]) -> bytes:
    """Encode (field number, value) pairs as a protobuf message."""
    parts = []
    for number, value in fields:
        if isinstance(value, int):
            parts += [_encode_varint(number << 3), _encode_varint(value)]
        elif isinstance(value, float):
            parts += [_encode_varint(number << 3 | 5), struct.pack("<f", value)]
        else:
            data = value.encode() if isinstance(value, str) else value
            parts += [_encode_varint(number << 3 | 2), _encode_varint(len(data)), data]
    return b"".join(parts)


def _encode_attribute(name: str, value: "_AnyAttribute") -> bytes:
    """Encode a node's attribute as an AttributeProto."""
    if isinstance(value, tuple):
        return _encode_message((1, name), (20, _INTS), *((8, number) for number in value))
    if isinstance(value, OnnxProgram):
        return _encode_message((1, name), (20, _GRAPH), (6, value.encode_graph()))
    field, kind = (2, _FLOAT) if isinstance(value, float) else (3, _INT)
    return _encode_message((1, name), (20, kind), (field, value))


class OnnxProgram:
    """An ONNX model under construction, held as the encoded fields of its GraphProto.

    Values are known by their names, which the `add_` methods return.
    """

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self._fields: list[tuple[int, str | bytes]] = [(2, "nmtkit")]
        self._results: set[str] = set()
        self.inputs: list[str] = []
        self.outputs: list[str] = []
        self.shared_weights: dict[str, NDArray[Any]] = {}

    def make_name(self) -> str:
        """Return a name for the next value that is added."""
        return f"{self._prefix}/{len(self._fields)}"

    def make_subgraph(self) -> "OnnxProgram":
        """Create an empty program for a branch or the body of a loop."""
        return OnnxProgram(self.make_name())

    def add_input(self, given: GraphInput) -> str:
        self.inputs.append(self._declare_input(given))
        return given.name

    def add_shared_weight(self, array: NDArray[np.float32]) -> str:
        """Add a weight that is passed in at each run, so that the runtime makes no copy of it."""
        name = self._declare_input(GraphInput(self.make_name(), "float32", array.shape))
        self.shared_weights[name] = array
        return name

    def _declare_input(self, given: GraphInput) -> str:
        """Add an input's name, type and shape to the graph, and return its name."""
        sizes = ((1, b"" if size is None else _encode_message((1, size))) for size in given.shape)
        tensor = _encode_message((1, ELEMENT_CODES[given.element]), (2, _encode_message(*sizes)))
        value_info = _encode_message((1, given.name), (2, _encode_message((1, tensor))))
        self._fields.append((11, value_info))
        return given.name

    def add_outputs(self, *values: str) -> None:
        for value in values:
            # Only a node's result can be given out, and only once.
            new = value in self._results and value not in self.outputs
            self.outputs.append(value if new else self.add_node("Identity", value))
            self._fields.append((12, _encode_message((1, self.outputs[-1]))))

    def add_constant(self, array: NDArray[Any]) -> str:
        name = self.make_name()
        sizes, code = ((1, size) for size in array.shape), ELEMENT_CODES[array.dtype.name]
        tensor = _encode_message(*sizes, (2, code), (8, name), (9, array.tobytes()))
        self._fields.append((5, tensor))
        return name

    def add_node(self, operator: str, *inputs: Value, **attributes: "_AnyAttribute") -> str:
        """Add a node with one output, and return the output's name."""
        return self.add_multi_node(1, operator, *inputs, **attributes)[0]

    def add_multi_node(
        self, count: int, operator: str, /, *inputs: Value, **attributes: "_AnyAttribute"
    ) -> Sequence[str]:
        """Add a node with `count` outputs, and return their names. Arrays become constants."""
        names = [self.add_constant(v) if isinstance(v, np.ndarray) else v for v in inputs]
        outputs = [f"{self.make_name()}.{i}" for i in range(count)]
        domain, _, operator = operator.rpartition(":")  # as in "com.microsoft:Name"
        node = _encode_message(
            *((1, name) for name in names),
            *((2, name) for name in outputs),
            (4, operator),
            *((5, _encode_attribute(*pair)) for pair in attributes.items()),
            (7, domain),
        )
        self._fields.append((1, node))
        self._results.update(outputs)
        return outputs

    def encode_graph(self) -> bytes:
        return _encode_message(*self._fields)

    def serialise(self) -> bytes:
        """Return the whole model as the bytes of a ModelProto."""
        sets = _encode_message((2, _OPSET)), _encode_message((1, _CONTRIB), (2, 1))
        imports = ((8, operator_set) for operator_set in sets)
        return _encode_message((1, _IR_VERSION), *imports, (7, self.encode_graph()))


_AnyAttribute = Attribute | OnnxProgram


class OnnxSession:
    """A program loaded into ONNX Runtime. Calling it maps inputs to outputs, both in order."""

    def __init__(
        self, build: Callable[[], OnnxProgram], model_name: str, has_few_shapes: bool
    ) -> None:
        # Otherwise the runtime reports to its makers over the network, under a stored identifier.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        self._model_name = model_name
        options = onnxruntime.SessionOptions()
        options.log_severity_level = _FATAL
        options.intra_op_num_threads = device.threads or 1
        options.enable_mem_pattern = has_few_shapes  # it keeps a plan for each size of input
        if device.threads:
            options.add_session_config_entry("session.set_denormal_as_zero", "1")
        try:
            program = build()
            self._inputs, self._outputs = program.inputs, program.outputs
            self._shared_weights = program.shared_weights
            self._session = onnxruntime.InferenceSession(
                program.serialise(), options, ["CPUExecutionProvider"], enable_fallback=False
            )
        except Exception as error:
            raise self._explain_failure(error) from None

    def __call__(self, *arrays: NDArray[Any]) -> list[NDArray[Any]]:
        try:
            inputs = dict(zip(self._inputs, arrays, strict=True), **self._shared_weights)
            outputs: list[NDArray[Any]] = self._session.run(self._outputs, inputs)
        except Exception as error:  # the runtime's errors have no base class of their own
            raise self._explain_failure(error) from None
        return outputs

    def _explain_failure(self, error: Exception) -> Exception:
        """Turn an error of ONNX Runtime into a MemoryError, or a report of a damaged model."""
        if isinstance(error, MemoryError) or "alloc" in str(error):
            return MemoryError(error)
        return NmtkitError(
            f"{self._model_name} is damaged (a graph does not run: {str(error).strip()[-200:]}); "
            "`nmtkit upgrade` derives its graphs again"
        )
