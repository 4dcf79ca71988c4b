"""torch's arithmetic and layers as nodes. A rule takes the recorder and the call's arguments.

The torch operations that make, cut and join tensors, as nodes.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor

from nmtkit.models.graph import Operator
from nmtkit.models.tracing.recorder import Recorder, Untraceable

Rule = Callable[..., str | Sequence[str]]  # gives the name of each result


def _unary(operator: Operator, r: Recorder, x: Tensor, inplace: bool = False) -> str:
    return r.node(operator, r.name(x))


def _binary(operator: Operator, r: Recorder, a: Any, b: Any, alpha: float = 1) -> str:
    dtype = torch.float32 if operator == "Div" else torch.result_type(a, b)
    second = r.name(b, dtype)
    if alpha != 1:
        second = r.node("Mul", second, r.name(alpha, dtype))
    return r.node(operator, r.name(a, dtype), second)


def _where(r: Recorder, condition: Tensor, a: Any, b: Any) -> str:
    dtype = torch.result_type(a, b)
    return r.node("Where", r.name(condition), r.name(a, dtype), r.name(b, dtype))


def _reduce(operator: Operator, r: Recorder, x: Tensor, dim: int, keepdim: bool = False) -> str:
    return r.node(operator, r.name(x), r.vector([dim]), keepdims=int(keepdim))


def _cumsum(r: Recorder, x: Tensor, dim: int) -> str:
    name, size = r.name(x, torch.result_type(x, 0)), r.shape(x)[dim]
    return name if size == 1 else r.node("CumSum", name, r.name(dim))


def _baddbmm(r: Recorder, x: Tensor, a: Tensor, b: Tensor, *, alpha: float = 1) -> str:
    product = r.node("MatMul", r.name(a), r.name(b))
    return r.node("Add", r.name(x), r.node("Mul", product, r.name(alpha, x.dtype)))


def _embedding(r: Recorder, ids: Tensor, table: Tensor, **options: Any) -> str:
    if options.get("max_norm"):
        raise Untraceable("it renormalises embeddings")
    return r.node("Gather", r.name(table), r.name(ids))


def _layer_norm(
    r: Recorder, x: Tensor, shape: Sequence[int], weight: Tensor, bias: Tensor, eps: float
) -> str:
    names = map(r.name, (x, weight, bias))
    return r.node("LayerNormalization", *names, axis=-len(shape), epsilon=eps)


def _linear(r: Recorder, x: Tensor, weight: Tensor, bias: Tensor | None = None) -> str:
    if bias is None:
        return r.node("MatMul", r.name(x), r.node("Transpose", r.name(weight)))
    return r.node("Linear", r.name(x), r.weight(weight), r.weight(bias))


def _lstm(
    r: Recorder, x: Tensor, state: Sequence[Tensor], weights: Sequence[Tensor], *options: Any
) -> Sequence[str]:
    biased, layers, _, _, two_way, batch_first = options
    if not (biased and batch_first and layers == 1 and len(weights) == 4 * (1 + two_way)):
        raise Untraceable("its LSTM is not one layer with biases that takes the batch first")
    names = [r.weight(weight) for weight in weights]
    if two_way or r.shape(x)[1] != 1:
        return r.several(3, "Lstm", *map(r.name, (x, *state)), *names)
    inputs = r.squeeze(r.name(x), 1), *(r.squeeze(r.name(part), 0) for part in state)
    h, c = r.several(2, "LstmCell", *inputs, *names)
    return r.unsqueeze(h, 1), r.unsqueeze(h, 0), r.unsqueeze(c, 0)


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
ARITHMETIC_RULES: dict[str, Rule] = {
    **{name: partial(_unary, operator) for name, operator in _UNARY.items()},
    **{name: partial(_binary, operator) for name, operator in _BINARY.items()},
    "ne": lambda r, a, b: r.node("Not", _binary("Equal", r, a, b)),
    "rsub": lambda r, a, b: _binary("Sub", r, b, a),
    "square": lambda r, x: _binary("Mul", r, x, x),
    "where": _where,
    "masked_fill": lambda r, x, mask, value: _where(r, mask, value, x),
    "amax": partial(_reduce, "ReduceMax"),
    "mean": partial(_reduce, "ReduceMean"),
    "sum": partial(_reduce, "ReduceSum"),
    "cumsum": _cumsum,
    "softmax": lambda r, x, dim: r.node("Softmax", r.name(x), axis=dim),
    "log_softmax": lambda r, x, dim: r.node("LogSoftmax", r.name(x), axis=dim),
    "baddbmm": _baddbmm,
    "embedding": _embedding,
    "layer_norm": _layer_norm,
    "linear": _linear,
    "lstm": _lstm,
}


_END = 1 << 62  # of a slice


def _sizes(given: Sequence[Any]) -> Sequence[int]:
    """torch takes sizes one by one, or as one list."""
    return given[0] if isinstance(given[0], Sequence) else given


def _full(r: Recorder, sizes: Sequence[Any], value: int, dtype: torch.dtype | None) -> str:
    return r.node("Expand", r.name(value, dtype or torch.float32), r.vector(_sizes(sizes)))


def _index(r: Recorder, x: Tensor, index: Any) -> str:
    """`x[index]`, for numbers, slices, None, an ellipsis and one tensor of ids."""
    parts = list(index) if isinstance(index, tuple) else [index]
    sizes, name = r.shape(x), r.name(x)
    source = axis = 0  # in `x`, and in what has become of it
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
                name = _slice(r, name, *ends, axis, part.step or 1)
        elif isinstance(part, Tensor) and part.dtype == torch.int64:
            name, made = r.node("Gather", name, r.name(part), axis=axis), part.dim()
        elif not isinstance(part, int):
            raise Untraceable("it indexes with a mask or a list")
        elif sizes[source] == 1:
            name, made = r.squeeze(name, axis), 0
        else:
            name, made = r.node("Gather", name, r.name(part), axis=axis), 0
        source, axis = source + taken, axis + made
    return name


def _slice(r: Recorder, name: str, start: int, stop: int, axis: int, step: int) -> str:
    return r.node("Slice", name, *(r.vector([number]) for number in (start, stop, axis, step)))


def _split(r: Recorder, x: Tensor, sizes: Sequence[int], dim: int = 0) -> Sequence[str]:
    return r.several(len(sizes), "Split", r.name(x), r.vector(sizes), axis=dim)


def _tensor_split(r: Recorder, x: Tensor, places: Sequence[int], dim: int = 0) -> Sequence[str]:
    return _split(r, x, [b - a for a, b in pairwise([0, *places, r.shape(x)[dim]])], dim)


def _joined(r: Recorder, parts: Sequence[Tensor]) -> list[str]:
    floating = any(part.is_floating_point() for part in parts)
    return [r.name(part, torch.float32 if floating else None) for part in parts]


def _stack(r: Recorder, parts: Sequence[Tensor], dim: int = 0) -> str:
    return r.node("Concat", *(r.unsqueeze(name, dim) for name in _joined(r, parts)), axis=dim)


def _transpose(r: Recorder, x: Tensor, first: int, second: int) -> str:
    axes = list(range(x.dim()))
    axes[first], axes[second] = axes[second], axes[first]
    return r.node("Transpose", r.name(x), perm=tuple(axes))


def _flatten(r: Recorder, x: Tensor, start_dim: int = 0, end_dim: int = -1) -> str:
    sizes = r.shape(x)
    flat = (*sizes[:start_dim], -1, *sizes[end_dim % x.dim() + 1 :])
    if (start_dim, len(flat), len(sizes) - 2) == (0, 2, end_dim):  # no size need be looked up
        return r.node("Flatten", r.name(x), axis=-1)
    return r.node("Reshape", r.name(x), r.vector(flat))


def _pad(r: Recorder, x: Tensor, pad: Sequence[int], mode: str, value: float | None) -> str:
    if mode != "constant" or len(pad) != 2:
        raise Untraceable("it pads other than the last axis with a constant")
    return r.node("Pad", r.name(x), r.vector(pad), r.name(value or 0, x.dtype), r.vector([-1]))


def _repeat(r: Recorder, x: Tensor, *times: Any) -> str:
    name = r.name(x)
    for _ in range(len(_sizes(times)) - x.dim()):
        name = r.unsqueeze(name, 0)
    return r.node("Tile", name, r.vector(_sizes(times)))


SHAPE_RULES: dict[str, Rule] = {
    "arange": lambda r, end, device=None: r.node("Range", r.name(0), r.name(end), r.name(1)),
    "zeros": lambda r, *sizes, dtype=None, device=None: _full(r, sizes, 0, dtype),
    "new_zeros": lambda r, x, *sizes, dtype=None: _full(r, sizes, 0, dtype or x.dtype),
    "zeros_like": lambda r, x: _full(r, [r.shape(x)], 0, x.dtype),
    "ones_like": lambda r, x: _full(r, [r.shape(x)], 1, x.dtype),
    "contiguous": lambda r, x: r.name(x),
    "to": lambda r, x, dtype: r.name(x, dtype),
    "long": lambda r, x: r.name(x, torch.int64),
    "float": lambda r, x: r.name(x, torch.float32),
    "getitem": _index,
    "unbind": lambda r, x, dim: [
        _index(r, x, (*[slice(None)] * dim, i)) for i in range(x.size(dim))
    ],
    "flip": lambda r, x, dim: _slice(r, r.name(x), -1, -_END, dim, -1),
    "split": _split,
    "split_with_sizes": _split,
    "tensor_split": _tensor_split,
    "cat": lambda r, parts, dim=0: r.node("Concat", *_joined(r, parts), axis=dim),
    "stack": _stack,
    "squeeze": lambda r, x, dim: r.squeeze(r.name(x), dim) if x.size(dim) == 1 else r.name(x),
    "unsqueeze": lambda r, x, dim: r.unsqueeze(r.name(x), dim),
    "transpose": _transpose,
    "mT": lambda r, x: _transpose(r, x, -2, -1),
    "flatten": _flatten,
    "expand_as": lambda r, x, other: r.node("Expand", r.name(x), r.vector(r.shape(other))),
    "pad": _pad,
    "repeat": _repeat,
}
