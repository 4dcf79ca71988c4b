"""A network's computation as its model file stores it: ONNX operators over named weights.

The record has no field for a path, a domain or a subgraph, and names its operators from a short
list. So a model file cannot make the runtime read other files or load code.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

# fmt: off
Operator = Literal[
    "Abs", "Add", "And", "Cast", "Concat", "CumSum", "Div", "Equal", "Exp", "Expand", "Flatten",
    "Gather", "Greater", "GreaterOrEqual", "LayerNormalization", "Less", "LessOrEqual",
    "LogSoftmax", "MatMul", "Max", "Min", "Mul", "Neg", "Not", "Or", "Pad", "Range", "ReduceMax",
    "ReduceMean", "ReduceSum", "Relu", "Reshape", "Shape", "Sigmoid", "Slice", "Softmax", "Split",
    "Sqrt", "Squeeze", "Sub", "Tanh", "Tile", "Transpose", "Unsqueeze", "Where",
    # torch's layers, which `onnx.lowering` expands at the precision wanted:
    "Linear", "Lstm", "LstmCell",
]
# fmt: on
Element = Literal["float32", "int64", "bool"]
Attribute = int | float | tuple[int, ...]

ELEMENT_CODES = {"float32": 1, "uint8": 2, "int8": 3, "int32": 6, "int64": 7, "bool": 9}  # ONNX's


class GraphNode(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """One operation. Its inputs name graph inputs, constants, weights or earlier nodes' outputs."""

    operator: Operator
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    attributes: dict[str, Attribute]


class GraphInput(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    name: str
    element: Element
    shape: tuple[int | None, ...]  # None for a size that varies


class GraphConstant(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    element: Element
    value: int | float | tuple[int, ...] | Literal["inf", "-inf"]


class Graph(Struct, frozen=True, forbid_unknown_fields=True):
    """One function of a network, such as a decoder step, with its nodes in order of execution."""

    inputs: tuple[GraphInput, ...]
    constants: dict[str, GraphConstant]
    nodes: tuple[GraphNode, ...]
    outputs: tuple[tuple[str, ...], ...]  # in groups, such as the state and the memory


def find_needed_nodes(nodes: Sequence[GraphNode], outputs: Iterable[str]) -> tuple[GraphNode, ...]:
    """Return the nodes that these outputs depend on, in their original order."""
    wanted, kept = set(outputs), []
    for node in reversed(nodes):
        if not wanted.isdisjoint(node.outputs):
            wanted.update(node.inputs)
            kept.append(node)
    return tuple(reversed(kept))
