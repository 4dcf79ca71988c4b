"""Collects the nodes of a graph while a network runs on an example."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, cast

import torch
from torch import Tensor

from nmtkit.models.graph import ELEMENT_CODES, Attribute, Constant, Element, Node, Operator


class Untraceable(Exception):
    """The network does something that a graph cannot."""


def element(dtype: torch.dtype) -> Element:
    if dtype not in (torch.float32, torch.int64, torch.bool):
        raise Untraceable(f"it computes with {dtype}")
    return cast(Element, str(dtype).removeprefix("torch."))


class Size(int):
    """A size that differs from example to example, so that the graph must look it up."""

    name: str  # of a vector with one number


class Recorder:
    """Knows the name that each of the example's tensors has in the graph."""

    def __init__(self, weights: Mapping[str, Tensor], earlier: "Recorder | None") -> None:
        """`earlier` recorded an example of other sizes, which shows the sizes that vary."""
        self.nodes: list[Node] = []
        self.constants: dict[Constant, str] = {}
        self._weights = weights
        self._shapes: list[tuple[int, ...]] = []
        self._earlier = iter(earlier._shapes) if earlier else None
        self._tensors: dict[int, tuple[Tensor, str]] = {}  # held, so that no id is used again
        for name, weight in weights.items():
            self.bind(weight, name)

    def bind(self, tensor: Tensor, name: str) -> None:
        self._tensors[id(tensor)] = tensor, name

    def name(self, value: Tensor | float, dtype: torch.dtype | None = None) -> str:
        """The name of a tensor or a number, as that type."""
        if isinstance(value, Size):
            name, own = self.node("Squeeze", value.name), torch.int64
        elif not isinstance(value, Tensor):
            number: Any = value if math.isfinite(value) else str(value)
            return self._constant(Constant(element(dtype or torch.int64), number))
        elif id(value) in self._tensors:
            name, own = self._tensors[id(value)][1], value.dtype
        else:
            raise Untraceable("it uses a tensor that is neither an input nor a weight")
        if dtype is None or dtype == own:
            return name
        return self.node("Cast", name, to=ELEMENT_CODES[element(dtype)])

    def weight(self, tensor: Tensor) -> str:
        """The name of the weight that this tensor is, or whose first rows it is."""
        for name, weight in self._weights.items():
            same = tensor.data_ptr() == weight.data_ptr() and tensor.stride() == weight.stride()
            if same and tensor.shape[1:] == weight.shape[1:]:
                return name
        raise Untraceable("a layer's weights are computed")

    def vector(self, numbers: Sequence[int]) -> str:
        """The name of a list of sizes or axes."""
        if not any(isinstance(number, Size) for number in numbers):
            return self._constant(Constant("int64", tuple(numbers)))
        parts = [n.name if isinstance(n, Size) else self.vector([n]) for n in numbers]
        return self.node("Concat", *parts, axis=0) if len(parts) > 1 else parts[0]

    def _constant(self, constant: Constant) -> str:
        return self.constants.setdefault(constant, f"c{len(self.constants)}")

    def shape(self, tensor: Tensor) -> tuple[int, ...]:
        """The tensor's shape, with a `Size` for each axis that varies."""
        self._shapes.append(shape := tuple(tensor.shape))
        other = next(self._earlier, ()) if self._earlier else shape
        if len(other) != len(shape):
            raise Untraceable("what it does depends on the size of its input")
        sizes = list(shape)
        for axis in range(len(shape)):
            if shape[axis] != other[axis]:
                sizes[axis] = size = Size(shape[axis])
                size.name = self.node("Shape", self.name(tensor), start=axis, end=axis + 1)
        return tuple(sizes)

    def node(self, operator: Operator, *inputs: str, **attributes: Attribute) -> str:
        return self.several(1, operator, *inputs, **attributes)[0]

    def several(
        self, results: int, operator: Operator, *inputs: str, **attributes: Attribute
    ) -> tuple[str, ...]:
        """Add a node, unless an earlier one has its results. A live step pays for every node."""
        for node in reversed(self.nodes):
            if (node.operator, node.inputs, node.attributes) == (operator, inputs, attributes):
                return node.outputs
            undone = (operator, node.operator) == ("Squeeze", "Unsqueeze")
            if undone and inputs == (*node.outputs, node.inputs[1]):
                return node.inputs[:1]
        outputs = tuple(f"n{len(self.nodes)}" + "'" * i for i in range(results))
        self.nodes.append(Node(operator, inputs, outputs, attributes))
        return outputs

    def squeeze(self, name: str, axis: int) -> str:
        return self.node("Squeeze", name, self.vector([axis]))

    def unsqueeze(self, name: str, axis: int) -> str:
        return self.node("Unsqueeze", name, self.vector([axis]))
