"""torch's linear and LSTM layers as ONNX nodes, in float32 or int8.

Spells a stored graph out as an ONNX program, with the model's weights in it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.stored import Arrays
from nmtkit.models.graph import Graph, Input, Node, needed
from nmtkit.models.onnx.program import Program

Weights = NDArray[np.floating[Any]]

# Without VNNI, x86 adds two products of 8 bits in 16, which larger weights would overflow.
_WEIGHT_STEPS, _INPUT_STEPS = 64, 127
_ZERO = np.array(128, np.uint8)


class OnnxLinear(NamedTuple):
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
    program: Program, gates: OnnxLinear, x: str, h: str, c: str, few_rows: bool = False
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


def lstm(program: Program, directions: Sequence[OnnxLinear], x: str, h: str, c: str) -> list[str]:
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


_SMALL = 10_000  # weights in a layer; below this, int8 saves nothing
_LARGE = 100_000  # weights; a table of embeddings is too large to copy into each program


class Lowering:
    """Adds to its program only what the values that are asked for depend on."""

    def __init__(self, graph: Graph, weights: Arrays, int8: bool, few_rows: bool) -> None:
        self.program = Program()
        self._graph, self._weights, self._int8 = graph, weights, int8
        self._few_rows = few_rows
        self._names = {given.name: self.program.input(given) for given in graph.inputs}

    def values(self, stored: Sequence[str]) -> list[str]:
        """The program's names for these values of the graph."""
        for node in needed(self._graph.nodes, stored):
            if node.outputs[0] not in self._names:
                self._names.update(zip(node.outputs, self._add(node), strict=True))
        return list(map(self._name, stored))

    def last_layer(self, stored: str) -> tuple[OnnxLinear, str, str]:
        """The linear layer behind this value, its input, and its result's name in the graph."""
        makers = {name: node for node in self._graph.nodes for name in node.outputs}
        for _ in makers:
            if (node := makers[stored]).operator == "Linear":
                return self._linear(node), self.values(node.inputs[:1])[0], stored
            stored = node.inputs[0]
        raise ValueError("it has no output layer")

    def substitute(self, stored: str, value: str) -> None:
        """Use this value of the program for that one of the graph."""
        self._names[stored] = value

    def _name(self, stored: str) -> str:
        if stored not in self._names:
            known = self._graph.constants.get(stored)
            array = np.array(known.value, known.element) if known else self._weight(stored)
            lent = not known and array.size > _LARGE
            self._names[stored] = self.program.lend(array) if lent else self.program.constant(array)
        return self._names[stored]

    def _weight(self, name: str) -> Weights:
        return self._weights[name].astype(np.float32, copy=False)

    def _add(self, node: Node) -> Sequence[str]:
        if node.operator == "Linear":
            return [self._linear(node)(self.program, self._name(node.inputs[0]))]
        if node.operator == "LstmCell":
            x, h, c = map(self._name, node.inputs[:3])
            return lstm_cell(self.program, self._gates(node)[0], x, h, c, self._few_rows)
        if node.operator == "Lstm":
            return lstm(self.program, self._gates(node), *map(self._name, node.inputs[:3]))
        inputs = map(self._name, node.inputs)
        return self.program.several(len(node.outputs), node.operator, *inputs, **node.attributes)

    def _limit(self, node: Node, weight: Weights) -> float | None:
        limit = node.attributes.get("limit")
        return limit if self._int8 and weight.size >= _SMALL and isinstance(limit, float) else None

    def _linear(self, node: Node) -> OnnxLinear:
        weight, bias = map(self._weight, node.inputs[1:])
        weight = weight[: len(bias)]  # only the first rows of tied embeddings can be written
        return OnnxLinear(weight, bias, self._limit(node, weight))

    def _gates(self, node: Node) -> list[OnnxLinear]:
        """For each direction, one layer that takes the input and the state together."""
        directions = []
        for first in range(3, len(node.inputs), 4):
            w_input, w_state, b_input, b_state = map(self._weight, node.inputs[first : first + 4])
            weight = np.concatenate([w_input, w_state], 1)
            limit = self._limit(node, weight)
            directions.append(OnnxLinear(weight, b_input + b_state, limit and max(limit, 1)))
        return directions
