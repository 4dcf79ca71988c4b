"""Spells a stored graph out as an ONNX program, with the model's weights in it."""

from collections.abc import Sequence

import numpy as np

from nmtkit.io.stored import Arrays
from nmtkit.models.graph import Graph, Node, needed
from nmtkit.models.onnx.layers import Linear, Weights, lstm, lstm_cell
from nmtkit.models.onnx.program import Program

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

    def last_layer(self, stored: str) -> tuple[Linear, str, str]:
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

    def _linear(self, node: Node) -> Linear:
        weight, bias = map(self._weight, node.inputs[1:])
        weight = weight[: len(bias)]  # only the first rows of tied embeddings can be written
        return Linear(weight, bias, self._limit(node, weight))

    def _gates(self, node: Node) -> list[Linear]:
        """For each direction, one layer that takes the input and the state together."""
        directions = []
        for first in range(3, len(node.inputs), 4):
            w_input, w_state, b_input, b_state = map(self._weight, node.inputs[first : first + 4])
            weight = np.concatenate([w_input, w_state], 1)
            limit = self._limit(node, weight)
            directions.append(Linear(weight, b_input + b_state, limit and max(limit, 1)))
        return directions
