"""Spells a stored graph out as ONNX, with the model's weights in it."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.stored import Arrays
from nmtkit.models.graph import Graph, Node
from nmtkit.models.onnx.program import Program

Weights = NDArray[np.floating[Any]]


def _gates(weights: Weights, order: Sequence[int]) -> Weights:
    """torch's gates are input, forget, cell and output."""
    return weights.reshape(4, -1, *weights.shape[1:])[list(order)].reshape(weights.shape)


class Lowering:
    """Adds one graph to a program."""

    def __init__(self, graph: Graph, weights: Arrays) -> None:
        self.program = Program()
        self._graph, self._weights = graph, weights
        self._names = {given.name: self.program.input(given) for given in graph.inputs}

    def name(self, stored: str) -> str:
        """The program's name for a value. A constant or a weight is added when first used."""
        if stored not in self._names:
            known = self._graph.constants.get(stored)
            array = np.array(known.value, known.element) if known else self._weight(stored)
            self._names[stored] = self.program.constant(array)
        return self._names[stored]

    def _weight(self, name: str) -> Weights:
        return self._weights[name].astype(np.float32, copy=False)

    def add(self, nodes: Sequence[Node]) -> None:
        layers = {"Linear": self._linear, "Lstm": self._lstm, "LstmCell": self._cell}
        for node in nodes:
            results = layers.get(node.operator, self._plain)(node)
            self._names.update(zip(node.outputs, results, strict=True))

    def whole(self) -> Program:
        self.add(self._graph.nodes)
        for name in chain(*self._graph.outputs):
            self.program.output(self.name(name))
        return self.program

    def _plain(self, node: Node) -> Sequence[str]:
        inputs = map(self.name, node.inputs)
        return self.program.several(len(node.outputs), node.operator, *inputs, **node.attributes)

    def product(self, x: str, weight: Weights, bias: Weights) -> str:
        return self.program.node("Add", self.program.node("MatMul", x, weight.T), bias)

    def _linear(self, node: Node) -> Sequence[str]:
        weight, bias = map(self._weight, node.inputs[1:])
        return [self.product(self.name(node.inputs[0]), weight[: len(bias)], bias)]

    def _cell(self, node: Node) -> Sequence[str]:
        x, h, c = map(self.name, node.inputs[:3])
        w_input, w_state, b_input, b_state = map(self._weight, node.inputs[3:])
        add = self.program.node
        weight = np.concatenate([w_input, w_state], 1)
        gates = self.product(add("Concat", x, h, axis=1), weight, b_input + b_state)
        enter, forget, new, leave = self.program.several(4, "Split", gates, axis=1, num_outputs=4)
        kept = add("Mul", add("Sigmoid", forget), c)
        c = add("Add", kept, add("Mul", add("Sigmoid", enter), add("Tanh", new)))
        return add("Mul", add("Sigmoid", leave), add("Tanh", c)), c

    def _lstm(self, node: Node) -> Sequence[str]:
        x, h, c = map(self.name, node.inputs[:3])
        parts = [_gates(self._weight(name), (0, 3, 1, 2)) for name in node.inputs[3:]]
        w_input, w_state, b_input, b_state = (np.stack(parts[i::4]) for i in range(4))
        add = self.program.node
        y, h, c = self.program.several(
            3,
            "LSTM",
            add("Transpose", x, perm=(1, 0, 2)),
            *(w_input, w_state, np.concatenate([b_input, b_state], 1), "", h, c),
            hidden_size=w_state.shape[2],
            direction="forward" if len(w_input) == 1 else "bidirectional",
        )
        y = add("Transpose", y, perm=(2, 0, 1, 3))  # (batch, time, directions, hidden)
        return add("Reshape", y, np.array([0, 0, -1])), h, c
