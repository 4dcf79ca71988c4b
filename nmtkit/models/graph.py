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
    # torch's layers, which `onnx.layers` spells out at the precision wanted:
    "Linear", "Lstm", "LstmCell",
]
# fmt: on
Element = Literal["float32", "int64", "bool"]
Attribute = int | float | tuple[int, ...]

ELEMENT_CODES = {"float32": 1, "uint8": 2, "int8": 3, "int32": 6, "int64": 7, "bool": 9}  # ONNX's


class Node(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Its inputs name the graph's inputs, constants, weights, or earlier nodes' outputs."""

    operator: Operator
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    attributes: dict[str, Attribute]


class Input(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    name: str
    element: Element
    shape: tuple[int | None, ...]  # None for a size that varies


class Constant(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    element: Element
    value: int | float | tuple[int, ...] | Literal["inf", "-inf"]


class Graph(Struct, frozen=True, forbid_unknown_fields=True):
    inputs: tuple[Input, ...]
    constants: dict[str, Constant]
    nodes: tuple[Node, ...]
    outputs: tuple[tuple[str, ...], ...]  # in groups, such as the state and the memory


def needed(nodes: Sequence[Node], outputs: Iterable[str]) -> tuple[Node, ...]:
    """The nodes that these outputs depend on."""
    wanted, kept = set(outputs), []
    for node in reversed(nodes):
        if not wanted.isdisjoint(node.outputs):
            wanted.update(node.inputs)
            kept.append(node)
    return tuple(reversed(kept))
