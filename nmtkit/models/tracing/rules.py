"""The tracing rules, each of which records one torch operation as nodes of a graph.

A rule takes the recorder `r` and the arguments of the torch call, and returns the graph's name for
each of the call's results.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor

from nmtkit.models.graph import Operator
from nmtkit.models.tracing.recorder import GraphRecorder, Untraceable

_END = 1 << 62  # the end of a slice that has none


def _record_unary(operator: Operator, r: GraphRecorder, x: Tensor, inplace: bool = False) -> str:
    return r.add(operator, r.name(x))


def _record_binary(operator: Operator, r: GraphRecorder, a: Any, b: Any, alpha: float = 1) -> str:
    """Record an operator on two tensors or numbers. `alpha` scales the second, as in torch."""
    dtype = torch.float32 if operator == "Div" else torch.result_type(a, b)
    second = r.name(b, dtype)
    if alpha != 1:
        second = r.add("Mul", second, r.name(alpha, dtype))
    return r.add(operator, r.name(a, dtype), second)


def _record_where(r: GraphRecorder, condition: Tensor, a: Any, b: Any) -> str:
    dtype = torch.result_type(a, b)
    return r.add("Where", r.name(condition), r.name(a, dtype), r.name(b, dtype))


def _record_reduction(
    operator: Operator, r: GraphRecorder, x: Tensor, dim: int, keepdim: bool = False
) -> str:
    return r.add(operator, r.name(x), r.name_vector([dim]), keepdims=int(keepdim))


def _record_cumsum(r: GraphRecorder, x: Tensor, dim: int) -> str:
    name, size = r.name(x, torch.result_type(x, 0)), r.trace_shape(x)[dim]
    return name if size == 1 else r.add("CumSum", name, r.name(dim))


def _record_baddbmm(r: GraphRecorder, x: Tensor, a: Tensor, b: Tensor, *, alpha: float = 1) -> str:
    product = r.add("MatMul", r.name(a), r.name(b))
    return r.add("Add", r.name(x), r.add("Mul", product, r.name(alpha, x.dtype)))


def _record_embedding(r: GraphRecorder, ids: Tensor, table: Tensor, **options: Any) -> str:
    if options.get("max_norm"):
        raise Untraceable("it renormalises embeddings")
    return r.add("Gather", r.name(table), r.name(ids))


def _record_layer_norm(
    r: GraphRecorder, x: Tensor, shape: Sequence[int], weight: Tensor, bias: Tensor, eps: float
) -> str:
    names = map(r.name, (x, weight, bias))
    return r.add("LayerNormalization", *names, axis=-len(shape), epsilon=eps)


def _record_linear(r: GraphRecorder, x: Tensor, weight: Tensor, bias: Tensor | None = None) -> str:
    if bias is None:
        return r.add("MatMul", r.name(x), r.add("Transpose", r.name(weight)))
    return r.add("Linear", r.name(x), r.find_weight(weight), r.find_weight(bias))


def _record_lstm(
    r: GraphRecorder, x: Tensor, state: Sequence[Tensor], weights: Sequence[Tensor], *options: Any
) -> Sequence[str]:
    """Record torch's LSTM: as an LstmCell for one forward step, and otherwise as an Lstm."""
    biased, layers, _, _, bidirectional, batch_first = options
    if not (biased and batch_first and layers == 1 and len(weights) == (8 if bidirectional else 4)):
        raise Untraceable("its LSTM is not one layer with biases that takes the batch first")
    names = [r.find_weight(weight) for weight in weights]
    if bidirectional or r.trace_shape(x)[1] != 1:
        return r.add_multi_node(3, "Lstm", *map(r.name, (x, *state)), *names)
    inputs = r.squeeze(r.name(x), 1), *(r.squeeze(r.name(part), 0) for part in state)
    h, c = r.add_multi_node(2, "LstmCell", *inputs, *names)
    return r.unsqueeze(h, 1), r.unsqueeze(h, 0), r.unsqueeze(c, 0)


def _unpack_sizes(given: Sequence[Any]) -> Sequence[int]:
    """Return a call's sizes as one list. torch takes them one by one, or as a list."""
    return given[0] if isinstance(given[0], Sequence) else given


def _record_full(
    r: GraphRecorder, sizes: Sequence[Any], value: int, dtype: torch.dtype | None
) -> str:
    """Record a new tensor of these sizes, filled with one value."""
    constant = r.name(value, dtype or torch.float32)
    return r.add("Expand", constant, r.name_vector(_unpack_sizes(sizes)))


def _record_indexing(r: GraphRecorder, x: Tensor, index: Any) -> str:
    """Record `x[index]`, for numbers, slices, None, an ellipsis and one tensor of ids."""
    parts = list(index) if isinstance(index, tuple) else [index]
    sizes, name = r.trace_shape(x), r.name(x)
    source = axis = 0  # the current axis in `x`, and in the result so far
    if sum(isinstance(part, Tensor | int) for part in parts) > 1 and Tensor in map(type, parts):
        raise Untraceable("it indexes several axes with tensors")
    for part in parts:
        taken = made = 1
        if part is ...:
            taken = made = x.dim() - sum(p is not None and p is not ... for p in parts)
        elif part is None:
            name, taken = r.unsqueeze(name, axis), 0
        elif isinstance(part, slice):
            if part != slice(None):
                ends = part.start or 0, _END if part.stop is None else part.stop
                name = _record_slice(r, name, *ends, axis, part.step or 1)
        elif isinstance(part, Tensor) and part.dtype == torch.int64:
            name, made = r.add("Gather", name, r.name(part), axis=axis), part.dim()
        elif not isinstance(part, int):
            raise Untraceable("it indexes with a mask or a list")
        elif sizes[source] == 1:
            name, made = r.squeeze(name, axis), 0
        else:
            name, made = r.add("Gather", name, r.name(part), axis=axis), 0
        source, axis = source + taken, axis + made
    return name


def _record_slice(r: GraphRecorder, name: str, start: int, stop: int, axis: int, step: int) -> str:
    return r.add("Slice", name, *(r.name_vector([number]) for number in (start, stop, axis, step)))


def _record_split(r: GraphRecorder, x: Tensor, sizes: Sequence[int], dim: int = 0) -> Sequence[str]:
    return r.add_multi_node(len(sizes), "Split", r.name(x), r.name_vector(sizes), axis=dim)


def _record_tensor_split(
    r: GraphRecorder, x: Tensor, places: Sequence[int], dim: int = 0
) -> Sequence[str]:
    edges = [0, *places, r.trace_shape(x)[dim]]
    return _record_split(r, x, [end - start for start, end in pairwise(edges)], dim)


def _record_cat(r: GraphRecorder, parts: Sequence[Tensor], dim: int = 0) -> str:
    dtype = torch.float32 if any(part.is_floating_point() for part in parts) else None
    return r.add("Concat", *(r.name(part, dtype) for part in parts), axis=dim)


def _record_transpose(r: GraphRecorder, x: Tensor, first: int, second: int) -> str:
    axes = list(range(x.dim()))
    axes[first], axes[second] = axes[second], axes[first]
    return r.add("Transpose", r.name(x), perm=tuple(axes))


def _record_flatten(r: GraphRecorder, x: Tensor, start_dim: int = 0, end_dim: int = -1) -> str:
    sizes = r.trace_shape(x)
    flat = (*sizes[:start_dim], -1, *sizes[end_dim % x.dim() + 1 :])
    if (start_dim, len(flat), len(sizes) - 2) == (0, 2, end_dim):  # no size need be looked up
        return r.add("Flatten", r.name(x), axis=-1)
    return r.add("Reshape", r.name(x), r.name_vector(flat))


def _record_pad(
    r: GraphRecorder, x: Tensor, pad: Sequence[int], mode: str, value: float | None
) -> str:
    if mode != "constant" or len(pad) != 2:
        raise Untraceable("it pads other than the last axis with a constant")
    inputs = r.name(x), r.name_vector(pad), r.name(value or 0, x.dtype), r.name_vector([-1])
    return r.add("Pad", *inputs)


def _record_repeat(r: GraphRecorder, x: Tensor, *times: Any) -> str:
    name = r.name(x)
    for _ in range(len(_unpack_sizes(times)) - x.dim()):
        name = r.unsqueeze(name, 0)
    return r.add("Tile", name, r.name_vector(_unpack_sizes(times)))


_UNARY: dict[str, Operator] = {
    "abs": "Abs",
    "exp": "Exp",
    "invert": "Not",
    "neg": "Neg",
    "relu": "Relu",
    "sigmoid": "Sigmoid",
    "sqrt": "Sqrt",
    "tanh": "Tanh",
}
_BINARY: dict[str, Operator] = {
    "add": "Add",
    "and": "And",
    "bmm": "MatMul",
    "clamp_max": "Min",
    "clamp_min": "Max",
    "div": "Div",
    "eq": "Equal",
    "ge": "GreaterOrEqual",
    "gt": "Greater",
    "le": "LessOrEqual",
    "lt": "Less",
    "matmul": "MatMul",
    "maximum": "Max",
    "minimum": "Min",
    "mul": "Mul",
    "or": "Or",
    "sub": "Sub",
}
RULES: dict[str, Callable[..., str | Sequence[str]]] = {
    **{name: partial(_record_unary, operator) for name, operator in _UNARY.items()},
    **{name: partial(_record_binary, operator) for name, operator in _BINARY.items()},
    "ne": lambda r, a, b: r.add("Not", _record_binary("Equal", r, a, b)),
    "rsub": lambda r, a, b: _record_binary("Sub", r, b, a),
    "square": lambda r, x: _record_binary("Mul", r, x, x),
    "where": _record_where,
    "masked_fill": lambda r, x, mask, value: _record_where(r, mask, value, x),
    "amax": partial(_record_reduction, "ReduceMax"),
    "mean": partial(_record_reduction, "ReduceMean"),
    "sum": partial(_record_reduction, "ReduceSum"),
    "cumsum": _record_cumsum,
    "softmax": lambda r, x, dim: r.add("Softmax", r.name(x), axis=dim),
    "log_softmax": lambda r, x, dim: r.add("LogSoftmax", r.name(x), axis=dim),
    "baddbmm": _record_baddbmm,
    "embedding": _record_embedding,
    "layer_norm": _record_layer_norm,
    "linear": _record_linear,
    "lstm": _record_lstm,
    "arange": lambda r, end, device=None: r.add("Range", r.name(0), r.name(end), r.name(1)),
    "zeros": lambda r, *sizes, dtype=None, device=None: _record_full(r, sizes, 0, dtype),
    "new_zeros": lambda r, x, *sizes, dtype=None: _record_full(r, sizes, 0, dtype or x.dtype),
    "zeros_like": lambda r, x: _record_full(r, [r.trace_shape(x)], 0, x.dtype),
    "ones_like": lambda r, x: _record_full(r, [r.trace_shape(x)], 1, x.dtype),
    "contiguous": lambda r, x: r.name(x),
    "to": lambda r, x, dtype: r.name(x, dtype),
    "long": lambda r, x: r.name(x, torch.int64),
    "float": lambda r, x: r.name(x, torch.float32),
    "getitem": _record_indexing,
    "unbind": lambda r, x, dim: [
        _record_indexing(r, x, (*[slice(None)] * dim, i)) for i in range(x.size(dim))
    ],
    "flip": lambda r, x, dim: _record_slice(r, r.name(x), -1, -_END, dim, -1),
    "split": _record_split,
    "split_with_sizes": _record_split,
    "tensor_split": _record_tensor_split,
    "cat": _record_cat,
    "squeeze": lambda r, x, dim: r.squeeze(r.name(x), dim) if x.size(dim) == 1 else r.name(x),
    "unsqueeze": lambda r, x, dim: r.unsqueeze(r.name(x), dim),
    "transpose": _record_transpose,
    "mT": lambda r, x: _record_transpose(r, x, -2, -1),
    "flatten": _record_flatten,
    "expand_as": lambda r, x, y: r.add("Expand", r.name(x), r.name_vector(r.trace_shape(y))),
    "pad": _record_pad,
    "repeat": _record_repeat,
}
