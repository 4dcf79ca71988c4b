"""torch's linear and LSTM layers as ONNX nodes, in float32 or int8."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmtkit.models.graph import Input
from nmtkit.models.onnx.program import Program

Weights = NDArray[np.floating[Any]]

# Without VNNI, x86 adds two products of 8 bits in 16, which larger weights would overflow.
_WEIGHT_STEPS, _INPUT_STEPS = 64, 127
_ZERO = np.array(128, np.uint8)


class Linear(NamedTuple):
    weight: Weights  # (outputs, inputs)
    bias: Weights
    limit: float | None  # inputs lie within ± this; None computes in float32

    def __call__(self, program: Program, x: str) -> str:
        return self.product(program, self.rounded(program, x))

    def rounded(self, program: Program, x: str) -> str:
        """An input, as `product` takes it."""
        return x if self.limit is None else program.node("QuantizeLinear", x, self._step, _ZERO)

    @property
    def _step(self) -> NDArray[np.float32]:
        return np.array((self.limit or 0) / _INPUT_STEPS, np.float32)

    def product(self, program: Program, x: str, outputs: slice = slice(None)) -> str:
        weight, bias = self.weight[outputs], self.bias[outputs]
        if self.limit is None:
            return program.node("Add", program.node("MatMul", x, weight.T), bias)
        scales = np.maximum(np.abs(weight).max(1), 1e-20) / _WEIGHT_STEPS
        rounded = np.rint(weight / scales[:, None]).astype(np.int8)
        operands = x, rounded.T, self._step, scales, _ZERO, "", bias
        return program.node("com.microsoft:MatMulIntegerToFloat", *operands)


def lstm_cell(
    program: Program, gates: Linear, x: str, h: str, c: str, few_rows: bool = False
) -> tuple[str, str]:
    """The next h and c. `gates` takes the input and h together."""
    add, size = program.node, len(gates.bias) // 4
    if few_rows:  # the time goes by the number of nodes
        joined = gates(program, add("Concat", x, h, axis=1))
        enter, forget, new, leave = program.several(4, "Split", joined, axis=1, num_outputs=4)
    else:  # it goes by the bytes that are copied
        joined = add("Concat", gates.rounded(program, x), gates.rounded(program, h), axis=1)
        parts = (slice(start, start + size) for start in range(0, 4 * size, size))
        enter, forget, new, leave = (gates.product(program, joined, part) for part in parts)
    kept = add("Mul", add("Sigmoid", forget), c)
    c = add("Add", kept, add("Mul", add("Sigmoid", enter), add("Tanh", new)))
    return add("Mul", add("Sigmoid", leave), add("Tanh", c)), c


def lstm(program: Program, directions: Sequence[Linear], x: str, h: str, c: str) -> list[str]:
    """As torch's LSTM with the batch first. The runtime's own has no int8 with fixed scales."""
    add, first, results = program.node, np.array([0]), []
    x = add("Transpose", x, perm=(1, 0, 2))
    for backwards, gates in enumerate(directions):
        body = program.inner()
        h_in, c_in, x_in = (body.input(Input(body.fresh(), "float32", (None, None))) for _ in "hcx")
        h_out, c_out = lstm_cell(body, gates, x_in, h_in, c_in)
        for value in (h_out, c_out, h_out):
            body.output(value)
        state = (add("Gather", part, np.array(backwards)) for part in (h, c))
        order = dict.fromkeys(("scan_input_directions", "scan_output_directions"), (backwards,))
        *last, y = program.several(3, "Scan", *state, x, body=body, num_scan_inputs=1, **order)
        results.append([y, *(add("Unsqueeze", part, first) for part in last)])
    y, h, c = (
        add("Concat", *parts, axis=axis) if len(parts) > 1 else parts[0]
        for axis, *parts in zip((2, 0, 0), *results, strict=True)
    )
    return [add("Transpose", y, perm=(1, 0, 2)), h, c]
