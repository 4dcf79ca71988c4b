"""Lowering: turning a stored graph and its weights into an ONNX program.

torch's linear and LSTM layers are expanded into ONNX nodes here, in float32 or in int8.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.stored import Arrays
from nmtkit.models.graph import Graph, GraphInput, GraphNode, find_needed_nodes
from nmtkit.models.onnx.program import OnnxProgram

Weights = NDArray[np.floating[Any]]

# Without VNNI, x86 adds two products of 8 bits in 16, which larger weights would overflow.
_WEIGHT_STEPS, _INPUT_STEPS = 64, 127
_ZERO_POINT = np.array(128, np.uint8)

_MIN_INT8_WEIGHTS = 10_000  # in a smaller layer, int8 saves nothing
_MAX_COPIED_WEIGHTS = 100_000  # a larger table of embeddings is shared by all programs


class OnnxLinear(NamedTuple):
    """A linear layer. Calling it adds its nodes to a program, in float32 or in int8."""

    weight: Weights  # (outputs, inputs)
    bias: Weights
    limit: float | None  # inputs lie within ± this; None computes in float32

    def __call__(self, program: OnnxProgram, x: str) -> str:
        return self.multiply(program, self.quantise(program, x))

    def quantise(self, program: OnnxProgram, x: str) -> str:
        """Add the node that quantises an input for `multiply`. In float32, return the input."""
        if self.limit is None:
            return x
        return program.add_node("QuantizeLinear", x, self._input_scale, _ZERO_POINT)

    @property
    def _input_scale(self) -> NDArray[np.float32]:
        return np.array((self.limit or 0) / _INPUT_STEPS, np.float32)

    def multiply(self, program: OnnxProgram, x: str, outputs: slice = slice(None)) -> str:
        """Add the product of a quantised input with the weights, plus the bias, for `outputs`."""
        weight, bias = self.weight[outputs], self.bias[outputs]
        if self.limit is None:
            return program.add_node("Add", program.add_node("MatMul", x, weight.T), bias)
        scales = np.maximum(np.abs(weight).max(1), 1e-20) / _WEIGHT_STEPS
        integers = np.rint(weight / scales[:, None]).astype(np.int8)
        operands = x, integers.T, self._input_scale, scales, _ZERO_POINT, "", bias
        return program.add_node("com.microsoft:MatMulIntegerToFloat", *operands)


def add_lstm_cell(
    program: OnnxProgram, gates: OnnxLinear, x: str, h: str, c: str, few_rows: bool = False
) -> tuple[str, str]:
    """Add one LSTM step to a program, and return the next h and c.

    `gates` is one layer that takes the input and h together.
    """
    add, size = program.add_node, len(gates.bias) // 4
    if few_rows:  # the time depends on the number of nodes
        joined = gates(program, add("Concat", x, h, axis=1))
        results = program.add_multi_node(4, "Split", joined, axis=1, num_outputs=4)
    else:  # the time depends on the bytes that are copied
        joined = add("Concat", gates.quantise(program, x), gates.quantise(program, h), axis=1)
        parts = (slice(start, start + size) for start in range(0, 4 * size, size))
        results = [gates.multiply(program, joined, part) for part in parts]
    input_gate, forget_gate, cell_gate, output_gate = results
    kept = add("Mul", add("Sigmoid", forget_gate), c)
    c = add("Add", kept, add("Mul", add("Sigmoid", input_gate), add("Tanh", cell_gate)))
    return add("Mul", add("Sigmoid", output_gate), add("Tanh", c)), c


def add_lstm(
    program: OnnxProgram, directions: Sequence[OnnxLinear], x: str, h: str, c: str
) -> list[str]:
    """Add an LSTM over whole batch-first sequences, and return its output and last h and c.

    It is a Scan over `add_lstm_cell`, since ONNX Runtime's own LSTM has no int8 with fixed scales.
    """
    add, first, results = program.add_node, np.array([0]), []
    x = add("Transpose", x, perm=(1, 0, 2))
    for direction, gates in enumerate(directions):
        body = program.make_subgraph()
        h_in, c_in, x_in = (
            body.add_input(GraphInput(body.make_name(), "float32", (None, None))) for _ in "hcx"
        )
        h_out, c_out = add_lstm_cell(body, gates, x_in, h_in, c_in)
        body.add_outputs(h_out, c_out, h_out)
        state = (add("Gather", part, np.array(direction)) for part in (h, c))
        order = dict.fromkeys(("scan_input_directions", "scan_output_directions"), (direction,))
        *last, y = program.add_multi_node(
            3, "Scan", *state, x, body=body, num_scan_inputs=1, **order
        )
        results.append([y, *(add("Unsqueeze", part, first) for part in last)])
    y, h, c = (
        add("Concat", *parts, axis=axis) if len(parts) > 1 else parts[0]
        for axis, *parts in zip((2, 0, 0), *results, strict=True)
    )
    return [add("Transpose", y, perm=(1, 0, 2)), h, c]


class Lowering:
    """The builder of an ONNX program, from only those nodes of a stored graph that are needed."""

    def __init__(self, graph: Graph, weights: Arrays, int8: bool, few_rows: bool) -> None:
        self.program = OnnxProgram()
        self._graph, self._weights, self._int8 = graph, weights, int8
        self._few_rows = few_rows
        self._names = {given.name: self.program.add_input(given) for given in graph.inputs}

    def lower(self, stored: Sequence[str]) -> list[str]:
        """Add the nodes that compute these values of the graph, and return their new names."""
        for node in find_needed_nodes(self._graph.nodes, stored):
            if node.outputs[0] not in self._names:
                self._names.update(zip(node.outputs, self._lower_node(node), strict=True))
        return list(map(self._resolve, stored))

    def find_output_layer(self, stored: str) -> tuple[OnnxLinear, str, str]:
        """Find the last linear layer on the way to a value of the graph, and lower its input.

        Return the layer, its input's name in the program, and its result's name in the graph.
        """
        producers = {name: node for node in self._graph.nodes for name in node.outputs}
        for _ in producers:
            if (node := producers[stored]).operator == "Linear":
                return self._build_linear(node), self.lower(node.inputs[:1])[0], stored
            stored = node.inputs[0]
        raise ValueError("it has no output layer")

    def substitute(self, stored: str, value: str) -> None:
        """Use a value of the program wherever the graph has the value named `stored`."""
        self._names[stored] = value

    def _resolve(self, stored: str) -> str:
        """Return a stored value's name in the program, adding a weight or constant if new."""
        if stored not in self._names:
            if constant := self._graph.constants.get(stored):
                name = self.program.add_constant(np.array(constant.value, constant.element))
            elif (weight := self._get_weight(stored)).size > _MAX_COPIED_WEIGHTS:
                name = self.program.add_shared_weight(weight)
            else:
                name = self.program.add_constant(weight)
            self._names[stored] = name
        return self._names[stored]

    def _get_weight(self, name: str) -> Weights:
        return self._weights[name].astype(np.float32, copy=False)

    def _lower_node(self, node: GraphNode) -> Sequence[str]:
        """Add one stored node to the program, and return the names of its outputs."""
        if node.operator == "Linear":
            return [self._build_linear(node)(self.program, self._resolve(node.inputs[0]))]
        if node.operator == "LstmCell":
            x, h, c = map(self._resolve, node.inputs[:3])
            return add_lstm_cell(self.program, self._build_gates(node)[0], x, h, c, self._few_rows)
        if node.operator == "Lstm":
            x, h, c = map(self._resolve, node.inputs[:3])
            return add_lstm(self.program, self._build_gates(node), x, h, c)
        count, inputs = len(node.outputs), map(self._resolve, node.inputs)
        return self.program.add_multi_node(count, node.operator, *inputs, **node.attributes)

    def _get_limit(self, node: GraphNode, weight: Weights) -> float | None:
        """Return the bound on a layer's inputs if it is to run in int8, and otherwise None."""
        limit = node.attributes.get("limit")
        is_int8 = self._int8 and weight.size >= _MIN_INT8_WEIGHTS
        return limit if is_int8 and isinstance(limit, float) else None

    def _build_linear(self, node: GraphNode) -> OnnxLinear:
        weight, bias = map(self._get_weight, node.inputs[1:])
        weight = weight[: len(bias)]  # only the first rows of tied embeddings can be written
        return OnnxLinear(weight, bias, self._get_limit(node, weight))

    def _build_gates(self, node: GraphNode) -> list[OnnxLinear]:
        """Return, for each direction of an LSTM node, one layer that computes all four gates."""
        directions = []
        for first in range(3, len(node.inputs), 4):
            names = node.inputs[first : first + 4]
            w_input, w_state, b_input, b_state = map(self._get_weight, names)
            weight = np.concatenate([w_input, w_state], 1)
            limit = self._get_limit(node, weight)
            directions.append(OnnxLinear(weight, b_input + b_state, limit and max(limit, 1)))
        return directions
