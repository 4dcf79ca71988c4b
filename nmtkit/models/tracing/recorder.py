"""The recorder, which collects the nodes of a graph while a network runs on an example."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, cast

import torch
from torch import Tensor

from nmtkit.models.graph import (
    ELEMENT_CODES,
    Attribute,
    Element,
    GraphConstant,
    GraphNode,
    Operator,
)


class Untraceable(Exception):
    """The network does something that a stored graph cannot express."""


def get_element_type(dtype: torch.dtype) -> Element:
    """Return the stored name of a torch dtype, or raise Untraceable if graphs lack that type."""
    if dtype not in (torch.float32, torch.int64, torch.bool):
        raise Untraceable(f"it computes with {dtype}")
    return cast(Element, str(dtype).removeprefix("torch."))


class VaryingSize(int):
    """A size that differs from example to example, so that the graph must look it up."""

    name: str  # the name of the one-element vector that holds it in the graph


class GraphRecorder:
    """The nodes recorded so far, and the name that each tensor of the example has among them."""

    def __init__(self, weights: Mapping[str, Tensor], earlier: "GraphRecorder | None") -> None:
        """Start a recording. `earlier` ran on an example of other sizes, to show which vary."""
        self.nodes: list[GraphNode] = []
        self.constants: dict[GraphConstant, str] = {}
        self._weights = weights
        self._shapes: list[tuple[int, ...]] = []
        self._earlier = iter(earlier._shapes) if earlier else None
        self._tensors: dict[int, tuple[Tensor, str]] = {}  # held, so that no id is used again
        for name, weight in weights.items():
            self.bind(weight, name)

    def bind(self, tensor: Tensor, name: str) -> None:
        """Note the name that a tensor has in the graph."""
        self._tensors[id(tensor)] = tensor, name

    def name(self, value: Tensor | float, dtype: torch.dtype | None = None) -> str:
        """Return the graph's name for a tensor or a number, adding a constant or cast if needed."""
        if isinstance(value, VaryingSize):
            name, own_dtype = self.add("Squeeze", value.name), torch.int64
        elif not isinstance(value, Tensor):
            number: Any = value if math.isfinite(value) else str(value)
            return self._add_constant(GraphConstant(get_element_type(dtype or torch.int64), number))
        elif id(value) in self._tensors:
            name, own_dtype = self._tensors[id(value)][1], value.dtype
        else:
            raise Untraceable("it uses a tensor that is neither an input nor a weight")
        if dtype is None or dtype == own_dtype:
            return name
        return self.add("Cast", name, to=ELEMENT_CODES[get_element_type(dtype)])

    def find_weight(self, tensor: Tensor) -> str:
        """Return the name of the weight that this tensor is, or whose first rows it is."""
        for name, weight in self._weights.items():
            same = tensor.data_ptr() == weight.data_ptr() and tensor.stride() == weight.stride()
            if same and tensor.shape[1:] == weight.shape[1:]:
                return name
        raise Untraceable("a layer's weights are computed")

    def name_vector(self, numbers: Sequence[int]) -> str:
        """Return the graph's name for a list of sizes or axes, adding the nodes that build it."""
        if not any(isinstance(number, VaryingSize) for number in numbers):
            return self._add_constant(GraphConstant("int64", tuple(numbers)))
        parts = [n.name if isinstance(n, VaryingSize) else self.name_vector([n]) for n in numbers]
        return self.add("Concat", *parts, axis=0) if len(parts) > 1 else parts[0]

    def _add_constant(self, constant: GraphConstant) -> str:
        return self.constants.setdefault(constant, f"c{len(self.constants)}")

    def trace_shape(self, tensor: Tensor) -> tuple[int, ...]:
        """Return a tensor's shape, with a `VaryingSize` for each axis that varies."""
        self._shapes.append(shape := tuple(tensor.shape))
        other = next(self._earlier, ()) if self._earlier else shape
        if len(other) != len(shape):
            raise Untraceable("what it does depends on the size of its input")
        sizes = list(shape)
        for axis in range(len(shape)):
            if shape[axis] != other[axis]:
                sizes[axis] = size = VaryingSize(shape[axis])
                size.name = self.add("Shape", self.name(tensor), start=axis, end=axis + 1)
        return tuple(sizes)

    def add(self, operator: Operator, *inputs: str, **attributes: Attribute) -> str:
        """Add a node with one output, and return the output's name."""
        return self.add_multi_node(1, operator, *inputs, **attributes)[0]

    def add_multi_node(
        self, results: int, operator: Operator, *inputs: str, **attributes: Attribute
    ) -> tuple[str, ...]:
        """Add a node with several outputs, and return their names.

        If an earlier node already has these results, they are reused, since a live step pays for
        every node.
        """
        for node in reversed(self.nodes):
            if (node.operator, node.inputs, node.attributes) == (operator, inputs, attributes):
                return node.outputs
            undone = (operator, node.operator) == ("Squeeze", "Unsqueeze")
            if undone and inputs == (*node.outputs, node.inputs[1]):
                return node.inputs[:1]
        outputs = tuple(f"n{len(self.nodes)}" + "'" * i for i in range(results))
        self.nodes.append(GraphNode(operator, inputs, outputs, attributes))
        return outputs

    def squeeze(self, name: str, axis: int) -> str:
        return self.add("Squeeze", name, self.name_vector([axis]))

    def unsqueeze(self, name: str, axis: int) -> str:
        return self.add("Unsqueeze", name, self.name_vector([axis]))
