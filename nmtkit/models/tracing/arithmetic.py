"""torch's arithmetic and layers as nodes. A rule takes the recorder and the call's arguments."""

from collections.abc import Callable, Sequence
from functools import partial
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
RULES: dict[str, Rule] = {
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
